#pragma once

#include "base/buffer.h"
#include "linalg/blas.h"
#include "linalg/diagonal.h"

namespace rootward {

// A P = Q R, by Householder reflections with column pivoting.
class PivotedQr {
 public:
  // Storage for A, which the caller fills with finite values.
  Matrix reserve(Index rows, Index columns);
  void factor() { factor(true); }
  // Factors diag(weights) A, of full column rank. With its rows sorted, each keeps its own relative
  // accuracy: Cox and Higham, "Stability of Householder QR factorization for weighted least squares
  // problems".
  void factor_weighted(const Diagonal& weights);

  // How many pivots stand clear of the rounding errors of A.
  Index rank() const;
  // The column of A that stands at this place in A P.
  Index column_at(Index place) const { return pivots_[place] - 1; }
  // With R = [R1 R2] cut after `rank` rows and columns: replaces R2 by R1^-1 R2, and returns that.
  Matrix eliminate(Index rank);
  // out = the first columns of Q.
  void copy_basis(Matrix out);

  // out = the first entries of Q' v.
  void project(ConstVector v, Vector out);
  // The x that has zeros beyond the first length(c) places, and with which R P' x starts as c.
  // Overwrites c.
  void back_substitute(Vector c, Vector x) const;
  // The x of least norm with A' x = c, for full column rank.
  void solve_transposed(ConstVector c, Vector x);

 private:
  void factor(bool pivots);
  void apply_reflections(Op op);

  Matrix matrix_;
  double norm_ = 0;
  Buffer storage_, reflections_, work_, long_vector_;
  Array<std::int32_t> pivots_;
  Array<Index> row_order_;
};

}  // namespace rootward
