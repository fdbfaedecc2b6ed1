#pragma once

#include "models/knots/functional.h"

namespace rootward::knots {

// Newton's method on the knots, with the values always optimal. Its Hessian is the Schur complement
// of a matrix that is tridiagonal in 2 by 2 blocks (value, knot), so a step costs O(n).
class Newton {
 public:
  // A step gives up after `attempts` evaluations.
  Newton(Functional& functional, const Points& pins, int attempts)
      : functional_(functional), pins_(pins), attempts_(attempts) {}

  // Improves an evaluated spline, or returns false if no step can gain `tolerance` of its error.
  // Changes its arguments only after the last evaluation.
  bool step(Spline& spline, double& damping, double tolerance);
  void minimise(Spline& spline, int steps, double tolerance, double damping = 1);
  // Whether the spline is a local minimum, to this tolerance.
  bool is_minimum(const Spline& spline, double tolerance);

 private:
  // One node after elimination: (value, knot) = offset - gain * (value, knot) of the next node.
  struct Eliminated {
    std::array<double, 2> offset;
    std::array<std::array<double, 2>, 2> gain;
  };
  struct Direction {
    double decrease;  // Minus the slope of J along it.
    double damped;    // What the damping adds to its curvature.
    double longest;   // The step length, up to 1, that shrinks no element by more than 80%.
  };

  void find_free_knots(const Spline& spline);
  bool eliminate(const Spline& spline, double charge);
  Direction substitute(const Spline& spline, double charge);

  Functional& functional_;
  const Points& pins_;
  int attempts_;
  std::vector<char> is_free_;
  std::vector<Eliminated> eliminated_;
  Points moves_;
  Spline trial_;
};

}  // namespace rootward::knots
