#pragma once

#include "iteration/method.h"
#include "models/collocation/shallow_network.h"

// The functions at which a solve of a differential equation can begin.
namespace rootward::collocation {

// The x to start from, on a hidden layer that covers the domain: the guess; or else a constant, if
// the equation has a value there; or else the harmonic start.
Values first_network(Context& context);

// A narrow network that meets the boundary conditions and has no Laplacian, roughly.
ShallowNetwork harmonic_start(Context& context, const ShallowNetwork& constant);

}  // namespace rootward::collocation
