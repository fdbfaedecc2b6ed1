#include "iteration/method.h"

namespace rootward {
namespace {

Spaces make_spaces(const Problem& problem, Group& group) {
  const Distribution& split = problem.distribution;
  Spaces spaces{Space(problem.n), Space(problem.m), Space()};
  if (split.splits_unknowns)
    spaces.unknowns = Space(problem.n, split.global_n, split.column_offset, group);
  if (split.splits_residuals)
    spaces.residuals = Space(problem.m, split.global_m, split.row_offset, group);
  if (split.is_split()) spaces.world = Space(0, 0, 0, group);
  return spaces;
}

}  // namespace

Context::Context(const Problem& described)
    : problem(described),
      group(problem.distribution.group),
      spaces(make_spaces(problem, group)),
      model_state(problem.model ? problem.model->create_state() : nullptr),
      evaluator(problem, spaces),
      progress(problem.n, problem.kind == kMinimization ? problem.n : problem.m) {
  evaluator.user = model_state.get();
}

void Context::evaluate_start() {
  Point& start = progress.current;
  const double merit = problem.kind == kMinimization ? evaluator.objective(start.x)
                                                     : evaluator.residual(start.x, start.f);
  if (!std::isfinite(merit)) {
    fail(Status::kEvaluationFailed, "at x0, %s; start where the problem is defined",
         evaluator.fault().text());
  }
  start.merit = merit;
}

}  // namespace rootward
