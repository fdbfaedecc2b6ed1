#pragma once

#include "linalg/entrywise.h"
#include "linalg/krylov.h"

namespace rootward {

// Rough solves with a square matrix whose singular values lie close together, wherever its
// eigenvalues are: conjugate gradients on S S', for a float32 copy S. An iteration reads S once.
class FloatCg {
 public:
  // `storage` has room for the matrix.
  FloatCg(Index order, Vector storage);

  void load(const ScaledMatrix& matrix) { matrix.copy_block(0, 0, matrix_); }
  // x = op(S)^-1 b, to the goal's tolerance; false if that is out of reach.
  bool solve(Op op, ConstVector b, Vector x, const KrylovGoal& goal);

 private:
  MatrixView<float> matrix_;
  Array<float> search_, image_, projection_, residual_;
};

}  // namespace rootward
