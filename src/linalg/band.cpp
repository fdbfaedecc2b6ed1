#include "linalg/band.h"

#include <cblas.h>

#include "linalg/lapacke_calls.h"

namespace rootward {

BandLu::BandLu(Index order, Index lower, Index upper)
    : order_(order),
      lower_(lower),
      upper_(upper),
      factors_((2 * lower + upper + 1) * order),
      pivots_(order) {}

bool BandLu::factor(BandView a, const Diagonal& rows, const Diagonal& columns) {
  if (is_tridiagonal()) return factor_tridiagonal(a, rows, columns);
  // The extra superdiagonals take the fill-in, and gbtrf clears them itself.
  const BandView lu{factors_.data(), order_, lower_, lower_ + upper_};
  for (Index j = 0; j < order_; ++j) {
    for (Index i = a.first_row(j); i < a.end_row(j); ++i) lu(i, j) = a(i, j) * columns[j] * rows[i];
  }
  return succeeded(LAPACKE_dgbtrf_work(LAPACK_COL_MAJOR, narrow(order_), narrow(order_),
                                       narrow(lower_), narrow(upper_), lu.data, narrow(lu.width()),
                                       pivots_.data()));
}

void BandLu::solve(Vector x) const {
  if (is_tridiagonal()) return solve_tridiagonal(x);
  succeeded(LAPACKE_dgbtrs_work(LAPACK_COL_MAJOR, 'N', narrow(order_), narrow(lower_),
                                narrow(upper_), 1, factors_.data(), narrow(2 * lower_ + upper_ + 1),
                                pivots_.data(), x.data(), narrow(order_)));
}

// Row k of the factors holds the multiplier, 1 / pivot, and U's two superdiagonals over the pivot.
// gttrs divides inside its recurrence, which makes it several times slower than this.
bool BandLu::factor_tridiagonal(BandView a, const Diagonal& rows, const Diagonal& columns) {
  const auto entry = [&](Index i, Index j) {
    return i < order_ && j < order_ ? a.data[1 + i + 2 * j] * columns[j] * rows[i] : 0;
  };
  double head = entry(0, 0);
  double next = entry(0, 1);
  for (Index k = 0; k < order_; ++k) {
    std::array pivot_row{head, next, 0.0};
    std::array other_row{entry(k + 1, k), entry(k + 1, k + 1), entry(k + 1, k + 2)};
    const bool swaps = std::abs(other_row[0]) > std::abs(head);
    if (swaps) std::swap(pivot_row, other_row);
    if (pivot_row[0] == 0) return false;
    const double inverse = 1 / pivot_row[0];
    const double multiplier = other_row[0] / pivot_row[0];
    head = other_row[1] - multiplier * pivot_row[1];
    next = other_row[2] - multiplier * pivot_row[2];
    pivots_[k] = swaps ? 1 : 0;
    factors_[k] = multiplier;
    factors_[order_ + k] = inverse;
    factors_[2 * order_ + k] = pivot_row[1] * inverse;
    factors_[3 * order_ + k] = pivot_row[2] * inverse;
  }
  return true;
}

void BandLu::solve_tridiagonal(Vector x) const {
  const double* multipliers = factors_.data();
  const double* inverses = multipliers + order_;
  const double* first = inverses + order_;
  const double* second = first + order_;
  double head = x[0];
  for (Index k = 0; k + 1 < order_; ++k) {
    double other = x[k + 1];
    if (pivots_[k] != 0) std::swap(head, other);
    x[k] = head * inverses[k];
    head = other - multipliers[k] * head;
  }
  double near = x[order_ - 1] = head * inverses[order_ - 1];
  double far = 0;
  for (Index k = order_ - 2; k >= 0; --k) {
    x[k] = x[k] - second[k] * far - first[k] * near;
    far = std::exchange(near, x[k]);
  }
}

bool factor_band_cholesky(BandView a) {
  return succeeded(LAPACKE_dpbtrf_work(LAPACK_COL_MAJOR, 'L', narrow(a.order), narrow(a.lower),
                                       a.data, narrow(a.width())));
}

void solve_band_triangular(BandView l, Op op, Vector x) {
  cblas_dtbsv(CblasColMajor, CblasLower, op == Op::kPlain ? CblasNoTrans : CblasTrans, CblasNonUnit,
              narrow(l.order), narrow(l.lower), l.data, narrow(l.width()), x.data(), 1);
}

}  // namespace rootward
