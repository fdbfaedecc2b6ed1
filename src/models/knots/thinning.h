#pragma once

#include "models/knots/functional.h"

namespace rootward::knots {

// The union of two increasing lists, less any knot that crowds another. Pins always stay.
Points merged(const Points& knots, const Points& others, const Points& pins);

// Removes the cheapest knots of an evaluated spline, a share at a time, until `count` are left.
void thin(Functional& functional, const Points& pins, Index count, Spline& spline);

}  // namespace rootward::knots
