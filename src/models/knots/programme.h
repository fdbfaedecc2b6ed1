#pragma once

#include "models/knots/data_functional.h"

namespace rootward::knots {

// Chooses `count` interior knots, the pins among them, from the candidates; empty if it cannot.
// A dynamic programme over (elements used, candidate), in O(count * candidates^2). Each state keeps
// only the one parabola in its value that promises most, so the result is good but not exact.
Points choose_by_programme(const DataFunctional& functional, const Points& candidates,
                           const Points& pins, Index count);

}  // namespace rootward::knots
