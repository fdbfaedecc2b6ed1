#pragma once

#include "base/buffer.h"
#include "linalg/blas.h"
#include "linalg/diagonal.h"

namespace rootward {

// A square matrix in LAPACK band storage that someone else owns.
struct BandView {
  double* data = nullptr;
  Index order = 0;
  Index lower = 0;
  Index upper = 0;

  Index width() const { return lower + upper + 1; }
  double& operator()(Index row, Index column) const {
    return data[upper + row - column + column * width()];
  }
  Index first_row(Index column) const { return std::max<Index>(0, column - upper); }
  Index end_row(Index column) const { return std::min(order, column + lower + 1); }

  // out_i = join over j of term(op(A)_ij, j), from 0. Walks along diagonals, a block of rows at a
  // time, so that a narrow band runs in long loops.
  template <class Join, class Term>
  void fold_rows(Op op, Vector out, Join join, Term term) const {
    constexpr Index kBlock = 512;
    const Index step = width();
    for (Index start = 0; start < order; start += kBlock) {
      const Index end = std::min(order, start + kBlock);
      std::fill(out.begin() + start, out.begin() + end, 0.0);
      for (Index below = -upper; below <= lower; ++below) {
        const Index shift = op == Op::kPlain ? -below : below;
        const Index origin = upper + below + (op == Op::kPlain ? shift * step : 0);
        const Index last = std::min(end, order - shift);
        for (Index i = std::max(start, -shift); i < last; ++i) {
          out[i] = join(out[i], term(data[origin + i * step], i + shift));
        }
      }
    }
  }
};

// LU with partial pivoting of diag(rows) A diag(columns).
class BandLu {
 public:
  BandLu(Index order, Index lower, Index upper);

  // False if a pivot is zero.
  bool factor(BandView a, const Diagonal& rows, const Diagonal& columns);
  void solve(Vector x) const;

 private:
  bool is_tridiagonal() const { return lower_ == 1 && upper_ == 1; }
  bool factor_tridiagonal(BandView a, const Diagonal& rows, const Diagonal& columns);
  void solve_tridiagonal(Vector x) const;

  Index order_, lower_, upper_;
  Buffer factors_;
  Array<std::int32_t> pivots_;
};

// Cholesky of a symmetric band matrix, given as a BandView with upper = 0. False if it is not
// positive definite.
bool factor_band_cholesky(BandView a);
// x = op(L)^-1 x.
void solve_band_triangular(BandView l, Op op, Vector x);

}  // namespace rootward
