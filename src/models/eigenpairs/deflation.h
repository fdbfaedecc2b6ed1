#pragma once

#include "base/views.h"

namespace rootward {

// As many eigenpairs of a symmetric matrix as there are values, ascending, with orthonormal
// vectors. The seed decides which. Throws STALLED if one cannot be found.
void find_eigenpairs(ConstMatrix a, std::uint64_t seed, Vector values, Matrix vectors);

}  // namespace rootward
