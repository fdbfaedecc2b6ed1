#pragma once

#include "iteration/method.h"
#include "problem/callback_objective.h"

namespace rootward {

// The 2-norm of the gradient, without the entries that push against a bound.
double projected_gradient_norm(const Point& point, const Bounds& bounds);

// Asks whether the gradient at the current point is zero for all that rounding can tell: whether
// each entry changes by more than its own size within a tiny box around x. The box is measured by
// its energy, the sum of |dx_j dg_j|, so the answer depends on no unit and on no value of f.
class Stationarity {
 public:
  Stationarity(Context& context, CallbackObjective& objective);

  // The strict box has sides of this fraction of |x_j|.
  static constexpr double kSide = 0x1p-46;

  struct Measure {
    bool holds = false;
    double energy = 0;     // Of the strict box.
    double shortfall = 1;  // About how many times too large the gradient is.
  };

  // For a method that could go on, and whose next step promises the decrease `promise`.
  Measure strict(double promise, double noise);
  // For a method that cannot: the box may grow to what the noise of f or of the gradient hides.
  Measure lenient(double noise);
  // One variable's share of the last measure's energy.
  double energy(Index j) const { return energies_[j]; }

 private:
  Measure search_box(double growth, double allowance);
  bool probe(std::uint64_t seed);
  Measure read_differences(double side, bool is_lenient);
  double excess(Index j) const;

  const Point& current_;
  const Bounds& bounds_;
  CallbackObjective& objective_;
  Buffer sides_, changes_, unsettled_, energies_, first_corner_;
  Point probe_;
};

}  // namespace rootward
