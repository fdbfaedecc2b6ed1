#include "methods/trust_region.h"

#include "iteration/acceptance.h"

namespace rootward {
namespace {

constexpr double kAcceptableGain = 1e-4;
// Each quarters the radius. Rounding can keep the predicted fall from vanishing with it.
constexpr int kMostBlockedSteps = 60;

}  // namespace

TrustRegion::TrustRegion(Context& context, Linearization& linearization)
    : context_(context),
      linearization_(linearization),
      trial_(context.make_point()),
      change_(context.problem.n),
      scratch_(context.problem.n),
      row_scratch_(context.problem.m),
      is_frozen_(context.problem.n) {}

void TrustRegion::start(Index history) {
  broyden_.reserve(history, linearization_.max_reduced_size());
  position_.resize(linearization_.max_reduced_size());
  is_bounded_ = context_.is_bounded();
  is_retargeted_ = false;
  held_before_ = 0;
}

double TrustRegion::scaled_size_of_x() {
  const Diagonal& columns = linearization_.system().columns;
  const ConstVector x = context_.progress.current.x;
  if (columns.is_uniform()) return context_.spaces.unknowns.norm(x) / columns.value();
  for (Index j = 0; j < length(x); ++j) scratch_[j] = columns[j] > 0 ? x[j] / columns[j] : 0;
  return context_.spaces.unknowns.norm(scratch_);
}

void TrustRegion::aim() {
  const Index held = target_current(true);
  // The gradient may point out of the box where the full step does not: on an ill-conditioned
  // problem, freeing one unknown at a time would then take as many steps as there are unknowns.
  tries_free_step_ = std::exchange(held_before_, held) != held && held > 0;
}

// Freezes the fixed unknowns and, if asked, those that the gradient holds against a bound. Returns
// how many of those there are.
Index TrustRegion::target_current(bool follows_gradient) {
  const Point& current = context_.progress.current;
  const Bounds& bounds = context_.bounds;
  linearization_.aim(current.f, current.merit);
  unit_ = linearization_.target().unit();
  double held = 0;
  if (is_bounded_) {
    // Without J' no gradient tells which bounds hold; the step shows it instead.
    const bool has_gradient = linearization_.jacobian().has_transpose();
    const ConstVector pulled =
        has_gradient && follows_gradient ? linearization_.target().pulled_back() : ConstVector();
    for (Index j = 0; j < length(current.x); ++j) {
      is_frozen_[j] =
          has_gradient && bounds.blocks(j, current.x[j], follows_gradient ? -pulled[j] : 0);
      if (is_frozen_[j] && !bounds.is_fixed(j)) ++held;
    }
    linearization_.freeze(is_frozen_);
    held = context_.spaces.unknowns.sum(held);
  }
  is_retargeted_ = !follows_gradient;
  return static_cast<Index>(held);
}

ConstVector TrustRegion::gradient() {
  if (is_retargeted_) target_current(true);
  return linearization_.target().pulled_back();
}

void TrustRegion::place_trial(ConstVector from) {
  for (Index j = 0; j < length(from); ++j) trial_.x[j] = from[j] - change_[j];
  is_cut_ = is_bounded_ && context_.spaces.unknowns.any(context_.bounds.project(trial_.x));
}

const Step& TrustRegion::propose() {
  trials_ = 0;
  reached_ = best_ = 1;
  best_gain_ = 0;
  has_moved_ = false;
  is_at_iterate_ = true;
  if (tries_free_step_) {
    target_current(false);
    const bool has_step = place_step();
    tries_free_step_ = has_step && step_.fall >= (is_cut_ ? 0.5 : 1e-4);
    if (tries_free_step_) return step_;
  }
  for (int attempt = 0; attempt < kMostBlockedSteps; ++attempt) {
    if (is_retargeted_) target_current(true);
    if (!place_step() || !is_cut_ || !(step_.fall <= 0) || free_fall_ < square(kEpsilon))
      return step_;
    radius = step_.length / 4;
  }
  step_.length = 0;
  return step_;
}

bool TrustRegion::place_step() {
  step_ = linearization_.step_within(radius, broyden_.first());
  free_fall_ = step_.fall;
  // Rounding can keep a step from shrinking with the radius, which must go on shrinking all the
  // same.
  if (step_.length < kInfinity) step_.length = std::min(step_.length, 1.25 * radius);
  if (!(step_.length > 0 && step_.length < kInfinity)) {
    step_.length = 0;
    return false;
  }
  broyden_.begin(linearization_.reduced_space(), 1);
  linearization_.expand(broyden_.direction(), change_);
  if (!step_.is_full) scale(-1, broyden_.direction(), position_);
  place_trial(context_.progress.current.x);
  if (is_cut_) bend_along_bounds();
  return true;
}

// Freezes the unknowns whose step was cut, and says whether there were any.
bool TrustRegion::pin_blocked_unknowns() {
  const ConstVector x = context_.progress.current.x;
  bool has_pinned = false;
  for (Index j = 0; j < length(x); ++j) {
    if (is_frozen_[j]) continue;
    const double wanted = x[j] - change_[j];
    trial_.x[j] = context_.bounds.clamp(j, wanted);
    is_frozen_[j] = trial_.x[j] != wanted;
    has_pinned = has_pinned || is_frozen_[j];
  }
  return context_.spaces.unknowns.any(has_pinned);
}

// Moves the blocked unknowns to their bounds, and solves again for the others.
void TrustRegion::bend_along_bounds() {
  constexpr int kMostPasses = 6;
  const Point& current = context_.progress.current;
  const Index n = length(current.x);
  is_retargeted_ = true;
  for (int pass = 0;
       pin_blocked_unknowns() && pass < kMostPasses && linearization_.jacobian().has_transpose();
       ++pass) {
    for (Index j = 0; j < n; ++j) scratch_[j] = is_frozen_[j] ? trial_.x[j] - current.x[j] : 0;
    linearization_.jacobian().apply(scratch_, row_scratch_);
    add_scaled(1, current.f, row_scratch_);
    const double remaining = context_.spaces.residuals.norm(row_scratch_);
    fill(change_, 0);
    if (remaining == 0 || remaining == kInfinity) continue;
    linearization_.freeze(is_frozen_);
    linearization_.aim(row_scratch_, remaining);
    const double size = linearization_.step_within(radius, broyden_.first()).length;
    if (size > 0 && size < kInfinity) linearization_.expand(broyden_.first(), change_);
  }
  for (Index j = 0; j < n; ++j) {
    scratch_[j] = trial_.x[j] - current.x[j];
    change_[j] = -scratch_[j];
  }
  step_.fall = linearization_.predicted_fall(current.f, current.merit, scratch_);
}

bool TrustRegion::accelerate() {
  constexpr double kProbe = 0.1;
  if (is_cut_) return true;
  const Point& current = context_.progress.current;
  for (Index j = 0; j < length(scratch_); ++j) scratch_[j] = current.x[j] - kProbe * change_[j];
  context_.bounds.project(scratch_);
  if (context_.evaluator.residual(scratch_, trial_.f) == kInfinity) return true;
  // Half the second derivative of F along the step.
  linearization_.jacobian().apply(change_, row_scratch_);
  for (Index i = 0; i < length(row_scratch_); ++i) {
    row_scratch_[i] = ((trial_.f[i] - current.f[i]) / kProbe + row_scratch_[i]) / kProbe;
  }
  linearization_.reduce(row_scratch_, {}, broyden_.next());
  if (!(2 * linearization_.expand(broyden_.next(), scratch_) <= 0.75 * step_.length)) return false;
  add_scaled(1, scratch_, change_);
  place_trial(current.x);
  return true;
}

void TrustRegion::shorten_step(double factor) {
  scale(factor, change_, change_);
  place_trial(context_.progress.current.x);
}

void TrustRegion::evaluate() {
  trial_.merit = context_.evaluator.residual(trial_.x, trial_.f);
  reached_before_ =
      std::exchange(reached_, linearization_.scaled_norm(trial_.f, trial_.merit) / unit_);
  is_at_iterate_ = false;
  ++trials_;
}

double TrustRegion::gain(double rounding) const {
  return gain_ratio((1 - reached_) * (1 + reached_), step_.fall, rounding);
}

bool TrustRegion::improves(double rounding) const {
  return (reached_ < best_ || !has_moved_) && gain(rounding) > kAcceptableGain;
}

void TrustRegion::accept() {
  best_gain_ = std::max(best_gain_, gain());
  best_ = std::min(best_, reached_);
  context_.progress.move_to(trial_);
  is_at_iterate_ = has_moved_ = true;
}

// The first step may raise the residual. A run on a regularised or overdetermined system ends when
// it has all but reached what the linear model offers.
bool TrustRegion::is_contracting() const {
  if (trials_ > 1 && !(reached_ <= step_.contraction * reached_before_)) return false;
  const bool has_floor = !step_.is_full || linearization_.leaves_residual();
  return !has_floor || reached_ > 1.1 * std::sqrt(std::max(0.0, 1 - step_.fall));
}

double TrustRegion::correct(bool uses_secant) {
  const ConstVector position =
      step_.is_full ? ConstVector() : position_.first(length(broyden_.next()));
  linearization_.reduce(is_at_iterate_ ? context_.progress.current.f : trial_.f, position,
                        broyden_.next());
  if (uses_secant) broyden_.update();
  const double size = linearization_.expand(broyden_.next(), change_);
  broyden_.commit();
  return size;
}

void TrustRegion::take_correction() {
  if (!step_.is_full) add_scaled(-1, broyden_.direction(), position_);
  place_trial(is_at_iterate_ ? context_.progress.current.x : trial_.x);
}

bool TrustRegion::close() {
  // A step that a bound cut short says little about the radius unless it failed.
  if (!has_moved_ || best_gain_ > kVerySuccessful || step_.fall > 0.1 * free_fall_) {
    radius = next_radius(radius, best_gain_, step_.length, has_moved_);
  }
  return has_moved_;
}

}  // namespace rootward
