#include "solver/analysis.h"

namespace rootward {

void require_one_process(const Problem& problem, const char* what) {
  if (problem.distribution.is_split())
    fail(Status::kUnsupported, "%s is not supported when distributed", what);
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

namespace {

WorstEntry find_worst_entry(Context& context, ConstVector x) {
  Point point = context.make_point();
  Point scratch = context.make_point();
  copy(x, point.x);
  context.bounds.project(point.x);
  const bool has_residual = context.problem.kind != kMinimization;
  point.merit = has_residual ? context.evaluator.residual(point.x, point.f)
                             : context.evaluator.objective(point.x);
  if (!std::isfinite(point.merit) ||
      (!has_residual && !context.evaluator.gradient(point.x, point.f))) {
    fail(Status::kEvaluationFailed, "at x, %s", context.evaluator.fault().text());
  }
  const std::unique_ptr<Jacobian> jacobian = has_residual ? jacobian_at(context, point) : nullptr;
  const WorstEntry worst = DerivativeCheck(context).worst_entry(jacobian.get(), point, scratch);
  context.progress.message.format(
      "the %s %s with finite differences; the worst entry is at row %" PRId64 ", column %" PRId64
      " (given %.9g, expected %.9g)",
      has_residual ? "Jacobian" : "gradient", worst.is_wrong() ? "disagrees" : "agrees", worst.row,
      worst.column, worst.given, worst.expected);
  return worst;
}

}  // namespace

WorstEntry check_derivatives(Solver& solver, ConstVector x) {
  constexpr Index kMostColumns = 50000;
  const Problem& problem = solver.problem();
  require_one_process(problem, "the derivative check");
  if (!problem.has_derivative())
    fail(Status::kInvalidArgument, "the problem has no Jacobian or gradient to check");
  if (problem.n > kMostColumns) {
    fail(Status::kUnsupported,
         "the check evaluates twice for each unknown, and takes at most %" PRId64
         "; check a smaller instance",
         kMostColumns);
  }
  if (!all_finite(x))
    fail(Status::kInvalidArgument, "x[%" PRId64 "] is not finite", first_non_finite(x));
  solver.abandon();
  return solver.inspect([&](Context& context) { return find_worst_entry(context, x); });
}

}  // namespace rootward
