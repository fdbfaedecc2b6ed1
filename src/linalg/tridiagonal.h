#pragma once

#include "base/views.h"

namespace rootward {

// x = A^-1 x by elimination with pivoting, which destroys A. The first n - 1 entries of `below`
// and `above` are read. False if a pivot is exactly zero.
bool solve_tridiagonal(Vector below, Vector diagonal, Vector above, Vector x);

}  // namespace rootward
