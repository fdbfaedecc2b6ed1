#include "linalg/damped_qr.h"

#include "linalg/lapacke_calls.h"
#include "linalg/space.h"

namespace rootward {

DampedQr::DampedQr(Index columns)
    : block_(std::clamp<Index>(columns, 1, 32)),
      first_blocks_(block_ * columns),
      second_blocks_(block_ * columns),
      diagonal_(columns),
      top_(columns),
      work_(block_ * columns) {}

void DampedQr::factor(Matrix tall, Matrix square) {
  tall_ = tall;
  square_ = square;
  succeeded(LAPACKE_dgeqrt_work(LAPACK_COL_MAJOR, narrow(tall.rows), narrow(tall.columns),
                                narrow(block_), tall.data, narrow(tall.stride),
                                first_blocks_.data(), narrow(block_), work_.data()));
  // Each damping overwrites T's triangle, so it is kept, transposed, below the diagonal of
  // `square`.
  for (Index j = 0; j < tall.columns; ++j) {
    for (Index i = 0; i < j; ++i) square(j, i) = tall(i, j);
    diagonal_[j] = tall(j, j);
    top_[j] = norm(tall.column(j).first(j + 1));
  }
  matrix_norm_ = norm(top_);
}

void DampedQr::damp(double damping) {
  const Index order = tall_.columns;
  for (Index j = 0; j < order; ++j) {
    for (Index i = 0; i < j; ++i) {
      tall_(i, j) = square_(j, i);
      square_(i, j) = 0;
    }
    tall_(j, j) = diagonal_[j];
    square_(j, j) = std::sqrt(damping);
  }
  succeeded(LAPACKE_dtpqrt_work(LAPACK_COL_MAJOR, narrow(order), narrow(order), narrow(order),
                                narrow(block_), square_.data, narrow(square_.stride), tall_.data,
                                narrow(tall_.stride), second_blocks_.data(), narrow(block_),
                                work_.data()));
}

void DampedQr::apply_first(Op op, Vector v) {
  succeeded(LAPACKE_dgemqrt_work(LAPACK_COL_MAJOR, 'L', letter(op), narrow(tall_.rows), 1,
                                 narrow(tall_.columns), narrow(block_), tall_.data,
                                 narrow(tall_.stride), first_blocks_.data(), narrow(block_),
                                 v.data(), narrow(tall_.rows), work_.data()));
}

void DampedQr::apply_second(Op op, Vector top, Vector bottom) {
  const lapack_int order = narrow(tall_.columns);
  succeeded(LAPACKE_dtpmqrt_work(LAPACK_COL_MAJOR, 'L', letter(op), order, 1, order, order,
                                 narrow(block_), tall_.data, narrow(tall_.stride),
                                 second_blocks_.data(), narrow(block_), top.data(), order,
                                 bottom.data(), order, work_.data()));
}

void DampedQr::project(Vector v, Vector out) {
  apply_first(Op::kTranspose, v);
  fill(out, 0);
  apply_second(Op::kTranspose, out, v);
}

void DampedQr::lift(ConstVector w, Vector out) {
  copy(w, top_);
  fill(out, 0);
  apply_second(Op::kPlain, top_, out);
  apply_first(Op::kPlain, out);
}

}  // namespace rootward
