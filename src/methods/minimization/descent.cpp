#include "methods/minimization/descent.h"

#include "linalg/simd.h"
#include "methods/minimization/options.h"

namespace rootward {
namespace {

constexpr double kArmijo = 1e-4;
constexpr int kTrials = 60;
// From this size a factorisation costs many steps, so it is kept while they converge quickly.
constexpr Index kKeepsFactor = 40;

// A memory near n gives superlinear convergence. Far below n, more of it costs more than it saves.
Index default_memory(Index n) {
  if (n <= 32) return std::clamp<Index>(2 * n, 6, 24);
  return n <= 2000 ? 12 : 6;
}

}  // namespace

Descent::Descent(Context& context, bool uses_hessian)
    : Minimizer(context),
      uses_hessian_(uses_hessian),
      curvature_(context, objective_),
      direction_(context.problem.n),
      scale_(context.problem.n),
      free_scale_(context.problem.n),
      trial_(context.make_point()),
      best_trial_(context.make_point()) {
  lbfgs_.reserve(context.problem.n, default_memory(context.problem.n));
}

void Descent::begin() {
  const Index n = context_.problem.n;
  lbfgs_.reserve(
      n, Options::to_integer(context_.options.find(kLbfgsMemory).value_or(default_memory(n))));
  curvature_.start();
  first_kind_ = Direction::kLbfgs;
  if (uses_hessian_ && objective_.has_second_derivatives()) {
    first_kind_ =
        curvature_.prefers_dense() ? Direction::kDenseNewton : Direction::kTruncatedNewton;
  }
  is_scaled_ = false;
  turn_to(first_kind_, {});
  next_review_ = first_kind_ == Direction::kTruncatedNewton ? 100 : 60;
}

void Descent::turn_to(Direction kind, ConstVector new_scale) {
  if (!new_scale.empty()) {
    copy(new_scale, scale_);
    is_scaled_ = true;
  }
  direction_kind_ = kind;
  lbfgs_.clear();
  has_direction_ = is_cautious_ = false;
  last_ratio_ = 1;
  last_slope_ = 0;
}

void Descent::refresh() {
  curvature_.refresh();
  has_direction_ = false;
}

bool Descent::recover(int attempt) {
  if (attempt >= 2) return false;
  const bool is_dense = curvature_.has_dense();
  const ConstVector new_scale = curvature_.equilibrate(is_dense);
  if (is_dense) {
    const bool is_newton = direction_kind_ == Direction::kDenseNewton;
    turn_to(is_newton ? Direction::kLbfgs : Direction::kDenseNewton, new_scale);
  } else {
    turn_to(attempt == 0 ? first_kind_ : Direction::kLbfgs, new_scale);
  }
  return true;
}

// At ever longer intervals, asks whether the solve is slow for a reason that can be removed.
void Descent::review() {
  const Index n = context_.problem.n;
  if (direction_kind_ == Direction::kDenseNewton) {
    // A Hessian that is wrong, or differenced too coarsely, is slower than none.
    if (steps() >= 500) turn_to(Direction::kLbfgs, curvature_.equilibrate(true));
  } else if (curvature_.has_dense() && steps() >= 100 + 5 * n) {
    turn_to(Direction::kDenseNewton, {});
  } else if (const ConstVector new_scale = curvature_.equilibrate(false);
             is_badly_scaled(new_scale, scale())) {
    turn_to(direction_kind_, new_scale);
  }
  next_review_ = 2 * steps() + 60;
}

const Buffer* Descent::find_negative_curvature() {
  return curvature_.find_negative_curvature(direction_kind_ == Direction::kDenseNewton, scale());
}

Descent::Outcome Descent::advance() {
  if (steps() >= next_review_) review();
  if (!has_direction_) find_direction();
  Outcome outcome = search_line();
  if (outcome == Outcome::kStalled && (context_.bounds.any() || keeps_factor()) && !is_cautious_) {
    is_cautious_ = true;
    has_direction_ = false;
    outcome = advance();
  }
  return outcome;
}

// The scale, with zeros for the variables that the gradient presses against a bound.
ConstVector Descent::hold_at_bounds(ConstVector scale) {
  const Bounds& bounds = context_.bounds;
  if (!bounds.any()) return scale;
  const Point& point = current();
  bool holds_any = false;
  for (Index j = 0; j < length(free_scale_); ++j) {
    const bool is_held = bounds.blocks(j, point.x[j], -point.f[j]);
    free_scale_[j] = is_held ? 0 : (scale.empty() ? 1 : scale[j]);
    holds_any = holds_any || is_held;
  }
  return holds_any ? ConstVector(free_scale_) : scale;
}

// Projection spoils a direction that meets a bound early. The variables that do so are taken out
// of the model, and trial_.x keeps their own way to the bound.
bool Descent::hold_crossings() {
  const Point& point = current();
  bool holds_more = false;
  for (Index j = 0; j < length(direction_); ++j) {
    const double x = point.x[j];
    if (free_scale_[j] == 0 || context_.bounds.contains(j, x + direction_[j] / 2)) continue;
    const bool is_downhill = direction_[j] * point.f[j] < 0;
    if (!is_downhill && !context_.bounds.blocks(j, x, direction_[j])) continue;
    trial_.x[j] = is_downhill ? direction_[j] : 0;
    free_scale_[j] = 0;
    holds_more = true;
  }
  return holds_more;
}

bool Descent::solve_for_direction(ConstVector scale) {
  if (direction_kind_ == Direction::kLbfgs) return lbfgs_.find_step(current().f, scale, direction_);
  const bool is_dense = direction_kind_ == Direction::kDenseNewton;
  QuadraticModel& model = curvature_.model(is_dense);
  model.set_scale(scale);
  return model.newton_step(curvature_.effort(last_ratio_, gradient_tolerance()), direction_);
}

bool Descent::keeps_factor() {
  return direction_kind_ == Direction::kDenseNewton && context_.problem.n >= kKeepsFactor &&
         !context_.bounds.any() && curvature_.dense().has_old_factor();
}

void Descent::find_direction() {
  if (keeps_factor() && last_ratio_ < 0.5 && !is_cautious_) {
    lbfgs_.find_step(current().f, curvature_.dense(), direction_);
    has_direction_ = true;
    return;
  }
  const bool is_dense = direction_kind_ == Direction::kDenseNewton;
  if (is_dense) lbfgs_.clear();
  const ConstVector metric = is_dense ? curvature_.equilibrate(true) : scale();
  const bool has_length = solve_for_direction(hold_at_bounds(metric));
  if (!has_length) guess_length();
  if (context_.bounds.any() && has_length && (is_cautious_ || is_dense)) {
    fill(trial_.x, 0);
    for (int pass = 0; pass < 3 && hold_crossings(); ++pass) solve_for_direction(free_scale_);
    add_scaled(1, trial_.x, direction_);
  }
  has_direction_ = true;
}

// Without curvature to go by, a step gains about as much as the last did, or moves the variables
// that carry the slope by part of their size.
void Descent::guess_length() {
  const Point& point = current();
  const VariableSizes& sizes = objective_.sizes();
  const double peak = max_abs(direction_);
  const double steepest = max_abs(point.f);
  double slope = 0;
  double leverage = 0;
  for (Index j = 0; j < length(direction_); ++j) {
    if (direction_[j] == 0) continue;
    const double share = std::abs(point.f[j]) / steepest;
    slope += share * std::abs(direction_[j]) / peak;
    leverage += share * (point.x[j] != 0 ? sizes.size(j, point.x[j]) : sizes.span(j));
  }
  const double reach = leverage / slope;
  // A shifted Newton step has a length of sorts, which is only capped.
  const bool is_shifted = direction_kind_ == Direction::kDenseNewton;
  if (!std::isnormal(reach) || (is_shifted && peak <= reach)) return;
  for (double& entry : direction_) entry = entry / peak * reach;
  if (is_shifted) return;
  const double share = last_slope_ / dot(point.f, direction_);
  rootward::scale(share > 0 ? std::min(2 * share, 1.0) : 0.25, direction_, direction_);
}

// Returns the decrease that the gradient promises there.
double Descent::place_trial(double stride) {
  const double* x = current().x.data();
  const double* gradient = current().f.data();
  const double* direction = direction_.data();
  double* trial = trial_.x.data();
  const Bounds& bounds = context_.bounds;
  if (!bounds.any()) {
    return sum_over(context_.problem.n, [=](Index j) {
      trial[j] = x[j] + stride * direction[j];
      return gradient[j] * (x[j] - trial[j]);
    });
  }
  double promise = 0;
  for (Index j = 0; j < context_.problem.n; ++j) {
    trial[j] = bounds.clamp(j, x[j] + stride * direction[j]);
    promise += gradient[j] * (x[j] - trial[j]);
  }
  return promise;
}

// Seeks Wolfe's conditions, and settles for Armijo's where the values show the decrease.
Descent::Outcome Descent::search_line() {
  Trial best;
  double best_stride = 0;
  double too_long = kInfinity;
  double stride = 1;
  int rejections = 0;
  for (int attempt = 0; attempt < kTrials; ++attempt) {
    const double promise = place_trial(stride);
    if (promise == 0 && rejections > 0) break;
    if (promise == 0 && best_stride == 0 && attempt < 8) {
      stride *= 16;
      continue;
    }
    const Trial trial = promise > 0
                            ? evaluate_trial(objective_, current(), trial_,
                                             std::max(kArmijo * promise, best.decrease), noise())
                            : Trial{};
    if (trial.has_gradient && trial.decrease >= kArmijo * promise &&
        trial.decrease > best.decrease) {
      const bool is_steep = trial.last_slope < (rejections == 0 ? 0.7 : 0.9) * trial.first_slope;
      if (!is_steep || (rejections > 0 && !trial.is_below_noise && best_stride > 0)) {
        return take(trial_, trial, stride);
      }
      // The values forbade a longer step, and the gradient asks for one.
      if (rejections > 0 && trial.is_below_noise && attempt >= 8) break;
      best = trial;
      best_stride = stride;
      best_trial_.swap(trial_);
      if (best_trial_.merit < -1e150) break;
      const double secant = trial.first_slope / (trial.first_slope - trial.last_slope);
      const double growth = secant > 0 ? std::min(secant, 16.0) : 4.0 * (attempt + 1);
      stride = std::min(growth * stride, std::sqrt(stride) * std::sqrt(too_long));
      continue;
    }
    if (best_stride > 0 && !best.is_below_noise) break;
    ++rejections;
    if (promise > 0 && !trial.is_below_noise && doubts_values(promise, rejections)) {
      return Outcome::kDoubtsValues;
    }
    too_long = stride;
    // The minimum of the parabola through the two values, kept from the ends.
    const double fraction = promise / (2 * (promise - trial.decrease));
    const double least = trial.decrease == -kInfinity ? (rejections < 4 ? 0.3 : 0.03) : 0.1;
    stride =
        best_stride + (stride - best_stride) * (fraction > least ? std::min(fraction, 0.5) : least);
  }
  const bool is_sound =
      best_stride > 0 && (!best.is_below_noise || too_long == kInfinity || context_.bounds.any());
  return is_sound ? take(best_trial_, best, best_stride) : Outcome::kStalled;
}

Descent::Outcome Descent::take(Point& point, const Trial& trial, double stride) {
  if (direction_kind_ == Direction::kLbfgs || keeps_factor()) lbfgs_.update(current(), point);
  const double norm_before = gradient_norm();
  accept(point, trial);
  last_ratio_ = gradient_norm() / norm_before;
  last_slope_ = trial.first_slope;
  is_cautious_ = stride < 1;
  refresh();
  return Outcome::kStepped;
}

}  // namespace rootward
