#pragma once

#include "iteration/progress.h"
#include "problem/objective.h"

namespace rootward {

// What a trial point of a minimisation gave, for the step s that leads to it.
struct Trial {
  double decrease = -kInfinity;  // Minus infinity if the point has no value.
  bool has_gradient = false;
  bool is_below_noise = false;  // The values could not tell, so the gradients gave the decrease.
  double first_slope = kNaN;    // g.s at each end, if there is a gradient.
  double last_slope = kNaN;

  // Whether the slope is about as steep as before, so that a longer step would gain more.
  bool is_short() const { return last_slope < 0.9 * first_slope; }
};

// Evaluates the objective at trial.x, and its gradient unless the decrease is plainly below
// `needed`. A change within `noise` is measured by the trapezoid rule on the gradients instead, so
// that neither a constant added to the objective nor its rounding limits the answer.
Trial evaluate_trial(Objective& objective, const Point& from, Point& trial, double needed,
                     double noise);

// One rounding error, or a few, of an objective of n variables.
inline double rounding_noise(double value, Index n) {
  return kEpsilon * std::abs(value) * (8 + std::sqrt(static_cast<double>(n)));
}

}  // namespace rootward
