#include "linalg/pivoted_qr.h"

#include <numeric>

#include "linalg/lapacke_calls.h"
#include "linalg/space.h"

namespace rootward {

Matrix PivotedQr::reserve(Index rows, Index columns) {
  constexpr Index kBlock = 32;
  const Index work = 2 * columns + (columns + 1) * kBlock;
  require_lapack_size(work, "a QR factorisation");
  require_memory(2 * static_cast<double>(rows) * static_cast<double>(columns), "a QR factorisation",
                 "give the matrix as an operator");
  storage_.resize(rows * columns);
  reflections_.resize(std::min(rows, columns));
  work_.resize(work);
  long_vector_.resize(rows);
  pivots_.resize(columns);
  row_order_.resize(rows);
  std::iota(row_order_.begin(), row_order_.end(), 0);
  return matrix_ = {storage_.data(), rows, columns};
}

void PivotedQr::factor(bool pivots) {
  norm_ = 0;
  for (Index j = 0; j < matrix_.columns; ++j) norm_ = std::hypot(norm_, norm(matrix_.column(j)));
  // A column that is marked stays in its place.
  std::ranges::fill(pivots_, pivots ? 0 : 1);
  succeeded(LAPACKE_dgeqp3_work(LAPACK_COL_MAJOR, narrow(matrix_.rows), narrow(matrix_.columns),
                                matrix_.data, narrow(matrix_.stride), pivots_.data(),
                                reflections_.data(), work_.data(), narrow(length(work_))));
}

void PivotedQr::factor_weighted(const Diagonal& weights) {
  std::ranges::sort(row_order_, {}, [&](Index i) { return std::pair{-weights[i], i}; });
  for (Index j = 0; j < matrix_.columns; ++j) {
    weights.apply(matrix_.column(j), long_vector_);
    for (Index i = 0; i < matrix_.rows; ++i) matrix_(i, j) = long_vector_[row_order_[i]];
  }
  factor(!weights.is_uniform());
}

Index PivotedQr::rank() const {
  Index rank = 0;
  while (rank < length(reflections_) && std::abs(matrix_(rank, rank)) > 8 * kEpsilon * norm_)
    ++rank;
  return rank;
}

Matrix PivotedQr::eliminate(Index rank) {
  const Matrix rest = matrix_.block(0, rank, rank, matrix_.columns - rank);
  succeeded(LAPACKE_dtrtrs_work(LAPACK_COL_MAJOR, 'U', 'N', 'N', narrow(rank), narrow(rest.columns),
                                matrix_.data, narrow(matrix_.stride), rest.data,
                                narrow(rest.stride)));
  return rest;
}

void PivotedQr::copy_basis(Matrix out) {
  for (Index j = 0; j < out.columns; ++j) copy(matrix_.column(j), out.column(j));
  succeeded(LAPACKE_dorgqr_work(LAPACK_COL_MAJOR, narrow(out.rows), narrow(out.columns),
                                narrow(out.columns), out.data, narrow(out.stride),
                                reflections_.data(), work_.data(), narrow(length(work_))));
}

// The least workspace selects the unblocked code, which is the faster for one vector.
void PivotedQr::apply_reflections(Op op) {
  succeeded(LAPACKE_dormqr_work(LAPACK_COL_MAJOR, 'L', letter(op), narrow(matrix_.rows), 1,
                                narrow(length(reflections_)), matrix_.data, narrow(matrix_.stride),
                                reflections_.data(), long_vector_.data(), narrow(matrix_.rows),
                                work_.data(), 1));
}

void PivotedQr::project(ConstVector v, Vector out) {
  for (Index i = 0; i < matrix_.rows; ++i) long_vector_[i] = v[row_order_[i]];
  apply_reflections(Op::kTranspose);
  copy(long_vector_.first(length(out)), out);
}

void PivotedQr::back_substitute(Vector c, Vector x) const {
  solve_triangular(matrix_.block(0, 0, length(c), length(c)), Triangle::kUpper, Op::kPlain, c);
  fill(x, 0);
  for (Index place = 0; place < length(c); ++place) x[column_at(place)] = c[place];
}

void PivotedQr::solve_transposed(ConstVector c, Vector x) {
  const Index order = matrix_.columns;
  fill(long_vector_, 0);
  for (Index place = 0; place < order; ++place) long_vector_[place] = c[column_at(place)];
  solve_triangular(matrix_.block(0, 0, order, order), Triangle::kUpper, Op::kTranspose,
                   long_vector_.first(order));
  apply_reflections(Op::kPlain);
  for (Index i = 0; i < matrix_.rows; ++i) x[row_order_[i]] = long_vector_[i];
}

}  // namespace rootward
