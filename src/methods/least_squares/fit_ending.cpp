// What a Fit does once its descent has stopped.
#include "methods/least_squares/fit.h"

namespace rootward {
namespace {

// Descents from a point found on a plateau, or from next to a possible saddle.
constexpr int kMostRounds = 8;

}  // namespace

FitState Fit::state() {
  return {column_norms_, region_.gradient(), root_test_.largest(), rounding_};
}

bool Fit::measure_terms() {
  const Point& current = context_.progress.current;
  if (!root_test_.measure_terms(linearization_.jacobian(), current, true)) return false;
  root_test_.renew(current);
  return true;
}

Status Fit::judge() {
  Progress& progress = context_.progress;
  Jacobian& jacobian = linearization_.jacobian();
  Point& scratch = region_.trial();
  const double norm = progress.current.merit;
  // A root is a global minimum, whatever the rank or the quality of the Jacobian.
  if (norm <= RootTest::kSmall * terms_ && measure_terms() &&
      root_test_.is_small(root_test_.level(progress.current.f)) &&
      root_test_.confirm(progress.current, {true, false})) {
    return root_test_.succeed();
  }
  if (meets_gradient_tolerance_) {
    const Status status = verdict_.judge_jacobian(jacobian, state(), scratch);
    return status == Status::kOk ? progress.succeed("the gradient is within gradient_tolerance")
                                 : status;
  }

  Status status = Status::kEvaluationFailed;
  if (was_blocked_ && !region_.step().is_full) {
    progress.give_up(status, "blocked at |F| = %.6g: on the way down, %s", norm,
                     context_.evaluator.fault().text());
  } else {
    status = verdict_.judge(jacobian, state(), scratch);
  }
  if (status == Status::kOk) return rule_out_saddle();
  if (status != Status::kContinue) {
    const bool is_noise =
        norm <= 1e-5 * terms_ && measure_terms() && root_test_.is_root_to_noise(progress.current);
    return is_noise ? root_test_.succeed() : status;
  }
  if (rounds_ >= kMostRounds) return verdict_.give_up_on_plateau(jacobian, scratch);
  progress.move_to(scratch);
  ++rounds_;
  begin_descent();
  return Status::kContinue;
}

// Gauss-Newton cannot see negative curvature. Where the columns are dependent, or an unknown never
// moved, only a second descent from next door that ends at the same cost shows a minimum.
Status Fit::rule_out_saddle() {
  Progress& progress = context_.progress;
  const Space& unknowns = context_.spaces.unknowns;
  const ConstVector x = progress.current.x;
  const Bounds& bounds = context_.bounds;
  const bool has_full_rank = linearization_.has_full_rank();
  const auto has_run_off = [&](Index j) {
    return x0_[j] != 0 && std::abs(x[j]) > 1e3 * std::abs(x0_[j]);
  };
  // Columns that were always dependent are the model's own; ones that became so far out are not.
  if (!has_full_rank && has_had_full_rank_ && unknowns.any_of(has_run_off)) {
    return progress.give_up(Status::kStalled,
                            "stalled at |F| = %.6g in a valley that runs off to infinity, where "
                            "the parameters are not determined; try another start, or bounds",
                            progress.current.merit);
  }
  const ConstVector gradient = region_.gradient();
  const auto has_moved = [&](Index j) {
    return x[j] != x0_[j] || bounds.blocks(j, x[j], -gradient[j]);
  };
  if (candidate_.merit == kInfinity && has_full_rank && unknowns.all_of(has_moved))
    return Status::kOk;

  if (candidate_.merit < kInfinity &&
      std::abs(progress.current.merit / candidate_.merit - 1) <= std::max(1e-9, 16 * rounding_)) {
    progress.move_to(candidate_);
    progress.gradient_norm = candidate_gradient_norm_;
    return Status::kOk;
  }
  if (progress.current.merit < candidate_.merit) {
    candidate_.assign(progress.current);
    candidate_gradient_norm_ = progress.gradient_norm;
  }
  if (++rounds_ > kMostRounds) {
    return progress.give_up(Status::kStalled,
                            "stalled at |F| = %.6g: descents from nearby points end at other costs",
                            candidate_.merit);
  }
  progress.message.set("the solve has not ended");
  phase_ = Phase::kNudge;
  return Status::kContinue;
}

Status Fit::retreat() {
  if (!retreat_.take(context_, x0_, region_.trial())) {
    return context_.progress.give_up(Status::kEvaluationFailed, "no Jacobian at |F| = %.6g: %s",
                                     context_.progress.current.merit,
                                     context_.evaluator.fault().text());
  }
  begin_descent();
  return Status::kContinue;
}

Status Fit::nudge() {
  Point& start = region_.trial();
  fill_with_pattern(context_.spaces.unknowns, rounds_, start.x);
  for (Index j = 0; j < length(x0_); ++j) {
    const double x = candidate_.x[j];
    // A parameter that moves F strongly gets a nudge to match, however large it is itself.
    const double size = std::min(x != 0 ? std::abs(x) : (x0_[j] != 0 ? std::abs(x0_[j]) : 1),
                                 100 * candidate_.merit / column_norms_[j]);
    start.x[j] =
        context_.bounds.clamp(j, x + context_.bounds.step_inside(j, x, 0.01 * start.x[j] * size));
  }
  start.merit = context_.evaluator.residual(start.x, start.f);
  if (start.merit == kInfinity) {
    if (++rounds_ <= kMostRounds) return Status::kContinue;
    return context_.progress.give_up(Status::kEvaluationFailed,
                                     "cannot tell whether x is a minimum: next to it, %s",
                                     context_.evaluator.fault().text());
  }
  context_.progress.move_to(start);
  begin_descent();
  return Status::kContinue;
}

}  // namespace rootward
