#pragma once

#include "models/knots/functional.h"

namespace rootward::knots {

// Both ends of `mesh` and `count` knots between them, the pins included, that share a mass equally.
// `cumulative` is the mass to the left of each point of the mesh, and must increase.
void spread_knots(const Points& mesh, const Points& cumulative, const Points& pins, Index count,
                  Points& knots);

// Places knots so that each element has the same error, which is optimal as their number grows.
class Equidistribution {
 public:
  // An element's error energy falls as its width to the power `order`: 3, or 5 for a fit.
  Equidistribution(Functional& functional, int order) : functional_(functional), order_(order) {}

  // `result` becomes an evaluated spline with `count` knots. `guide` may have any number.
  void place(const Spline& guide, const Points& pins, Index count, Spline& result);

 private:
  void resample(const Spline& guide, const Points& pins, Index count, Spline& result);
  void settle(const Points& pins, Spline& best);

  Functional& functional_;
  int order_;
  Points cumulative_;
  Spline pilot_;
};

}  // namespace rootward::knots
