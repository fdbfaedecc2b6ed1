#pragma once

#include <optional>

#include "iteration/trial.h"
#include "local_model/quadratic_model.h"

namespace rootward {

// The adaptive regularisation of Birgin, Gardenghi, Martinez, Santos and Toint: a step minimises
// the Taylor polynomial of this order plus weight |s|^(order + 1) / (order + 1).
struct Regularization {
  // The least ratio of actual to predicted decrease that is accepted.
  static constexpr double kAcceptable = 0.1;

  Index order = 2;
  double weight = kNaN;

  // The weight under which a step on a flat objective would have this length.
  void aim_at(double step_length, double gradient_norm) {
    weight = gradient_norm / std::pow(step_length, static_cast<double>(order));
  }
  // The model must stand at `from`, with this scale; order 1 does not use it.
  ModelStep propose(QuadraticModel& model, const Point& from, ConstVector scale, Effort effort,
                    Vector step) const;
  // Adapts the weight to the outcome of a step.
  void adapt(const ModelStep& step, const Trial& trial, double slope);
};

// Evaluates from.x + step, which promised this decrease. No value if rounding swallows the step.
std::optional<Trial> try_step(Objective& objective, const Point& from, ConstVector step,
                              double promise, double noise, Point& trial);
bool is_acceptable(const Trial& trial, double promise);

}  // namespace rootward
