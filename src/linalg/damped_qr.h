#pragma once

#include "base/buffer.h"
#include "linalg/blas.h"

namespace rootward {

// For a tall matrix T and any damping: [sqrt(damping) I; T] = [*; Q] R, by Householder reflections.
// T is factored once; each damping then costs O(p^3) for p columns.
class DampedQr {
 public:
  explicit DampedQr(Index columns);

  // T and `square` (p by p) are overwritten, and must stay as they are while this is in use.
  void factor(Matrix tall, Matrix square);
  // The Frobenius norm of T.
  double matrix_norm() const { return matrix_norm_; }
  void damp(double damping);

  // R is the upper triangle.
  ConstMatrix triangle() const { return square_; }
  // out = Q' v. Overwrites v.
  void project(Vector v, Vector out);
  // out = Q w.
  void lift(ConstVector w, Vector out);

  // v = op(Q) v, for the square Q of T alone. Until `damp`, that R is the upper triangle of T.
  void apply_first(Op op, Vector v);

 private:
  void apply_second(Op op, Vector top, Vector bottom);

  Index block_;
  Matrix tall_;
  Matrix square_;
  double matrix_norm_ = 0;
  Buffer first_blocks_, second_blocks_, diagonal_, top_, work_;
};

}  // namespace rootward
