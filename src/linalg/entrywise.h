#pragma once

#include "linalg/blas.h"
#include "linalg/diagonal.h"

// Single passes over a dense matrix, for which BLAS has no call.
namespace rootward {

// out = |op(A)| |v|. A NaN or an infinity in A reaches out.
void multiply_magnitudes(ConstMatrix a, Op op, ConstVector v, Vector out);

// out_i = max_j |op(A)_ij| weights_j.
void weighted_row_peaks(ConstMatrix a, Op op, ConstVector weights, Vector out);

// out = A', for an A of few rows that fits in cache.
void transpose(ConstMatrix a, Matrix out);

// Sets the other triangle of a square matrix to the transpose of this one, with rows and columns
// times `scales`. The diagonal is scaled in place.
void mirror_triangle(Matrix a, Triangle from, ConstVector scales);

// A matrix between two diagonal scalings.
struct ScaledMatrix {
  ConstMatrix matrix;
  const Diagonal& rows;
  const Diagonal& columns;

  // Copies the block of the shape of `out` that starts at (row, column).
  void copy_block(Index row, Index column, Matrix out) const;
  void copy_block(Index row, Index column, MatrixView<float> out) const;
  void copy_transposed(Matrix out) const;
};

}  // namespace rootward
