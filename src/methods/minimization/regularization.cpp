#include "methods/minimization/regularization.h"

#include "iteration/acceptance.h"
#include "linalg/simd.h"

namespace rootward {

ModelStep Regularization::propose(QuadraticModel& model, const Point& from, ConstVector scale,
                                  Effort effort, Vector step) const {
  if (order == 2) return model.cubic_step(weight, effort, step);
  if (order == 3) return model.quartic_step(weight, effort, step);
  rootward::scale(-1 / weight, from.f, step);
  if (!scale.empty()) multiply_entries(scale, step, step);
  const double step_length = norm(step);
  if (!scale.empty()) multiply_entries(scale, step, step);
  return {weight * step_length * step_length, step_length};
}

// The weight moves towards the one under which the model would have been exact at the trial point.
// Fixed factors would take long to find a weight in unknown units.
void Regularization::adapt(const ModelStep& step, const Trial& trial, double slope) {
  const auto degree = static_cast<double>(order);
  const double power = std::pow(step.length, degree + 1);
  const double exact = (degree + 1) * (step.decrease - trial.decrease) / power;
  const double ratio = gain_ratio(trial.decrease, step.decrease);
  if (ratio >= kAcceptable) {
    const double most = ratio >= kVerySuccessful ? weight / 2 : 0.85 * weight;
    weight = order == 1 ? std::max(exact, weight / 8)
                        : (exact > weight / 16 ? std::min(exact, most) : weight / 16);
  } else {
    // Under this weight the regularising term alone would stop a step at the rejected length.
    const double binding = std::max(-slope, step.decrease) / power;
    const double most = binding * std::pow(trial.decrease == -kInfinity ? 3 : 6, degree);
    weight = std::max(2 * weight, exact < most ? exact : most);
  }
  weight = std::clamp(weight, 1e-300, 1e300);
}

std::optional<Trial> try_step(Objective& objective, const Point& from, ConstVector step,
                              double promise, double noise, Point& trial) {
  const double moved = sum_over(length(step), [=, x = from.x.data(), to = trial.x.data()](Index j) {
    to[j] = x[j] + step[j];
    return std::abs(to[j] - x[j]);
  });
  if (moved == 0 || !(promise > 0)) return std::nullopt;
  return evaluate_trial(objective, from, trial, Regularization::kAcceptable * promise, noise);
}

bool is_acceptable(const Trial& trial, double promise) {
  return trial.has_gradient && gain_ratio(trial.decrease, promise) >= Regularization::kAcceptable;
}

}  // namespace rootward
