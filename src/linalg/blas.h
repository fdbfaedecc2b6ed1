#pragma once

#include "base/views.h"

// Matrix products and triangular solves, column-major. Small ones run inline: a BLAS call takes a
// lock and costs more than they do. Empty matrices are fine.
namespace rootward {

enum class Op { kPlain, kTranspose };
enum class Triangle { kLower, kUpper };

inline Op flipped(Op op) { return op == Op::kPlain ? Op::kTranspose : Op::kPlain; }

// y = alpha op(A) x + beta y. y is not read when beta is 0.
void multiply(ConstMatrix a, Op op, ConstVector x, Vector y, double alpha = 1, double beta = 0);

// C = alpha op(A) op(B) + beta C.
void multiply(ConstMatrix a, Op op_a, ConstMatrix b, Op op_b, Matrix c, double alpha = 1,
              double beta = 0);

// One triangle of C = op(A) op(A)' + beta C.
void gram_update(ConstMatrix a, Op op, Triangle triangle, Matrix c, double beta);
void gram_update(MatrixView<const float> a, Op op, Triangle triangle, MatrixView<float> c,
                 float beta);

// y = A x, for a symmetric A given by one triangle.
void multiply_symmetric(ConstMatrix a, Triangle triangle, ConstVector x, Vector y);

// x = op(T)^-1 x, for one triangle T of a square matrix.
void solve_triangular(ConstMatrix t, Triangle triangle, Op op, Vector x);

}  // namespace rootward
