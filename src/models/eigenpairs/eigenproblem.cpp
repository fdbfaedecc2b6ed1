#include "models/eigenpairs/eigenproblem.h"

#include "linalg/blas.h"
#include "models/casts.h"
#include "models/eigenpairs/renormalized.h"
#include "models/table.h"

namespace rootward {
namespace {

struct EigenState final : ModelState {
  explicit EigenState(const Eigenproblem& described) : model(described) {}
  const Eigenproblem& model;
};

void evaluate(const Eigenproblem& model, double value, ConstVector u, Vector f) {
  multiply_symmetric(model.a(), Triangle::kLower, u, f.first(model.order));
  add_scaled(-value, u, f.first(model.order));
  if (model.normalization == Normalization::kExtraRow) f[model.order] = norm(u) - 1;
  const Index rows = model.known_rows();
  if (rows > 0) multiply(model.known(), Op::kTranspose, u, f.last(rows), model.size);
}

std::int32_t residual(Index m, Index n, const double* x, double* f, void* user) {
  evaluate(state_of<EigenState>(user).model, x[0], view(x + 1, n - 1), view(f, m));
  return 0;
}

std::int32_t jacobian(Index m, Index n, const double* x, double* entries, void* user) {
  const Eigenproblem& model = state_of<EigenState>(user).model;
  const ConstVector u = view(x + 1, model.order);
  const ConstMatrix known = model.known();
  const Matrix matrix{entries, m, n};
  const double u_norm = norm(u);
  const bool has_norm_row = model.normalization == Normalization::kExtraRow && u_norm > 0;
  scale(-1, u, matrix.column(0));
  for (Index j = 0; j < model.order; ++j) {
    const Vector column = matrix.column(j + 1);
    copy(model.a().column(j), column);
    column[j] -= x[0];
    if (has_norm_row) column[model.order] = u[j] / u_norm;
    for (Index i = 0; i < model.known_rows(); ++i) {
      column[m - known.columns + i] = model.size * known(j, i);
    }
  }
  return 0;
}

}  // namespace

void deflate(ConstMatrix known, Vector v, Vector scratch) {
  if (known.columns == 0) return;
  multiply(known, Op::kTranspose, v, scratch.first(known.columns));
  multiply(known, Op::kPlain, scratch.first(known.columns), v, -1, 1);
}

bool orthonormalize(ConstMatrix known, Vector v, Vector scratch) {
  const auto normalize = [&] {
    const double size = norm(v);
    scale(1 / size, v, v);
    return std::isnormal(size);
  };
  if (!normalize()) return false;
  deflate(known, v, scratch);
  // Cancellation leaves traces of the known vectors, which a second pass removes.
  if (norm(v) < 0.7) deflate(known, v, scratch);
  return norm(v) > kEpsilon && normalize();
}

Buffer checked_symmetric(ConstMatrix a) {
  require_memory(3 * square(static_cast<double>(a.rows)), "a dense matrix of this order",
                 "use a sparse eigensolver");
  Table{a.data, a.rows, a.rows, true}.require_finite("matrix");
  Buffer entries(a.rows * a.rows);
  const double asymmetry = symmetrize(a, {entries.data(), a.rows, a.rows});
  if (asymmetry > 1e-6 * max_abs(entries)) {
    fail(Status::kInvalidArgument, "the matrix is not symmetric: A and A' differ by up to %g",
         2 * asymmetry);
  }
  return entries;
}

std::unique_ptr<ModelState> Eigenproblem::create_state() const {
  return std::make_unique<EigenState>(*this);
}

const Family* Eigenproblem::family() const {
  return normalization == Normalization::kEachStep ? &renormalized_family() : nullptr;
}

Problem make_eigenproblem(ConstMatrix a, Normalization normalization, ConstMatrix known) {
  const Index order = a.rows;
  if (known.columns >= order) {
    fail(Status::kInvalidArgument,
         "%" PRId64 " known vectors leave nothing to find in order %" PRId64, known.columns, order);
  }
  const auto model = std::make_shared<Eigenproblem>();
  model->order = order;
  model->normalization = normalization;
  model->entries = checked_symmetric(a);
  if (const double size = norm(model->entries); size > 0) model->size = size;
  model->known_entries.resize(order * known.columns);
  Buffer scratch(order);
  for (Index i = 0; i < known.columns; ++i) {
    const Vector vector = view(&model->known_entries[i * order], order);
    copy(known.column(i), vector);
    if (!orthonormalize(model->known().block(0, 0, order, i), vector, scratch)) {
      fail(Status::kInvalidArgument,
           "known vector %" PRId64 " is zero, not finite, or a combination of the others", i);
    }
  }
  const Index norm_rows = normalization == Normalization::kExtraRow ? 1 : 0;
  Problem problem = make_problem(kRoots, order + norm_rows + model->known_rows(), order + 1);
  problem.model = model;
  problem.residual = residual;
  problem.jacobian = jacobian;
  return problem;
}

void extract_eigenvector(const Problem& problem, ConstVector x, double tolerance, Vector vector) {
  const auto& model = model_of<Eigenproblem>(problem, "an eigenproblem");
  Buffer unit(model.order);
  Buffer f(problem.m);
  copy(x.subspan(1), unit);
  if (!orthonormalize({}, unit, {})) fail(Status::kNoRootFound, "u = 0 is not an eigenvector");
  evaluate(model, x[0], unit, f);
  if (model.normalization == Normalization::kExtraRow) f[model.order] = 0;
  if (!(norm(f) <= std::max(std::sqrt(kEpsilon) * model.size, tolerance))) {
    fail(Status::kNoRootFound, "u, of norm %.3g, is not an eigenvector: u / |u| leaves |F| = %.3g",
         norm(x.subspan(1)), norm(f));
  }
  copy(unit, vector);
}

}  // namespace rootward
