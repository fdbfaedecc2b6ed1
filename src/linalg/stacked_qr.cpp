#include "linalg/stacked_qr.h"

namespace rootward {

StackedQr::StackedQr(const Space& rows, Index rank, Index ranks, Index columns)
    : rows_(rows),
      columns_(columns),
      first_(rank * columns),
      own_(columns),
      stack_(ranks * columns * columns),
      stacked_(ranks * columns) {}

Matrix StackedQr::factor(Matrix own, Matrix scratch) {
  for (Index j = 0; j < columns_; ++j) fill(own.column(j).subspan(rows_.size()), 0);
  own_.factor(own, scratch);
  const Matrix stack{stack_.data(), length(stacked_), columns_};
  fill(stack_, 0);
  for (Index j = 0; j < columns_; ++j)
    copy(own.column(j).first(j + 1), stack.column(j).subspan(first_));
  rows_.reduce(stack_, Reduction::kSum);
  return stack;
}

Vector StackedQr::project(Vector v) {
  fill(v.subspan(rows_.size()), 0);
  own_.apply_first(Op::kTranspose, v);
  fill(stacked_, 0);
  copy(v.first(columns_), stacked_vector().subspan(first_));
  rows_.reduce(stacked_, Reduction::kSum);
  return stacked_;
}

void StackedQr::lift(Vector out) {
  fill(out, 0);
  copy(stacked_vector().subspan(first_, columns_), out);
  own_.apply_first(Op::kPlain, out);
}

}  // namespace rootward
