#pragma once

#include "iteration/method.h"

namespace rootward {

// The local convergence test of Herrera, Cai, Doktorova and Falgout. With D the diagonal blocks of
// the Hessian H at x, L the blocks below them and t the step size, one block step has the Jacobian
// I - t (D + t L)^-1 H. Returns its spectral radius.
double block_spectral_radius(Context& context, ConstVector x);

}  // namespace rootward
