#pragma once

#include "linalg/damped_qr.h"
#include "linalg/space.h"

namespace rootward {

// For a tall matrix whose rows are split across ranks: T = Q S, where Q has orthonormal columns and
// S, which every rank holds, is the stack of the triangles from each rank's own QR. This is the
// TSQR of Demmel, Grigori, Hoemmen and Langou, in one level. A rank pads its rows, and its vectors,
// with zeros until there are as many as columns.
class StackedQr {
 public:
  StackedQr(const Space& rows, Index rank, Index ranks, Index columns);

  // Whether a rank can afford the stack, which grows with the number of ranks.
  static bool fits(Index ranks, Index columns) {
    return static_cast<double>(ranks) * square(static_cast<double>(columns)) <= 0x1p25;
  }

  // Returns S. `own` is overwritten, and must stay as it is while this is in use.
  Matrix factor(Matrix own, Matrix scratch);
  // Returns Q' v, in stacked_vector(). Overwrites v.
  Vector project(Vector v);
  // out = Q stacked_vector().
  void lift(Vector out);
  Vector stacked_vector() { return stacked_; }

 private:
  const Space& rows_;
  Index columns_;
  Index first_;  // This rank's first row in the stack.
  DampedQr own_;
  Buffer stack_, stacked_;
};

}  // namespace rootward
