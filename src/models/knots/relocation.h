#pragma once

#include "models/knots/spline.h"

// Moves that no local step can make: a knot leaves one feature for another.
namespace rootward::knots {

// By how much J would rise without each knot, the values being optimal again. Infinite for the two
// ends and the pins.
Points removal_costs(const Spline& spline, const Points& pins);

struct Relocation {
  Index knot;
  double target;
  double promise;  // The gain at the target, less the cost of the removal.
};

// Each of the `breadth` cheapest knots to each of the `breadth` neediest elements, the most
// promising first. Neighbours that bend the same way count as one, since Newton's method can
// already pass a knot along them.
std::vector<Relocation> propose_relocations(const Spline& spline, const Points& pins,
                                            Index breadth);

// The knots after a relocation.
void relocate(const Spline& spline, const Relocation& move, Points& knots);

}  // namespace rootward::knots
