#pragma once

#include "iteration/floor_search.h"

namespace rootward {

// Questions about the neighbourhood of the current point that values of the objective answer
// without its derivatives. Probes stay within the bounds, and change nothing but `found`.
class ValueProbes {
 public:
  ValueProbes(Context& context, CallbackObjective& objective);

  enum class Finding { kRises, kFlat, kLower, kKink };

  // After kLower: a point, with its gradient, that is lower by more than the noise.
  Point found;

  // The median of several values at the current point, or nothing if the known one repeats.
  std::optional<double> revise_value();
  // Whether this is more than the rounding of the value.
  bool is_noisy(double noise) const;
  // How much values differ for no reason but rounding or noise, around the value `centre`.
  double measure_noise(double centre);
  // Goes along a direction in growing strides until the objective changes. The first moves no
  // variable by more than the fraction `reach` of its size.
  Finding walk(ConstVector direction, double sign, double reach, double noise);
  // Whether the objective rises on both sides along a random direction, as a smooth minimum does.
  Finding look_around(double reach, double noise, std::uint64_t seed);
  // Moves the variables that the objective does not seem to depend on.
  Finding look_across_plateau(double noise);
  // Moves each variable by a part of its difference step, where noise has made that step long.
  Finding look_within_steps(double noise);
  // Seeks the floor of a valley too narrow for a random direction. Takes up to 12 gradients.
  Finding look_along_valley(double least_gain);
  // The same without a gradient.
  Finding look_along_floor(double noise);
  // Walks away from the bounds that the point lies on.
  Finding look_inwards(double reach, double noise);
  // Whether two differences along the gradient agree with each other, and not with the gradient.
  bool contradicts_gradient(double noise, double& given, double& measured);

 private:
  double rise_at(ConstVector direction, double stride);
  void draw_direction(std::uint64_t seed, double room);
  Finding descend(ConstVector direction, double stride, double rise);

  const Point& current_;
  const Bounds& bounds_;
  CallbackObjective& objective_;
  FloorSearch floor_;
  Buffer direction_, remainder_;
};

}  // namespace rootward
