#include "linalg/lapack.h"

#include "linalg/lapacke_calls.h"

namespace rootward {
namespace {

constexpr Index kInlineCholesky = 24;

bool factor_cholesky_inline(Matrix a) {
  for (Index j = 0; j < a.rows; ++j) {
    for (Index i = j; i < a.rows; ++i) {
      double rest = a(i, j);
      for (Index k = 0; k < j; ++k) rest -= a(i, k) * a(j, k);
      a(i, j) = rest;
    }
    if (!(a(j, j) > 0)) return false;
    a(j, j) = std::sqrt(a(j, j));
    const double inverse = 1 / a(j, j);
    for (Index i = j + 1; i < a.rows; ++i) a(i, j) *= inverse;
  }
  return true;
}

}  // namespace

bool factor_cholesky(Matrix a) {
  if (a.rows <= kInlineCholesky) return factor_cholesky_inline(a);
  // OpenBLAS's potrf lets NaN through; it would reach the last pivot.
  return succeeded(LAPACKE_dpotrf_work(LAPACK_COL_MAJOR, 'L', narrow(a.rows), a.data,
                                       narrow(a.stride))) &&
         a(a.rows - 1, a.rows - 1) > 0;
}

void solve_cholesky(ConstMatrix l, Vector x) {
  solve_triangular(l, Triangle::kLower, Op::kPlain, x);
  solve_triangular(l, Triangle::kLower, Op::kTranspose, x);
}

bool factor_lu(Matrix a, std::span<std::int32_t> pivots) {
  return succeeded(LAPACKE_dgetrf_work(LAPACK_COL_MAJOR, narrow(a.rows), narrow(a.columns), a.data,
                                       narrow(a.stride), pivots.data()));
}

bool factor_lu(MatrixView<float> a, std::span<std::int32_t> pivots) {
  return succeeded(LAPACKE_sgetrf_work(LAPACK_COL_MAJOR, narrow(a.rows), narrow(a.columns), a.data,
                                       narrow(a.stride), pivots.data()));
}

void solve_lu(ConstMatrix lu, std::span<const std::int32_t> pivots, Op op, Vector x) {
  succeeded(LAPACKE_dgetrs_work(LAPACK_COL_MAJOR, letter(op), narrow(lu.rows), 1, lu.data,
                                narrow(lu.stride), pivots.data(), x.data(), narrow(lu.stride)));
}

void solve_lu(MatrixView<const float> lu, std::span<const std::int32_t> pivots, Op op,
              std::span<float> x) {
  succeeded(LAPACKE_sgetrs_work(LAPACK_COL_MAJOR, letter(op), narrow(lu.rows), 1, lu.data,
                                narrow(lu.stride), pivots.data(), x.data(), narrow(lu.stride)));
}

void Svd::reserve(Index rows, Index columns) {
  const Index order = std::min(rows, columns);
  // The documented minimum for JOBZ = 'S', and room for blocking.
  const Index work = 4 * order * order + 7 * order + 64 * order;
  require_lapack_size(work, "a singular value decomposition");
  require_memory(static_cast<double>(work + (rows + columns) * order),
                 "a singular value decomposition", "reduce the problem");
  values_.resize(order);
  u_.resize(rows * order);
  v_transposed_.resize(order * columns);
  work_.resize(work);
  integers_.resize(8 * order);
  rows_ = rows;
  columns_ = columns;
}

bool Svd::factor(Matrix a) {
  if (length(values_) == 0) return true;
  return succeeded(LAPACKE_dgesdd_work(LAPACK_COL_MAJOR, 'S', narrow(rows_), narrow(columns_),
                                       a.data, narrow(a.stride), values_.data(), u_.data(),
                                       narrow(rows_), v_transposed_.data(), narrow(length(values_)),
                                       work_.data(), narrow(length(work_)), integers_.data()));
}

void SymmetricEigensolver::reserve(Index order) {
  const Index work = 1 + 6 * order + 2 * order * order;
  require_lapack_size(work, "an eigendecomposition");
  work_.resize(work);
  integers_.resize(3 + 5 * order);
}

bool SymmetricEigensolver::factor(Matrix a, Vector values) {
  return succeeded(LAPACKE_dsyevd_work(
      LAPACK_COL_MAJOR, 'V', 'L', narrow(a.rows), a.data, narrow(a.stride), values.data(),
      work_.data(), narrow(length(work_)), integers_.data(), narrow(length(integers_))));
}

}  // namespace rootward
