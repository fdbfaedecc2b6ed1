#pragma once

#include "linalg/blas.h"

// Products with a large matrix are bound by memory. Each of these reads the matrix once.
namespace rootward {

// out = A W^2 A' v, for the diagonal W of `weights`. Empty weights are ones.
void multiply_by_gram(ConstMatrix a, ConstVector weights, ConstVector v, Vector out);

// product = op(A) v and terms = |op(A)| |v|.
void multiply_with_terms(ConstMatrix a, Op op, ConstVector v, Vector product, Vector terms);

// The sums of squares of the rows of op(A). They may overflow or underflow.
void sum_row_squares(ConstMatrix a, Op op, Vector out);

}  // namespace rootward
