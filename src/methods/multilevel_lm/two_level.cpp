#include "methods/multilevel_lm/two_level.h"

#include "iteration/acceptance.h"

namespace rootward::multilevel_lm {
namespace {

// Relative to the largest squared column norm at the start.
constexpr double kFirstDamping = 1e-3;
constexpr double kLeastDamping = 1e-14;
// So many fine steps must cut |F| by one per cent.
constexpr Index kPatience = 100;

Context& dense_context(Context& context) {
  if (context.problem.form != JacobianForm::kDense) {
    fail(Status::kUnsupported, R"(method "multilevel" needs a dense Jacobian; use "auto" or "lm")");
  }
  require_memory(6 * static_cast<double>(context.problem.m * context.problem.n),
                 "a dense Jacobian of this size", "give its products, and use the method \"auto\"");
  return context;
}

}  // namespace

TwoLevel::TwoLevel(Context& context)
    : context_(dense_context(context)),
      finisher_(context, FitStrategy::kCorrected),
      jacobian_(context.environment()),
      lsqr_(context.spaces),
      coarse_(context),
      trial_(context.make_point()),
      gradient_(context.problem.n),
      step_(context.problem.n) {}

void TwoLevel::start() {
  tally_ = {};
  is_linearized_ = is_finishing_ = follows_fine_step_ = false;
  context_.evaluate_start();
  jacobian_.forget();
  start_norm_ = checkpoint_norm_ = context_.progress.current.merit;
  // What is wrong with a Jacobian that gives no step is for the finisher to say.
  has_stagnated_ = !linearize();
  if (has_stagnated_) return;
  tally_.flops.others = coarse_.start(jacobian_).others;
  jacobian_.column_norms(step_);
  const double curvature = square(max_abs(step_));
  damping_ = coarse_damping_ = kFirstDamping * curvature;
  least_damping_ = kLeastDamping * curvature;
  step_length_ = context_.progress.gradient_norm / curvature;
  has_stagnated_ = !Space::is_safe_square(curvature) || !Space::is_safe_square(square(start_norm_));
}

bool TwoLevel::linearize() {
  if (is_linearized_) return true;
  Progress& progress = context_.progress;
  if (!jacobian_.evaluate(progress.current.x, progress.current.f, Accuracy::kForward)) return false;
  jacobian_.apply_transposed(progress.current.f, gradient_);
  if (!all_finite(gradient_)) return false;
  progress.gradient_norm = norm(gradient_);
  tally_.flops.products += product_flops();
  return is_linearized_ = true;
}

bool TwoLevel::is_spent() const {
  const Progress& progress = context_.progress;
  return progress.gradient_norm <= context_.options.find(kGradientTolerance).value_or(0) ||
         progress.current.merit <=
             context_.options.find(kResidualTolerance).value_or(1e-10 * start_norm_);
}

Status TwoLevel::finish() {
  if (!is_finishing_) {
    // A start evaluates F in place, so an interrupted one would leave the iterate without it.
    Point& current = context_.progress.current;
    trial_.assign(current);
    try {
      finisher_.start();
    } catch (...) {
      current.assign(trial_);
      throw;
    }
    is_finishing_ = true;
  }
  return finisher_.step();
}

// The damped system's residual over the damping bounds the error of the step, so this stops at an
// error of about a tenth, taking the step to be as long as the last.
Proposal TwoLevel::propose_fine() {
  const Point& current = context_.progress.current;
  LsqrGoal goal;
  goal.max_iterations = context_.problem.n + 10;
  goal.damping = damping_;
  goal.gradient_per_length = 0.1 * damping_ / step_length_;
  goal.gradient_tolerance = 1e-12;
  const LsqrResult result = lsqr_.solve(*this, current.f, step_, goal);
  scale(-1, step_, step_);
  const double fall = 1 - square(result.residual) + damping_ * square(norm(step_) / current.merit);
  return {fall, {product_flops() * static_cast<double>(2 * result.iterations + 1), 0}};
}

Status TwoLevel::step() {
  has_stagnated_ = has_stagnated_ || !linearize() || is_spent();
  if (has_stagnated_) return finish();
  Progress& progress = context_.progress;
  const bool is_coarse = follows_fine_step_ && coarse_.is_promising(gradient_);
  const Proposal proposal =
      is_coarse ? coarse_.propose(jacobian_, gradient_, coarse_damping_, step_) : propose_fine();
  double ratio = -kInfinity;
  if (proposal.fall > 0) {
    for (Index j = 0; j < length(step_); ++j) trial_.x[j] = progress.current.x[j] + step_[j];
    trial_.merit = context_.evaluator.residual(trial_.x, trial_.f);
    ratio = gain_ratio(1 - square(trial_.merit / progress.current.merit), proposal.fall);
  }
  if (ratio >= kAcceptable) {
    progress.move_to(trial_);
    is_linearized_ = false;
  }
  record(proposal, is_coarse, ratio);
  return Status::kContinue;
}

void TwoLevel::record(const Proposal& proposal, bool is_coarse, double ratio) {
  tally_.flops.products += proposal.flops.products;
  tally_.flops.others += proposal.flops.others;
  follows_fine_step_ = !is_coarse;
  double& damping = is_coarse ? coarse_damping_ : damping_;
  const bool is_shared = context_.options.flag(kSharedDamping);
  const bool backs_off = is_coarse && !is_shared && ratio < kAcceptable;
  damping = std::clamp(backs_off ? 10 * damping : next_damping(damping, ratio), least_damping_,
                       1e40 * least_damping_);
  if (is_shared) damping_ = coarse_damping_ = damping;
  if (is_coarse) {
    ++tally_.coarse_steps;
    if (ratio >= kAcceptable) ++tally_.accepted_coarse_steps;
    return;
  }
  step_length_ = norm(step_);
  has_stagnated_ = !(proposal.fall > 1e-10);
  if (++tally_.fine_steps % kPatience != 0) return;
  const double merit = context_.progress.current.merit;
  has_stagnated_ = has_stagnated_ || merit > 0.99 * std::exchange(checkpoint_norm_, merit);
}

std::optional<double> TwoLevel::result(std::string_view name) const {
  if (name == "product_flops") return tally_.flops.products;
  if (name == "total_flops") return tally_.flops.products + tally_.flops.others;
  if (name == "fine_steps") return tally_.fine_steps;
  if (name == "coarse_steps") return tally_.coarse_steps;
  if (name == "accepted_coarse_steps") return tally_.accepted_coarse_steps;
  if (name == "coarse_unknowns") return coarse_.size();
  return std::nullopt;
}

}  // namespace rootward::multilevel_lm
