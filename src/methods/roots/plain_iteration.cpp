#include "methods/roots/plain_iteration.h"

#include "methods/roots/options.h"

namespace rootward {

PlainIteration::PlainIteration(Context& context, Rule rule, Linearization& linearization,
                               RootTest& test)
    : context_(context),
      rule_(rule),
      linearization_(linearization),
      test_(test),
      trial_(context.make_point()),
      change_(context.problem.n) {
  if (rule == Rule::kGradient && !linearization.jacobian().has_transpose()) {
    fail(Status::kUnsupported,
         "method \"gradient\" needs the transposed product J' v; \"auto\" does not");
  }
}

void PlainIteration::start() {
  constexpr double kUsualHistory = 200;
  const Options& options = context_.options;
  skips_jacobian_ = std::exchange(has_reusable_factors_, false) && options.flag(kReuseJacobian) &&
                    context_.problem.form != JacobianForm::kOperator;
  LinearizationPolicy policy;
  policy.is_exact = true;
  policy.rcond = options.real(kRcond);
  linearization_.restart(policy, skips_jacobian_);
  const double history =
      rule_ == Rule::kBroyden ? options.find(kHistory).value_or(kUsualHistory) : 0;
  const Index longest_step = linearization_.is_wide() ? 0 : context_.problem.n;
  broyden_.reserve(static_cast<Index>(history),
                   std::max(longest_step, linearization_.max_reduced_size()));
  step_size_ = options.real(kStepSize);
  context_.evaluate_start();
  test_.start();
  phase_ = Phase::kJudgeStart;
  is_in_run_ = false;
}

Status PlainIteration::step() {
  Status status = advance();
  while (status == Status::kContinue &&
         (phase_ != Phase::kDirect || !context_.progress.has_uncounted_move()))
    status = advance();
  has_reusable_factors_ = status == Status::kOk && (is_in_run_ || skips_jacobian_);
  return status;
}

Status PlainIteration::advance() {
  switch (phase_) {
    case Phase::kDirect:
      return direct();
    case Phase::kMove:
      return move();
    case Phase::kExamine:
      return examine();
    case Phase::kJudgeStart:
      break;
  }
  phase_ = Phase::kDirect;
  return test_.judge_by_norm(context_.progress.current.merit);
}

Status PlainIteration::fail_evaluation() {
  return context_.progress.give_up(
      Status::kEvaluationFailed,
      "%s, and this iteration cannot retreat; lower step_size, or use \"auto\"",
      context_.evaluator.fault().text());
}

Status PlainIteration::stall(const char* cause) {
  const Point& current = context_.progress.current;
  if (!test_.has_tolerance() && test_.measure_terms(linearization_.jacobian(), current, true) &&
      test_.is_root_to_noise(current)) {
    return test_.succeed();
  }
  return context_.progress.give_up(Status::kStalled,
                                   "stalled at |F| = %.6g: %s; \"auto\" has ways out",
                                   context_.progress.best().merit, cause);
}

// The update needs the inner product of the steps. Wide reduced coordinates keep it; tall ones do
// not, so there the step itself takes their place.
void PlainIteration::make_euclidean(Vector direction) {
  if (linearization_.is_wide()) return;
  linearization_.expand(direction, change_);
  copy(change_, direction);
}

// Puts that direction's step in change_, and returns its length.
double PlainIteration::expand(ConstVector direction) {
  if (linearization_.is_wide()) return linearization_.expand(direction, change_);
  copy(direction, change_);
  return context_.spaces.unknowns.norm(change_);
}

Status PlainIteration::direct() {
  const Point& current = context_.progress.current;
  if (is_in_run_ && !broyden_.is_full()) {
    linearization_.reduce(current.f, {}, broyden_.next());
    make_euclidean(broyden_.next());
    broyden_.update();
    if (!(expand(broyden_.next()) < kInfinity)) return stall("Broyden's update broke down");
    broyden_.commit();
  } else {
    if (!skips_jacobian_ && !linearization_.evaluate(current.x, current.f, Accuracy::kForward))
      return fail_evaluation();
    if (!test_.measure_terms(linearization_.jacobian(), current, false)) return fail_evaluation();
    test_.renew(current);
    if (rule_ == Rule::kGradient) return direct_along_gradient();
    if (!skips_jacobian_) {
      linearization_.system().rows.set_uniform(1);
      linearization_.system().columns.set_uniform(1);
    }
    linearization_.aim(current.f, current.merit);
    const double size = linearization_.step_within(kInfinity, broyden_.first()).length;
    if (!(size > 0 && size < kInfinity)) return stall("the Jacobian offers no step");
    make_euclidean(broyden_.first());
    broyden_.begin(
        linearization_.is_wide() ? linearization_.reduced_space() : context_.spaces.unknowns,
        step_size_);
    expand(broyden_.direction());
    is_in_run_ = true;
    skips_jacobian_ = false;
  }
  scale(step_size_, change_, change_);
  phase_ = Phase::kMove;
  return Status::kContinue;
}

Status PlainIteration::direct_along_gradient() {
  const Spaces& spaces = context_.spaces;
  const Point& current = context_.progress.current;
  Jacobian& jacobian = linearization_.jacobian();
  scale(1 / current.merit, current.f, trial_.f);
  jacobian.apply_transposed(trial_.f, change_);
  const double slope = spaces.unknowns.norm(change_);
  if (!(slope > 0 && slope < kInfinity)) return stall("the gradient vanishes");
  if (std::isnan(step_size_)) {
    scale(1 / slope, change_, change_);
    jacobian.apply(change_, trial_.f);
    const double stretch = spaces.residuals.norm(trial_.f);
    scale(current.merit / stretch * slope / stretch, change_, change_);
  } else {
    scale(step_size_ * current.merit, change_, change_);
  }
  phase_ = Phase::kMove;
  return Status::kContinue;
}

Status PlainIteration::move() {
  Progress& progress = context_.progress;
  const ConstVector x = progress.current.x;
  for (Index j = 0; j < length(x); ++j) trial_.x[j] = x[j] - change_[j];
  if (context_.spaces.unknowns.all(std::ranges::equal(trial_.x, x)))
    return stall("the step no longer changes x");
  if (!context_.spaces.unknowns.all(all_finite(trial_.x))) return stall("the step overflowed");
  trial_.merit = context_.evaluator.residual(trial_.x, trial_.f);
  if (std::isnan(step_size_) && !(trial_.merit < progress.current.merit)) {
    scale(0.5, change_, change_);
    return Status::kContinue;
  }
  if (trial_.merit == kInfinity) return fail_evaluation();
  previous_norm_ = progress.current.merit;
  progress.move_to(trial_);
  phase_ = test_.has_tolerance() ? Phase::kDirect : Phase::kExamine;
  return test_.judge_by_norm(progress.current.merit);
}

Status PlainIteration::examine() {
  const Space& unknowns = context_.spaces.unknowns;
  const Point& current = context_.progress.current;
  test_.remember(current.x);
  const bool is_fresh = rule_ != Rule::kBroyden;
  const double step = unknowns.norm(change_);
  const double size = unknowns.norm(current.x);
  if (step <= 0x1p-20 * size && test_.measure_terms(linearization_.jacobian(), current, true)) {
    const double level = test_.level(current.f);
    const bool is_settled = level <= RootTest::kRounded || current.merit >= previous_norm_;
    const bool is_regular =
        step <= 0x1p-36 * size && rule_ != Rule::kGradient && !linearization_.leaves_residual();
    if (test_.is_small(level) && is_settled && test_.confirm(current, {is_fresh, is_regular}))
      return test_.succeed();
  }
  if (test_.snap_to_zero(change_, is_fresh)) return test_.succeed();
  phase_ = Phase::kDirect;
  return Status::kContinue;
}

}  // namespace rootward
