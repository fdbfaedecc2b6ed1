#pragma once

#include "models/table.h"
#include "problem/problem.h"

namespace rootward {

// F_i(x) = x' A_i x / 2 + b_i' x + c_i: equation (5) of Vater and Borzi. `a` holds the m matrices
// one after another, of which only the symmetric parts matter; b_i is row i of `b`.
Problem make_quadratic_problem(const double* a, const Table& b, ConstVector c);

// Their equation (8): the root of the sum of |A_i|^2. Throws unless the problem is quadratic.
double quadratic_lipschitz(const Problem& problem);

}  // namespace rootward
