#include "problem/gradient_differences.h"

namespace rootward {
namespace {

constexpr int kAttempts = 8;

}  // namespace

GradientDifferences::GradientDifferences(Index n, Evaluator& evaluator, const Bounds& bounds,
                                         const VariableSizes& sizes)
    : evaluator_(evaluator),
      bounds_(bounds),
      sizes_(sizes),
      point_(n),
      central_steps_(n),
      forward_steps_(n),
      sections_(n) {}

void GradientDifferences::start() {
  is_central = true;
  measured_noise = 0;
  fill(central_steps_, 0);
  fill(forward_steps_, 0);
}

bool GradientDifferences::evaluate(ConstVector x, double value, Vector gradient) {
  if (std::isnan(value)) value = evaluator_.objective(x);
  if (!std::isfinite(value)) return false;
  ++evaluator_.counts.gradients;
  copy(x, point_);
  for (Index j = 0; j < length(x); ++j) {
    if (bounds_.is_fixed(j)) {
      sections_[j] = {};
      gradient[j] = 0;
    } else if (is_central) {
      if (!central(j, value, sections_[j])) return false;
      gradient[j] = sections_[j].slope;
    } else if (!forward(j, value, gradient[j])) {
      return false;
    }
  }
  return true;
}

void GradientDifferences::keep_steps() {
  if (!is_central) return;
  for (Index j = 0; j < length(point_); ++j) {
    const Section& section = sections_[j];
    central_steps_[j] = section.step;
    forward_steps_[j] = section.shows_curvature()
                            ? 2 * std::sqrt(section.noise / std::abs(section.curvature))
                            : section.step / 64;
  }
}

// Replaces the offset by what is representable and within the bounds.
double GradientDifferences::value_along(Index j, double& offset) {
  const double origin = point_[j];
  point_[j] = bounds_.clamp(j, origin + offset);
  offset = point_[j] - origin;
  const double value = evaluator_.objective(point_);
  point_[j] = origin;
  return value;
}

bool GradientDifferences::forward(Index j, double value, double& slope) {
  const double x = point_[j];
  double step =
      bounds_.step_inside(j, x, std::max(0x1p-26 * sizes_.own_size(j, x), forward_steps_[j]));
  slope = (value_along(j, step) - value) / step;
  if (std::isfinite(slope)) return true;
  Section section;
  const bool has_value = central(j, value, section);
  slope = section.slope;
  return has_value;
}

// The parabola through x and two neighbours: on both sides if it can, and otherwise on one.
bool GradientDifferences::sample(Index j, double value, double step, Section& section) {
  const double x = point_[j];
  double first = step;
  double second = -step;
  if (!bounds_.contains(j, x + step) || !bounds_.contains(j, x - step)) {
    second = bounds_.step_inside(j, x, 2 * step);
    first = second / 2;
  }
  double first_rise = value_along(j, first) - value;
  double second_rise = value_along(j, second) - value;
  if (first * second < 0 && std::isfinite(first_rise) != std::isfinite(second_rise)) {
    if (!std::isfinite(first_rise)) {
      first = second;
      first_rise = second_rise;
    }
    second = first / 2;
    second_rise = value_along(j, second) - value;
  }
  // A box that is one rounding wide has no room for a third point.
  const bool is_line = first == 0 || first == second;
  const double half_curvature =
      is_line ? 0 : (first_rise / first - second_rise / second) / (first - second);
  const double slope = second_rise / second - half_curvature * second;
  if (!std::isfinite(slope)) return false;
  const double peak = std::abs(value) + std::max(std::abs(first_rise), std::abs(second_rise));
  section = {slope, 2 * half_curvature, std::abs(is_line ? second : first),
             std::max(kEpsilon * peak, measured_noise) * (first * second < 0 ? 1 : 4),
             std::min(first_rise, second_rise) == 0};
  return true;
}

// Balances rounding against a third derivative of about the curvature over the variable's size.
double GradientDifferences::better_step(Index j, const Section& section) const {
  const double size = sizes_.size(j, point_[j]);
  if (section.shows_curvature()) {
    const double blur = section.noise / std::abs(section.curvature);
    return std::max({std::cbrt(3 * blur * size), std::sqrt(1e3 * blur),
                     0x1p-33 * sizes_.own_size(j, point_[j])});
  }
  const double rise = std::abs(section.slope) * section.step;
  if (rise > 1e8 * section.noise) return section.step;
  return rise > 1e3 * section.noise && section.step > size / 64
             ? section.step
             : (rise > 0 ? 32 : 1e3) * section.step;
}

bool GradientDifferences::central(Index j, double value, Section& section) {
  const double size = sizes_.own_size(j, point_[j]);
  double step =
      central_steps_[j] > 0 ? std::max(central_steps_[j], 0x1p-33 * size) : 0x1p-17 * size;
  double too_short = 0;
  double too_long = kInfinity;
  bool has_value = false;
  bool was_flat = false;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    double next = std::max(step / 256, 4 * kEpsilon * size);
    if (sample(j, value, step, section)) {
      has_value = true;
      if (was_flat && section.has_flat_side) section.slope = section.curvature = 0;
      was_flat = section.slope == 0 && section.curvature == 0;
      next = better_step(j, section);
      const bool is_cramped = section.step < 0.9 * step && next > section.step;
      if (is_cramped || (next <= 4 * section.step && 8 * next >= section.step)) break;
    }
    (next > step ? too_short : too_long) = step;
    if (too_long < 4 * too_short) break;
    step = next > too_short && next < too_long ? next : std::sqrt(too_short) * std::sqrt(too_long);
  }
  if (was_flat) section.step = 0;
  return has_value;
}

}  // namespace rootward
