#include "local_model/quadratic_model.h"

namespace rootward {

QuadraticModel::QuadraticModel(Objective& objective, Index n)
    : objective_(objective),
      n_(n),
      residual_(n),
      direction_(n),
      product_(n),
      unscaled_(n),
      model_gradient_(n),
      previous_gradient_(n),
      third_(n) {}

void QuadraticModel::rescale(ConstVector v, Vector out) const {
  if (!scale_.empty()) {
    multiply_entries(scale_, v, out);
  } else if (v.data() != out.data()) {
    copy(v, out);
  }
}

void QuadraticModel::apply_action(bool (Objective::*action)(const Site&, ConstVector, Vector),
                                  ConstVector v, Vector product) {
  if (!scale_.empty()) {
    rescale(v, unscaled_);
    v = unscaled_;
  }
  if (!(objective_.*action)(site_, v, product)) fill(product, 0);
  rescale(product, product);
}

// Preconditioned Polak-Ribiere conjugate gradients. Along a line the model is a quartic, whose
// coefficients cost one Hessian product and one third derivative.
ModelStep QuadraticModel::quartic_step(double weight, Effort effort, Vector step) {
  rescale(site_.gradient, residual_);  // g + H s.
  copy(residual_, model_gradient_);
  fill(step, 0);
  fill(direction_, 0);
  fill(previous_gradient_, 0);
  const double target = effort.tolerance * norm(residual_);
  double previous_energy = kInfinity;
  double decrease = 0;
  double ss = 0;
  for (Index iteration = 0; iteration < effort.iterations; ++iteration) {
    copy(model_gradient_, product_);
    precondition(product_);
    const double energy = dot(product_, model_gradient_);
    const double beta = (energy - dot(product_, previous_gradient_)) / previous_energy;
    scale(std::max(beta, 0.0), direction_, direction_);
    add_scaled(-1, product_, direction_);
    previous_energy = energy;
    const double d_length = norm(direction_);
    const double slope = dot(direction_, model_gradient_) / d_length;
    if (!(slope < 0)) break;

    // The line's parameter is a distance, which keeps its powers in range.
    const Vector unit = previous_gradient_;
    scale(1 / d_length, direction_, unit);
    apply(unit, product_);
    apply_action(&Objective::third_derivative, unit, third_);
    const double sd = dot(step, unit);
    const double second = dot(unit, product_) + dot(step, third_) + weight * (2 * sd * sd + ss);
    const double third = dot(unit, third_) / 2 + 3 * weight * sd;
    const double guess = std::min({-slope / std::abs(second), std::sqrt(-slope / std::abs(third)),
                                   std::cbrt(-slope / weight)});
    const double t = first_minimum(
        guess, [&](double at) { return slope + at * (second + at * (third + at * weight)); });
    const double gain = -t * (slope + t * (second / 2 + t * (third / 3 + t * weight / 4)));
    if (!(gain > 0 && gain < kInfinity)) break;
    decrease += gain;
    add_scaled(t, unit, step);
    add_scaled(t, product_, residual_);
    ss = dot(step, step);
    if (iteration + 1 == effort.iterations) break;

    previous_gradient_.swap(model_gradient_);
    apply_action(&Objective::third_derivative, step, third_);
    for (Index j = 0; j < n_; ++j) {
      model_gradient_[j] = residual_[j] + third_[j] / 2 + weight * ss * step[j];
    }
    if (!(norm(model_gradient_) > target)) break;
  }
  rescale(step, step);
  return {decrease + weight * ss * ss / 4, std::sqrt(ss)};
}

}  // namespace rootward
