#include "share.h"

#include <rootward/operators.h>

#include <algorithm>
#include <cmath>

namespace parallel {

using problems::Goal;

std::vector<Layout> all_layouts() {
  constexpr int32_t kUnknowns = ROOTWARD_SPLIT_UNKNOWNS;
  constexpr int32_t kResiduals = ROOTWARD_SPLIT_RESIDUALS;
  constexpr int32_t kBoth = ROOTWARD_SPLIT_BOTH;
  constexpr Goal kFit = Goal::kLeastSquares;
  return {{"Columns", kUnknowns, Goal::kRoots, Form::kColumnMajor},
          {"ColumnsRowMajor", kUnknowns, Goal::kRoots, Form::kRowMajor, "broyden"},
          {"ColumnsFit", kUnknowns, kFit, Form::kColumnMajor},
          {"ColumnProducts", kUnknowns, Goal::kRoots, Form::kProducts},
          {"Rows", kResiduals, kFit, Form::kColumnMajor},
          {"RowsRowMajor", kResiduals, kFit, Form::kRowMajor, "lm"},
          {"RowDifferences", kResiduals, kFit, Form::kDifferences},
          {"RowProducts", kResiduals, kFit, Form::kProducts},
          {"RowRoots", kResiduals, Goal::kRoots, Form::kColumnMajor},
          {"BothProducts", kBoth, Goal::kRoots, Form::kProducts, "newton"},
          {"BothDifferences", kBoth, Goal::kRoots, Form::kDifferencedProducts},
          {"BothFit", kBoth, kFit, Form::kProducts}};
}

problems::Problem sample_problem(const Layout& layout) {
  const bool is_fit = layout.goal == Goal::kLeastSquares;
  const bool is_square = layout.split == ROOTWARD_SPLIT_BOTH && !is_fit;
  const int m = layout.split == ROOTWARD_SPLIT_UNKNOWNS ? 4 : (is_square ? 7 : 13);
  const int n = 7;
  problems::Random random(5);
  Vector a = random.normals(m * n, 0.2);
  for (int i = 0; i < m; ++i) a[i * n + i % n] += 2;
  const Vector noise = random.normals(m, is_fit ? 0.1 : 0);
  return problems::from_formula("sample", m, Vector(n, 0.3), [=](auto* x, auto* f) {
    for (int i = 0; i < m; ++i) {
      auto image = 0 * x[0];
      for (int j = 0; j < n; ++j) image = image + a[i * n + j] * (x[j] - 0.5 - 0.1 * j);
      f[i] = image + 0.1 * image * image * image + noise[i];
    }
  });
}

Share::Share(const Team& team, problems::Problem whole, const Layout& layout)
    : team_(team),
      whole_(std::move(whole)),
      layout_(layout),
      x_(whole_.n),
      f_(whole_.m),
      jacobian_(whole_.m * whole_.n) {
  const auto boundary = [&](int32_t side, int64_t size, int next) {
    if ((layout.split & side) == 0) return next * size;
    const int idle = layout.first_owns_nothing && team.ranks > 1 ? 1 : 0;
    return size * std::max(team.rank + next - idle, 0) / (team.ranks - idle);
  };
  row_offset = boundary(ROOTWARD_SPLIT_RESIDUALS, whole_.m, 0);
  column_offset = boundary(ROOTWARD_SPLIT_UNKNOWNS, whole_.n, 0);
  m = boundary(ROOTWARD_SPLIT_RESIDUALS, whole_.m, 1) - row_offset;
  n = boundary(ROOTWARD_SPLIT_UNKNOWNS, whole_.n, 1) - column_offset;
  x0.assign(whole_.x0.begin() + column_offset, whole_.x0.begin() + column_offset + n);
}

rw_status Share::create_problem() {
  const bool is_fit = layout_.goal == Goal::kLeastSquares;
  const auto serial = is_fit ? rw_problem_create_least_squares : rw_problem_create_roots;
  const auto split =
      is_fit ? rw_problem_create_distributed_least_squares : rw_problem_create_distributed_roots;
  rw_problem* made = nullptr;
  const rw_status status = layout_.split == 0 ? serial(m, n, &made)
                                              : split(m, n, layout_.split, team_.rank, team_.ranks,
                                                      team_.reduce, team_.context, &made);
  problem_.reset(made);
  if (status != ROOTWARD_OK) return status;
  rw_problem_set_residual(made, residual);
  switch (layout_.form) {
    case Form::kColumnMajor:
      return rw_problem_set_jacobian(made, jacobian, ROOTWARD_COL_MAJOR);
    case Form::kRowMajor:
      return rw_problem_set_jacobian(made, jacobian, ROOTWARD_ROW_MAJOR);
    case Form::kProducts:
      return rw_problem_set_jacobian_products(made, product<false>, product<true>);
    case Form::kDifferencedProducts:
      return rw_problem_set_jacobian_products(made, nullptr, nullptr);
    case Form::kDifferences:
      break;
  }
  return ROOTWARD_OK;
}

rw_status Share::create_solver() {
  if (const rw_status status = problem_ ? ROOTWARD_OK : create_problem()) return status;
  rw_solver* made = nullptr;
  const rw_status status = rw_solver_create(problem(), layout_.method, &made);
  solver_.reset(made);
  return status != ROOTWARD_OK ? status : rw_solver_set_user(made, this);
}

rw_status Share::solve() {
  if (const rw_status status = solver_ ? ROOTWARD_OK : create_solver()) return status;
  if (const rw_status status = start()) return status;
  return rw_solver_solve(solver());
}

Vector Share::whole_x() {
  Vector part(n);
  problems::require(rw_solver_get_x(solver(), n, part.data()));
  gather(part.data(), ROOTWARD_SPLIT_UNKNOWNS, x_);
  return x_;
}

double Share::get_real(const char* name) const {
  double value = 0;
  problems::require(rw_solver_get_real(solver(), name, &value));
  return value;
}

int64_t Share::get_int(const char* name) const {
  int64_t value = 0;
  problems::require(rw_solver_get_int(solver(), name, &value));
  return value;
}

void Share::gather(const double* part, int32_t side, Vector& whole) const {
  const bool is_x = side == ROOTWARD_SPLIT_UNKNOWNS;
  std::ranges::fill(whole, 0);
  std::copy_n(part, is_x ? n : m, whole.begin() + (is_x ? column_offset : row_offset));
  if ((layout_.split & side) != 0) team_.join(whole, ROOTWARD_REDUCE_SUM);
}

int32_t Share::finish(int32_t code, double* output, int64_t size) const {
  return code == 0 && tamper ? tamper({output, static_cast<std::size_t>(size)}) : code;
}

int32_t Share::residual(int64_t m, int64_t /*n*/, const double* x, double* f, void* user) {
  Share& self = *static_cast<Share*>(user);
  self.gather(x, ROOTWARD_SPLIT_UNKNOWNS, self.x_);
  const int32_t code = self.whole_.residual(self.x_.data(), self.f_.data());
  std::copy_n(self.f_.begin() + self.row_offset, m, f);
  return self.finish(code, f, m);
}

int32_t Share::evaluate_jacobian(const double* x) {
  gather(x, ROOTWARD_SPLIT_UNKNOWNS, x_);
  std::ranges::fill(jacobian_, 0);
  return whole_.jacobian(x_.data(), jacobian_.data());
}

int32_t Share::jacobian(int64_t m, int64_t n, const double* x, double* entries, void* user) {
  Share& self = *static_cast<Share*>(user);
  const int32_t code = self.evaluate_jacobian(x);
  for (int64_t j = 0; j < n; ++j) {
    for (int64_t i = 0; i < m; ++i) {
      entries[self.layout_.form == Form::kRowMajor ? i * n + j : i + j * m] =
          self.jacobian_[self.row_offset + i + (self.column_offset + j) * self.whole_.m];
    }
  }
  return self.finish(code, entries, m * n);
}

template <bool kTransposed>
int32_t Share::product(int64_t m, int64_t n, const double* x, const double* v, double* out,
                       void* user) {
  Share& self = *static_cast<Share*>(user);
  const int32_t code = self.evaluate_jacobian(x);
  Vector& whole = kTransposed ? self.f_ : self.x_;
  self.gather(v, kTransposed ? ROOTWARD_SPLIT_RESIDUALS : ROOTWARD_SPLIT_UNKNOWNS, whole);
  const int64_t size = kTransposed ? n : m;
  for (int64_t k = 0; k < size; ++k) {
    out[k] = 0;
    for (int64_t along = 0; along < std::ssize(whole); ++along) {
      const int64_t row = kTransposed ? along : self.row_offset + k;
      const int64_t column = kTransposed ? self.column_offset + k : along;
      out[k] += self.jacobian_[row + column * self.whole_.m] * whole[along];
    }
  }
  return self.finish(code, out, size);
}

}  // namespace parallel
