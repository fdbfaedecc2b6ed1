#include "methods/roots/descent.h"

#include <numeric>

namespace rootward {
namespace {

constexpr Index kMostDescentJacobians = 300;
constexpr Index kMostHalvings = 30;
// A correction this small leaves the terms as they are; a smaller one is within F's rounding noise.
constexpr double kNear = 0x1p-20;
constexpr double kVeryNear = 0x1p-26;

}  // namespace

RootDescent::RootDescent(Context& context, Linearization& linearization, RootTest& test)
    : context_(context),
      linearization_(linearization),
      test_(test),
      scaling_(context, linearization),
      region_(context, linearization) {}

void RootDescent::begin(Stage stage, Index history, bool reuses_factors) {
  region_.start(is_escape(stage) ? 0 : history);
  stage_ = stage;
  phase_ = Phase::kLinearize;
  ending_ = Status::kContinue;
  jacobians_ = 0;
  is_stale_ = reuses_factors;
  was_blocked_ = is_small_ = false;
  least_correction_ = kInfinity;
  misses_ = idle_corrections_ = 0;
}

std::optional<Status> RootDescent::advance() {
  switch (phase_) {
    case Phase::kLinearize:
      phase_ = linearize();
      break;
    case Phase::kPropose:
      phase_ = propose();
      break;
    case Phase::kEvaluate:
      phase_ = evaluate();
      break;
    case Phase::kCorrect:
      phase_ = correct();
      break;
    case Phase::kExamine:
      phase_ = examine();
      break;
    case Phase::kSnap:
      if (test_.snap_to_zero(region_.change(), travelled_ <= kNear)) return test_.succeed();
      phase_ = after_trial();
      break;
    case Phase::kEnded:
      return std::nullopt;
  }
  return ending_;
}

RootDescent::Phase RootDescent::linearize() {
  const Point& current = context_.progress.current;
  const auto window = static_cast<Index>(recent_reductions_.size());
  const Index most_escape_jacobians = context_.spaces.residuals.global_size() <= 200 ? 120 : 40;
  const bool is_creeping = !is_escape(stage_) && jacobians_ >= window &&
                           std::accumulate(recent_reductions_.begin(), recent_reductions_.end(),
                                           1.0, std::multiplies()) > 0.99;
  if (is_creeping ||
      jacobians_ >= (is_escape(stage_) ? most_escape_jacobians : kMostDescentJacobians))
    return Phase::kEnded;

  has_jacobian_ = false;
  if (!is_stale_ &&
      !linearization_.evaluate(current.x, current.f,
                               is_escape(stage_) ? Accuracy::kCentral : Accuracy::kForward)) {
    return Phase::kEnded;
  }
  Jacobian& jacobian = linearization_.jacobian();
  const bool needs_terms = !test_.has_tolerance() || (jacobian.has_entries() && !is_stale_);
  if (needs_terms && !test_.measure_terms(jacobian, current, false)) return Phase::kEnded;
  if (!test_.has_tolerance()) test_.renew(current);
  has_jacobian_ = true;
  if (!is_stale_ && !scaling_.update(stage_, jacobians_ == 0, test_.terms())) return Phase::kEnded;
  if (!jacobian.has_entries()) {
    linearization_.set_forcing(current.merit,
                               test_.has_tolerance()
                                   ? test_.tolerance()
                                   : kEpsilon * context_.spaces.residuals.norm(test_.terms()));
  }
  region_.aim();

  x_size_ = region_.scaled_size_of_x();
  is_gamble_ = jacobians_ == 0 && stage_ == Stage::kDescent;
  if (is_gamble_ || is_escape(stage_)) {
    region_.radius = kInfinity;
  } else if (jacobians_ == 0) {
    region_.radius = cautious_radius();
  }
  travelled_ = is_stale_ ? kInfinity : 0;
  has_local_terms_ = jacobian.has_entries();
  was_blocked_ = false;
  if (!is_stale_) ++jacobians_;
  return Phase::kPropose;
}

// The size of x; or, where x is too near 0 to have one, the length that would zero the linear
// model along the gradient.
double RootDescent::cautious_radius() {
  constexpr double kLongest = 1000;
  if (x_size_ >= kLongest / 100 || !linearization_.jacobian().has_transpose())
    return x_size_ > 0 ? x_size_ : 1;
  region_.gradient();
  ScaledResidual& target = linearization_.target();
  const double along_gradient =
      std::min(kLongest, target.unit() / context_.spaces.unknowns.norm(target.gradient()));
  return x_size_ < along_gradient / 100 ? along_gradient : x_size_;
}

RootDescent::Phase RootDescent::propose() {
  const Step& step = region_.propose();
  if (is_escape(stage_)) {
    // Newton's method takes many steps to come back from a leap into a high power.
    const double longest = (stage_ == Stage::kEscape ? 10 : 3) * std::max(x_size_, 1.0);
    if (step.length > longest) region_.shorten_step(longest / step.length);
  }
  if (is_gamble_) {
    cautious_radius_ = step.length <= x_size_ && step.length > 0 ? x_size_ : cautious_radius();
    is_gamble_ = step.length > 1.25 * cautious_radius_;
    region_.radius = cautious_radius_;
    // The excess may lie along a null direction, where F cannot show it to be wrong.
    if (is_gamble_ && linearization_.is_near_singular(step, x_size_ == 0)) {
      is_gamble_ = false;
      return Phase::kPropose;
    }
  }
  if (step.length == 0 || !(region_.free_fall() > 1e-14))
    return is_stale_ ? close_run() : Phase::kEnded;
  correction_ = step.is_full ? step.length / x_size_ : kInfinity;
  return test_.has_tolerance() ? Phase::kEvaluate : Phase::kExamine;
}

// At the rounding level of F its norm cannot judge a step.
bool RootDescent::is_polishing() {
  if (test_.has_tolerance() || region_.reached() == kInfinity) return false;
  if (correction_ <= kVeryNear && region_.trial().merit <= 4 * context_.progress.current.merit &&
      region_.trials() == 1)
    return true;
  return (is_small_ || correction_ < 1e-2) && test_.is_small(test_.level(region_.trial().f));
}

RootDescent::Phase RootDescent::evaluate() {
  region_.evaluate();
  const Point& trial = region_.trial();
  const bool is_first = region_.trials() == 1;
  if (is_first && trial.merit == kInfinity) was_blocked_ = true;
  if (is_escape(stage_) && trial.merit == kInfinity) {
    region_.shorten_step(0.5);
    return region_.trials() < kMostHalvings ? Phase::kEvaluate : Phase::kEnded;
  }
  ending_ = test_.judge_by_norm(trial.merit);
  // Where x0 gives a scale, a longer step risks a distant root, and must prove the model right.
  const bool is_lost_gamble =
      std::exchange(is_gamble_, false) &&
      !(region_.gain() >=
        (cautious_radius_ == x_size_ && !linearization_.searches_line() ? 0.98 : 0.5));
  if (ending_ == Status::kContinue && is_lost_gamble) {
    context_.progress.offer(trial);
    region_.radius = linearization_.searches_line()
                         ? std::max(cautious_radius_, region_.step().length / 4)
                         : cautious_radius_;
    return is_stale_ ? close_run() : Phase::kPropose;
  }
  travelled_ += correction_;
  if (ending_ == Status::kContinue && !is_escape(stage_) && !region_.improves() &&
      !is_polishing()) {
    context_.progress.offer(trial);
    is_small_ = false;
    return after_trial();
  }
  region_.accept();
  if (test_.has_tolerance()) return after_trial();
  test_.remember(context_.progress.current.x);
  x_size_ = region_.scaled_size_of_x();
  if (correction_ > 1e-3 || travelled_ == correction_)
    has_local_terms_ = has_local_terms_ && correction_ <= kNear;
  return Phase::kSnap;
}

RootDescent::Phase RootDescent::after_trial() {
  if (!region_.can_correct()) return close_run();
  if (region_.is_contracting()) return Phase::kCorrect;
  // Near the rounding level the correction decides, at the price of a solve and no evaluation.
  const bool is_ending =
      !test_.has_tolerance() && region_.is_at_iterate() && region_.step().is_full &&
      (correction_ <= kNear || test_.is_small(test_.level(context_.progress.current.f)));
  return is_ending ? Phase::kCorrect : close_run();
}

RootDescent::Phase RootDescent::correct() {
  const double size = region_.correct(true);
  if (!(region_.shrinkage() <= 1) && !(is_small_ && size < kInfinity)) return close_run();
  correction_ = region_.step().is_full ? size / x_size_ : kInfinity;
  if (!test_.has_tolerance() && region_.is_at_iterate()) return Phase::kExamine;
  region_.take_correction();
  return Phase::kEvaluate;
}

// With the next correction in hand: is the iterate a root, with nothing more to gain?
RootDescent::Phase RootDescent::examine() {
  const Point& current = context_.progress.current;
  if ((correction_ <= kNear || (region_.best() <= 1e-10 && correction_ <= 1e-3)) &&
      !has_local_terms_) {
    if (!test_.measure_terms(linearization_.jacobian(), current, true)) return Phase::kEnded;
    has_local_terms_ = true;
  }
  const double level = correction_ < kInfinity ? test_.level(current.f) : kInfinity;
  const bool is_fresh = travelled_ <= kNear;
  const bool is_rounded = level <= RootTest::kRounded;
  const int misses =
      test_.is_small(level) && !(correction_ < least_correction_ / 2) ? misses_ + 1 : 0;
  const bool is_settled = correction_ <= (is_rounded ? 1e-14 : 2 * kEpsilon) ||
                          misses >= (is_rounded || is_fresh ? 1 : 2);
  if (test_.is_small(level) && is_settled) {
    const bool is_regular =
        correction_ <= 0x1p-36 && region_.step().fall > 0.99 && !linearization_.leaves_residual();
    if (test_.confirm(current, {is_fresh, is_regular})) {
      ending_ = test_.succeed();
      return Phase::kEnded;
    }
  }

  misses_ = misses;
  is_small_ = test_.is_small(level);
  idle_corrections_ =
      correction_ <= kNear && correction_ > 0.9 * least_correction_ ? idle_corrections_ + 1 : 0;
  least_correction_ = correction_ <= 1e-2 ? std::min(least_correction_, correction_) : kInfinity;
  // F's noise is above its rounding, or x cannot move any more.
  if (is_fresh && (idle_corrections_ >= 3 || (is_escape(stage_) && correction_ <= 1e-17)))
    return Phase::kEnded;
  if (region_.trials() == 0) return Phase::kEvaluate;
  if (!region_.is_contracting() && !is_small_ && idle_corrections_ > 0) return close_run();
  region_.take_correction();
  return Phase::kEvaluate;
}

RootDescent::Phase RootDescent::close_run() {
  const bool has_moved = region_.close();
  if (std::exchange(is_stale_, false)) return Phase::kLinearize;
  if (!has_moved)
    return region_.radius > 1e-15 * x_size_ && region_.radius > 1e-300 ? Phase::kPropose
                                                                       : Phase::kEnded;
  recent_reductions_[jacobians_ % recent_reductions_.size()] = region_.best();
  return Phase::kLinearize;
}

}  // namespace rootward
