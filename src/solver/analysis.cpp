#include "solver/analysis.h"

#include "linalg/damped_qr.h"
#include "linalg/lapack.h"

namespace rootward {
namespace {

void require_one_process(const Problem& problem, const char* what) {
  if (problem.distribution.is_split()) fail(Status::kUnsupported, "%s is not supported when distributed", what);
}

std::unique_ptr<Jacobian> jacobian_at(Context& context, const Point& point) {
  std::unique_ptr<Jacobian> jacobian = make_jacobian(context.environment());
  Buffer sizes(context.problem.m);
  bool is_defined = jacobian->evaluate(point.x, point.f, Accuracy::kCentral);
  if (is_defined) {
    jacobian->row_sizes(point.x, sizes, false);
    is_defined = all_finite(sizes);
    if (!is_defined) jacobian->blame();
  }
  if (!is_defined) fail(Status::kEvaluationFailed, "at x, %s", context.evaluator.fault().text());
  return jacobian;
}

// The singular values and right vectors of J with unit columns, which no choice of units affects.
// A fixed unknown gets a zero column.
Svd decompose(Context& context, const Point& point, Vector column_norms) {
  const Index n = context.problem.n;
  const Index rows = std::max(context.problem.m, n);
  require_memory(static_cast<double>(n) * static_cast<double>(2 * rows + 8 * n), "the covariance", "it is a dense matrix");
  const std::unique_ptr<Jacobian> jacobian = jacobian_at(context, point);
  Buffer entries(rows * n), square_entries(n * n), scratch(n);
  const Matrix tall{entries.data(), rows, n};
  fill(entries, 0);
  for (Index j = 0; j < n; ++j) {
    if (!context.bounds.is_fixed(j)) jacobian->column(j, scratch, tall.column(j).first(context.problem.m));
    column_norms[j] = norm(tall.column(j));
    if (column_norms[j] == kInfinity) fail(Status::kEvaluationFailed, "at x, %s", context.evaluator.fault().text());
    if (column_norms[j] > 1e-300) scale(1 / column_norms[j], tall.column(j), tall.column(j));
  }
  const Matrix triangle{square_entries.data(), n, n};
  DampedQr qr(n);
  qr.factor(tall, triangle);
  qr.damp(0);
  for (Index j = 0; j < n; ++j) fill(triangle.column(j).subspan(j + 1), 0);
  Svd svd;
  svd.reserve(n, n);
  if (!svd.factor(triangle)) fail(Status::kInternalError, "the singular value decomposition did not converge");
  return svd;
}

Index write_covariance(Context& context, const Point& point, Vector covariance, Vector standard_errors) {
  const Index n = context.problem.n;
  Buffer column_norms(n);
  const Svd svd = decompose(context, point, column_norms);
  const ConstVector values = svd.values();
  const ConstMatrix vectors = svd.v_transposed();
  const double accuracy = context.problem.has_derivative() ? 1e-13 : 1e-8;
  const Index rank = std::ranges::count_if(values, [&](double value) { return value > accuracy * values[0]; });
  const Index freedom = context.evaluator.weighting.used_rows(context.problem.m) - rank;
  double deviation = freedom > 0 ? point.merit / std::sqrt(static_cast<double>(freedom)) : kInfinity;
  if (context.options.flag(kAbsoluteWeights)) deviation = 1;

  // An unknown is determined unless it takes part in a direction that F does not see. Errors in J
  // leak a little of those directions into every unknown.
  const double leak = rank > 0 ? std::clamp(accuracy * values[0] / values[rank - 1], 1e-8, 1e-3) : 0;
  Buffer loadings(n * n), errors(n);
  const Matrix loading{loadings.data(), rank, n};
  for (Index j = 0; j < n; ++j) {
    for (Index k = 0; k < rank; ++k) loading(k, j) = vectors(k, j) / values[k] * (deviation / column_norms[j]);
    const bool is_determined = norm(vectors.column(j).subspan(rank)) <= leak && deviation < kInfinity;
    errors[j] = context.bounds.is_fixed(j) ? 0 : (is_determined ? norm(loading.column(j)) : kInfinity);
  }
  if (!standard_errors.empty()) copy(errors, standard_errors);
  for (Index j = 0; j < n && !covariance.empty(); ++j) {
    for (Index i = 0; i < n; ++i) {
      const bool is_fixed = errors[i] == 0 || errors[j] == 0;
      const bool is_known = errors[i] < kInfinity && errors[j] < kInfinity;
      covariance[i + j * n] = is_fixed ? 0 : (is_known ? dot(loading.column(i), loading.column(j)) : kInfinity);
    }
  }
  return rank;
}

WorstEntry find_worst_entry(Context& context, ConstVector x) {
  Point point = context.make_point();
  Point scratch = context.make_point();
  copy(x, point.x);
  context.bounds.project(point.x);
  const bool has_residual = context.problem.kind != kMinimization;
  point.merit = has_residual ? context.evaluator.residual(point.x, point.f) : context.evaluator.objective(point.x);
  if (!std::isfinite(point.merit) || (!has_residual && !context.evaluator.gradient(point.x, point.f))) {
    fail(Status::kEvaluationFailed, "at x, %s", context.evaluator.fault().text());
  }
  const std::unique_ptr<Jacobian> jacobian = has_residual ? jacobian_at(context, point) : nullptr;
  const WorstEntry worst = DerivativeCheck(context).worst_entry(jacobian.get(), point, scratch);
  context.progress.message.format("the %s %s with finite differences; the worst entry is at row %" PRId64 ", column %" PRId64 " (given %.9g, expected %.9g)",
      has_residual ? "Jacobian" : "gradient", worst.is_wrong() ? "disagrees" : "agrees", worst.row, worst.column, worst.given, worst.expected);
  return worst;
}

}  // namespace

Index compute_covariance(Solver& solver, Vector covariance, Vector standard_errors) {
  const Problem& problem = solver.problem();
  if (problem.kind != kLeastSquares) {
    fail(Status::kInvalidArgument, "a covariance belongs to least squares, not to a %s problem", kind_name(problem.kind));
  }
  require_one_process(problem, "the covariance");
  const Point& point = solver.point();
  return solver.inspect([&](Context& context) { return write_covariance(context, point, covariance, standard_errors); });
}

WorstEntry check_derivatives(Solver& solver, ConstVector x) {
  constexpr Index kMostColumns = 50000;
  const Problem& problem = solver.problem();
  require_one_process(problem, "the derivative check");
  if (!problem.has_derivative()) fail(Status::kInvalidArgument, "the problem has no Jacobian or gradient to check");
  if (problem.n > kMostColumns) {
    fail(Status::kUnsupported, "the check evaluates twice for each unknown, and takes at most %" PRId64 "; check a smaller instance", kMostColumns);
  }
  if (!all_finite(x)) fail(Status::kInvalidArgument, "x[%" PRId64 "] is not finite", first_non_finite(x));
  solver.abandon();
  return solver.inspect([&](Context& context) { return find_worst_entry(context, x); });
}

}  // namespace rootward
