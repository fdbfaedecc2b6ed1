#include "linalg/damped_qr.h"
#include "linalg/lapack.h"
#include "solver/analysis.h"

namespace rootward {
namespace {

// (J' J)^-1 = B' B for J with unit columns, which no choice of units affects.
struct InverseRoot {
  explicit InverseRoot(Index n)
      : entries(n * n), column_norms(n), is_determined(n, true), b{entries.data(), n, n} {}

  Buffer entries, column_norms;
  std::vector<bool> is_determined;
  Matrix b;  // Has as many rows as J has rank.
};

// From the method's last normal matrix, if that leaves six digits.
bool invert_normal_matrix(const Solver& solver, InverseRoot& root) {
  const Index n = solver.problem().n;
  Buffer entries(n * n);
  const Matrix gram{entries.data(), n, n};
  if (solver.status() != Status::kOk || !solver.method().normal_matrix(gram)) return false;
  for (Index j = 0; j < n; ++j) {
    if (solver.context().bounds.is_fixed(j)) return false;
    root.column_norms[j] = std::sqrt(gram(j, j));
  }
  for (Index j = 0; j < n; ++j) {
    for (Index i = j; i < n; ++i) gram(i, j) /= root.column_norms[i] * root.column_norms[j];
  }
  if (!factor_cholesky(gram)) return false;
  fill(root.entries, 0);
  for (Index j = 0; j < n; ++j) {
    root.b(j, j) = 1;
    solve_triangular(gram.block(j, j, n - j, n - j), Triangle::kLower, Op::kPlain,
                     root.b.column(j).subspan(j));
  }
  return norm(root.entries) <= (solver.problem().has_derivative() ? 1e4 : 1e2);
}

// The singular values and right vectors of J with unit columns. A fixed unknown gets a zero column.
Svd decompose(Context& context, const Point& point, Vector column_norms) {
  const Index n = context.problem.n;
  const Index rows = std::max(context.problem.m, n);
  const std::unique_ptr<Jacobian> jacobian = jacobian_at(context, point);
  Buffer entries(rows * n), square_entries(n * n), scratch(n);
  const Matrix tall{entries.data(), rows, n};
  fill(entries, 0);
  for (Index j = 0; j < n; ++j) {
    if (!context.bounds.is_fixed(j))
      jacobian->column(j, scratch, tall.column(j).first(context.problem.m));
    column_norms[j] = norm(tall.column(j));
    if (column_norms[j] == kInfinity)
      fail(Status::kEvaluationFailed, "at x, %s", context.evaluator.fault().text());
    if (column_norms[j] > 1e-300) scale(1 / column_norms[j], tall.column(j), tall.column(j));
  }
  const Matrix triangle{square_entries.data(), n, n};
  DampedQr qr(n);
  qr.factor(tall, triangle);
  qr.damp(0);
  for (Index j = 0; j < n; ++j) fill(triangle.column(j).subspan(j + 1), 0);
  Svd svd;
  svd.reserve(n, n);
  if (!svd.factor(triangle))
    fail(Status::kInternalError, "the singular value decomposition did not converge");
  return svd;
}

void invert_new_jacobian(Context& context, const Point& point, InverseRoot& root) {
  const Svd svd = decompose(context, point, root.column_norms);
  const ConstVector values = svd.values();
  const ConstMatrix vectors = svd.v_transposed();
  const double accuracy = context.problem.has_derivative() ? 1e-13 : 1e-8;
  const Index rank =
      std::ranges::count_if(values, [&](double value) { return value > accuracy * values[0]; });
  // An unknown is determined unless it takes part in a direction that F does not see. Errors in J
  // leak a little of those directions into every unknown.
  const double leak =
      rank > 0 ? std::clamp(accuracy * values[0] / values[rank - 1], 1e-8, 1e-3) : 0;
  root.b.rows = rank;
  for (Index j = 0; j < root.b.columns; ++j) {
    for (Index k = 0; k < rank; ++k) root.b(k, j) = vectors(k, j) / values[k];
    root.is_determined[j] = norm(vectors.column(j).subspan(rank)) <= leak;
  }
}

}  // namespace

Index compute_covariance(Solver& solver, Vector covariance, Vector standard_errors) {
  const Problem& problem = solver.problem();
  const Index n = problem.n;
  if (problem.kind != kLeastSquares) {
    fail(Status::kInvalidArgument, "a covariance belongs to least squares, not to a %s problem",
         kind_name(problem.kind));
  }
  require_one_process(problem, "the covariance");
  const Point& point = solver.point();
  require_memory(static_cast<double>(n) * static_cast<double>(2 * problem.m + 10 * n),
                 "the covariance", "it is a dense matrix");
  InverseRoot root(n);
  solver.inspect([&](Context& context) {
    if (!invert_normal_matrix(solver, root)) invert_new_jacobian(context, point, root);
  });

  const Context& context = solver.context();
  const Index rank = root.b.rows;
  const Index freedom = context.evaluator.weighting.used_rows(problem.m) - rank;
  double deviation =
      freedom > 0 ? point.merit / std::sqrt(static_cast<double>(freedom)) : kInfinity;
  if (context.options.flag(kAbsoluteWeights)) deviation = 1;
  Buffer errors(n);
  for (Index j = 0; j < n; ++j) {
    // Unit columns give the correlations, so that no sum of products overflows.
    const double spread = norm(root.b.column(j));
    if (spread > 0) scale(1 / spread, root.b.column(j), root.b.column(j));
    const bool is_finite = root.is_determined[j] && deviation < kInfinity;
    errors[j] = context.bounds.is_fixed(j)
                    ? 0
                    : (is_finite ? spread * (deviation / root.column_norms[j]) : kInfinity);
  }
  if (!standard_errors.empty()) copy(errors, standard_errors);
  for (Index j = 0; j < n && !covariance.empty(); ++j) {
    for (Index i = j; i < n; ++i) {
      const bool is_zero = errors[i] == 0 || errors[j] == 0;
      const bool is_known = errors[i] < kInfinity && errors[j] < kInfinity;
      covariance[i + j * n] = covariance[j + i * n] =
          is_zero ? 0
                  : (is_known ? dot(root.b.column(i), root.b.column(j)) *
                                    std::min(errors[i], errors[j]) * std::max(errors[i], errors[j])
                              : kInfinity);
    }
  }
  return rank;
}

}  // namespace rootward
