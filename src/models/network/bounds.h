#pragma once

#include "models/activation.h"
#include "models/table.h"

namespace rootward {

struct WidthBound {
  double width;  // Infinite where the argument gives none.
  double probability;
};

// Vater and Borzi's Corollary 3: from this even width on, the shallow model's random start has
// gamma |F| / sigma^2 <= `proximity` with at least this probability. Inputs must have unit norm.
WidthBound sufficient_width(const Activation& activation, const Table& inputs, double delta,
                            double proximity);

}  // namespace rootward
