#pragma once

#include "iteration/method.h"

namespace rootward {

// Bounds on the m-th and the first singular value of J at the context's current point.
struct JacobianRange {
  double least = 0;
  double greatest = 0;
};

// Allows for rounding and, where the problem has no derivative, for the error of differences, which
// `lipschitz` bounds. Needs m <= n. Throws EVALUATION_FAILED if J has no value.
JacobianRange bound_jacobian(Context& context, double lipschitz);

}  // namespace rootward
