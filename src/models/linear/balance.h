#pragma once

#include "models/linear/coefficients.h"

namespace rootward {

// Scales A so that its rank shows. Unless A is even already, the outcome is the same for any units
// of its rows and columns, which equilibration does not achieve on a sparse pattern.
void balance(Coefficients& a);

}  // namespace rootward
