#pragma once

#include "base/views.h"

namespace rootward {

// The largest modulus of an eigenvalue of M^-1 N, for finite square matrices, which it destroys.
// Infinite if M is singular. Allocates.
double spectral_radius_of_quotient(Matrix m, Matrix n);

}  // namespace rootward
