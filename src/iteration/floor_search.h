#pragma once

#include "iteration/method.h"
#include "problem/callback_objective.h"

namespace rootward {

// Differences along the axes see only the walls of a valley, whose gentle floor noise may hide.
// This follows the floor by values alone, along conjugate directions that are each as long as the
// noise demands (Powell, "An efficient method for finding the minimum of a function of several
// variables without calculating derivatives").
class FloorSearch {
 public:
  FloorSearch(Context& context, CallbackObjective& objective);

  // Sets `way` from the current point to the lowest one found, and returns the rise there: 0 with a
  // given gradient or more than kMostUnknowns. Takes about 10 n^2 values, all within the bounds.
  double search(double noise, Vector way);

 private:
  static constexpr Index kMostUnknowns = 24;

  struct Place {
    std::array<double, kMostUnknowns> x{};
    double value = 0;
  };

  Vector direction(Index k) { return Vector(directions_).subspan(k * n_, n_); }
  Place shifted(const Place& from, Index k, double stride);
  void slide(Place& place, Index k);
  void fit_direction(Place& lowest, Index k, double noise);

  const Point& current_;
  const Bounds& bounds_;
  CallbackObjective& objective_;
  Index n_;
  Buffer directions_;
};

}  // namespace rootward
