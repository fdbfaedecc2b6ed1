#pragma once

#include "base/views.h"

namespace rootward {

// The actual decrease over the predicted one. Never NaN: a trial without a value, or a model that
// predicts no decrease, gives minus infinity. Decreases below `rounding` count as agreement.
inline double gain_ratio(double actual, double predicted, double rounding = 0) {
  const double ratio = (actual + rounding) / (predicted + rounding);
  return predicted + rounding > 0 && !std::isnan(ratio) ? ratio : -kInfinity;
}

// Above this ratio the model is trusted further.
inline constexpr double kVerySuccessful = 0.75;

// The trust radius after a step of `step_length` with this ratio.
inline double next_radius(double radius, double ratio, double step_length, bool is_accepted) {
  // Rounding can keep a step from shrinking with the radius, which must shrink all the same.
  if (!is_accepted) return std::min(step_length / 4, radius / 2);
  if (ratio < 0.25) return step_length / 2;
  return ratio > kVerySuccessful ? std::max(radius, 2 * step_length) : radius;
}

}  // namespace rootward
