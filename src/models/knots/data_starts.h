#pragma once

#include "models/knots/data_functional.h"

// Two ways to choose `count` interior knots from many candidates, the pins among them.
namespace rootward::knots {

// The union of two increasing lists, less any knot that crowds another. Pins always stay.
Points merged(const Points& knots, const Points& others, const Points& pins);

// Removes the cheapest knots of an evaluated spline, a share at a time.
void thin(Functional& functional, const Points& pins, Index count, Spline& spline);

// A dynamic programme over (elements used, candidate), in O(count * candidates^2). Each state keeps
// only the parabola in its value that has the lowest minimum, so the result is good but not exact.
Points choose_by_programme(const DataFunctional& functional, const Points& candidates,
                           const Points& pins, Index count);

}  // namespace rootward::knots
