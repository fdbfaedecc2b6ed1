// How a Minimizer's solve ends.
#include "iteration/erratic.h"
#include "iteration/minimizer.h"

namespace rootward {
namespace {

constexpr int kFutileEscapes = 24;

}  // namespace

bool Minimizer::is_unbounded() const {
  const Point& point = context_.progress.current;
  return (point.merit < -1e150 && point.merit < -1e30 * std::abs(history_.first_value)) ||
         (history_.steps % 32 == 31 && has_grown(1e60));
}

bool Minimizer::has_grown(double factor) const {
  return max_abs(context_.progress.current.x) > factor * std::max(max_abs(first_x_), 1.0);
}

Minimizer::Ending Minimizer::examine() {
  Progress& progress = context_.progress;
  if (is_unbounded() && !noise_.is_measured_here) measure_noise();
  if (is_unbounded()) return report_no_minimum();
  Stationarity::Measure measure;
  if (!tolerance_) {
    const bool is_spent = history_.is_stalled || gradient_norm() == 0;
    // A stalled method may have missed what lies along a valley; only its last resort is believed.
    measure = stationarity_.strict(gradient_norm() == 0 ? 0 : history_.promise, noise());
    if (measure.holds && !has_run_off()) {
      const Ending ending = confirm(measure.energy, "a minimum: the gradient is zero to rounding");
      if (ending) return ending;
    }
    if (snap_to_zero()) return Status::kContinue;
    history_.is_stalled = is_spent;
  } else if (gradient_norm() <= *tolerance_) {
    const Ending ending = leave_saddle();
    return ending ? ending : progress.succeed("the gradient's norm is within gradient_tolerance");
  }
  const double ratio = 1 / square(measure.shortfall);
  history_.examine_below = history_.promise * (ratio > 1e-8 ? std::min(ratio, 0.1) : 1e-8);
  task_ = history_.is_stalled ? Task::kRecover : Task::kAdvance;
  return std::nullopt;
}

// The method has nothing more to give.
Minimizer::Ending Minimizer::conclude() {
  if (!tolerance_) {
    const Stationarity::Measure measure = stationarity_.lenient(noise());
    if (measure.holds && has_run_off()) return report_no_minimum();
    if (measure.holds) {
      const Ending ending =
          confirm(measure.energy, "a minimum, as closely as the noise in the objective allows");
      if (ending) return ending;
    }
  }
  if (const Ending ending = leave_saddle()) return ending;
  return explain_failure(tolerance_ ? "rounding or noise keeps the gradient above "
                                      "gradient_tolerance; raise it, or leave it unset"
                                    : "the objective may have a kink, noise or a plateau here, or "
                                      "be unbounded below");
}

// No ending if the values neither confirm a minimum nor show a lower point.
Minimizer::Ending Minimizer::confirm(double energy, const char* reason) {
  Finding finding = look_for_lower_point(energy);
  const bool is_plain = finding == Finding::kRises || finding == Finding::kFlat;
  if (!is_plain && !noise_.is_measured_here) {
    measure_noise();
    finding = look_for_lower_point(energy);
  }
  if (finding == Finding::kLower) return escape();
  if (finding == Finding::kKink) return std::nullopt;
  if (finding == Finding::kFlat &&
      history_.last_gradient_norm < 1e-60 * history_.first_gradient_norm) {
    return context_.progress.give_up(
        Status::kStalled,
        "the objective levels off towards %g without a minimum, until its "
        "gradient underflows",
        current().merit);
  }
  if (const Ending ending = leave_saddle()) return ending;
  // A wild curvature excuses any slope, so one that outweighs the start's rounding must repeat.
  const double negligible = kEpsilon * std::abs(history_.first_value);
  if (energy > negligible && energy > 1e6 * stationarity_.strict(0, noise()).energy)
    return std::nullopt;
  const bool had_trouble = !is_plain || history_.is_stalled || history_.recoveries > 0 ||
                           history_.futile_escapes > 0 || history_.has_revised_value ||
                           current().merit > history_.first_value;
  // Without a gradient, every difference and probe is taken from the one value at x.
  const bool is_doubtful =
      had_trouble || (noise() > negligible && probes_.is_noisy(noise())) ||
      (objective_.differences() != nullptr && objective_.value(current().x) != current().merit);
  return is_doubtful ? cross_examine(energy, reason) : context_.progress.succeed(reason);
}

// Fresh values must bear out the noise, the energy and the value at x that the verdict rests on.
// No ending if the noise was overrated.
Minimizer::Ending Minimizer::cross_examine(double energy, const char* reason) {
  const double value = current().merit;
  const bool is_vanishing = std::abs(value) < energy;
  const double level = is_vanishing || probes_.is_noisy(noise()) ? probes_.measure_noise(value) : 0;
  if (is_erratic(value, is_vanishing ? std::min(energy, level) : 0,
                 [&] { return objective_.value(current().x); })) {
    return context_.progress.give_up(Status::kEvaluationFailed, "%s", kErraticMessage);
  }
  if (noise() <= dwarfing_noise(level, value)) return context_.progress.succeed(reason);
  measure_noise();
  return std::nullopt;
}

// Steep walls put a gradient "at rounding level" that would still change the objective by much of
// its size over the size of x. An objective that is itself at rounding level does not count.
bool Minimizer::may_lie_in_valley(double energy) const {
  const Point& point = context_.progress.current;
  double leverage = 0;
  for (Index j = 0; j < context_.problem.n; ++j) {
    if (!context_.bounds.blocks(j, point.x[j], -point.f[j]))
      leverage += std::abs(point.f[j] * point.x[j]);
  }
  const double level = std::abs(point.merit);
  return leverage > 1e-4 * level && level > 1e4 * energy;
}

Minimizer::Finding Minimizer::look_for_lower_point(double energy) {
  // Where the curvature that the gradient showed should lift the values clear of their noise.
  const double clear = Stationarity::kSide * std::sqrt(64 * noise() / energy);
  const double reach = clear > 0x1p-36 ? std::min(clear, 0x1p-18) : 0x1p-36;
  Finding finding = probes_.look_around(reach, noise(), noise_.is_measured_here ? 1 : 0);
  // Zero is then a subgradient.
  const bool is_exact = gradient_norm() == 0 && objective_.differences() == nullptr;
  if (finding == Finding::kKink && is_exact) finding = Finding::kRises;
  // A fall that was seen once and not again is no evidence of a minimum either.
  const auto objects = [&](Finding latest) {
    if (latest == Finding::kLower || latest == Finding::kKink) finding = latest;
    return finding == Finding::kLower || finding == Finding::kKink;
  };
  // The noise is far above the rounding of the objective's varying part, or the solve crawled.
  const bool may_hide_floor =
      noise() > 1e-13 * energy / square(Stationarity::kSide) || history_.steps >= kFirstMilestone;
  if (objects(finding) ||
      (may_lie_in_valley(energy) && objects(probes_.look_along_valley(noise() + energy))) ||
      objects(probes_.look_inwards(reach, noise())) ||
      objects(probes_.look_across_plateau(noise())) ||
      objects(probes_.look_within_steps(noise())) ||
      (may_hide_floor && objects(probes_.look_along_floor(noise())))) {
    return finding;
  }
  // The last step points along any valley or inflection that the solve was following.
  return history_.steps > 0 ? probes_.walk(heading_, 1, 4 * reach, noise()) : finding;
}

Minimizer::Ending Minimizer::leave_saddle() {
  const Buffer* direction = find_negative_curvature();
  if (direction == nullptr) return std::nullopt;
  if (!noise_.is_measured_here) measure_noise();
  const double downhill = dot(*direction, current().f) > 0 ? -1 : 1;
  for (const double sign : {downhill, -downhill}) {
    // A first stride of the same order as a remaining gradient would feel only that.
    for (const double reach : {0x1p-26, 0x1p-10}) {
      if (probes_.walk(*direction, sign, reach, noise()) != Finding::kLower) continue;
      const double linear = dot(current().f, probes_.found.x) - dot(current().f, current().x);
      if (probes_.found.merit - current().merit < 2 * linear) return escape();
    }
  }
  return std::nullopt;
}

// Moves to the lower point that a probe has found.
Status Minimizer::escape() {
  if (history_.futile_escapes >= kFutileEscapes) {
    return explain_failure("the values go on falling where the gradient shows no way down");
  }
  move_to(probes_.found);
  History& history = history_;
  ++history.futile_escapes;
  history.record_value = current().merit;
  history.examine_below = history.record_gradient_norm = history.record_promise = kInfinity;
  history.idle_steps = 0;
  history.is_near = false;
  plan_next_task();
  refresh();
  return Status::kContinue;
}

// A variable whose answer is zero never settles relative to its own size, so zero itself is tried.
bool Minimizer::snap_to_zero() {
  Point& point = probes_.found;
  bool has_changed = false;
  for (Index j = 0; j < context_.problem.n; ++j) {
    const double x = current().x[j];
    const bool vanishes = x != 0 && std::abs(x) < 0x1p-26 * objective_.sizes().span(j) &&
                          context_.bounds.contains(j, 0);
    point.x[j] = vanishes ? 0 : x;
    has_changed = has_changed || vanishes;
  }
  if (!has_changed || !evaluate_trial(objective_, current(), point, 0, noise()).has_gradient ||
      !(projected_gradient_norm(point, context_.bounds) < 1e-3 * gradient_norm())) {
    return false;
  }
  move_to(point);
  history_.promise = 0;
  history_.is_near = true;
  plan_next_task();
  refresh();
  return true;
}

// Far enough down an endless valley, rounding hides any gradient. At a minimum, the slope that is
// left is small beside the mean slope of the way there. Nor did variables grow for a gain that the
// valley's walls dwarf by all of double precision: on the whole way, or late in a solve that
// stalled.
bool Minimizer::has_run_off() const {
  const Point& point = context_.progress.current;
  const bool is_late = history_.steps >= 2 * kFirstMilestone && history_.recoveries > 0;
  double remaining = 0;
  double walls = 0;
  double energy = 0;
  bool grew_late = false;
  for (Index j = 0; j < context_.problem.n; ++j) {
    const double size = std::abs(point.x[j]);
    const double first = std::abs(first_x_[j]);
    energy += stationarity_.energy(j);
    if (size <= 2 * first || context_.bounds.blocks(j, point.x[j], -point.f[j])) continue;
    remaining += std::abs(point.f[j]) * (size - 2 * first);
    walls += stationarity_.energy(j);
    grew_late = grew_late ||
                (is_late && first > 0 && size > 32 * first && size > 1.5 * std::abs(earlier_x_[j]));
  }
  const double resolution = 4 * kEpsilon / square(Stationarity::kSide);
  const double rounding = 16 * rounding_noise(point.merit, 1);
  if (grew_late && history_.earlier_value - point.merit + rounding < resolution * energy)
    return true;
  // Variables that are still next to nothing have not run anywhere.
  return walls > 1e-12 * energy && (remaining > 1e-2 * total_decrease() + rounding ||
                                    total_decrease() + rounding < resolution * walls);
}

Status Minimizer::report_no_minimum() {
  return context_.progress.give_up(
      Status::kStalled,
      "the objective appears to be unbounded below, or to have no minimum: "
      "it was still falling at f = %g, |x| = %g",
      current().merit, norm(current().x));
}

Minimizer::Ending Minimizer::blame_gradient() {
  double given = 0;
  double measured = 0;
  if (objective_.differences() != nullptr ||
      !probes_.contradicts_gradient(noise(), given, measured)) {
    return std::nullopt;
  }
  return context_.progress.give_up(
      Status::kStalled,
      "stalled at f = %g; the gradient disagrees with finite differences of "
      "the objective along a direction (given %g, expected %g)",
      current().merit, given, measured);
}

// A wrong gradient can lead on for ever in tiny steps, so a long solve that gains little is
// checked.
Minimizer::Ending Minimizer::audit() {
  if (!noise_.is_measured_here) measure_noise();
  const Ending ending = blame_gradient();
  task_ = Task::kAdvance;
  return ending;
}

Status Minimizer::explain_failure(const char* fallback) {
  if (const Ending ending = blame_gradient()) return *ending;
  Progress& progress = context_.progress;
  // A short way downhill, in the variables' own units.
  Point& point = probes_.found;
  for (Index j = 0; j < context_.problem.n; ++j) {
    const double x = current().x[j];
    const double stride = current().f[j] == 0 ? 0 : 0x1p-20 * objective_.sizes().size(j, x);
    point.x[j] = context_.bounds.clamp(j, x - std::copysign(stride, current().f[j]));
  }
  const double value = objective_.value(point.x);
  if (value == -kInfinity || has_grown(1e15)) {
    return report_no_minimum();
  }
  if (value == kInfinity || !objective_.gradient(point.x, value, point.f)) {
    return progress.give_up(Status::kEvaluationFailed,
                            "blocked at f = %g with |gradient| = %g: just downhill, %s; set bounds "
                            "if the domain ends there",
                            current().merit, gradient_norm(), context_.evaluator.fault().text());
  }
  return progress.give_up(Status::kStalled, "stalled at f = %g with |gradient| = %g; %s",
                          current().merit, gradient_norm(), fallback);
}

}  // namespace rootward
