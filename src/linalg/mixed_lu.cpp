#include "linalg/mixed_lu.h"

#include "linalg/lapack.h"
#include "linalg/simd.h"

namespace rootward {
namespace {

void subtract_column(const float* column, double factor, Index count, double* v) {
#pragma omp simd
  for (Index i = 0; i < count; ++i) v[i] -= factor * column[i];
}

double dot_column(const float* column, Index count, const double* v) {
  return fold(count, kAdd, [=](Index i) { return column[i] * v[i]; });
}

// v = (L U)^-1 v. LAPACK has no solve that mixes precisions.
void substitute(MatrixView<float> lu, double* v) {
  const Index n = lu.rows;
  for (Index j = 0; j + 1 < n; ++j) subtract_column(&lu(j + 1, j), v[j], n - j - 1, v + j + 1);
  for (Index j = n - 1; j >= 0; --j) subtract_column(&lu(0, j), v[j] /= lu(j, j), j, v);
}

void substitute_transposed(MatrixView<float> lu, double* v) {
  const Index n = lu.rows;
  for (Index j = 0; j < n; ++j) v[j] = (v[j] - dot_column(&lu(0, j), j, v)) / lu(j, j);
  for (Index j = n - 2; j >= 0; --j) v[j] -= dot_column(&lu(j + 1, j), n - j - 1, v + j + 1);
}

}  // namespace

// The fourth moment of the singular values over the square of the second.
double singular_spread(LinearMap& a, ConstVector direction, ConstVector image, Vector scratch) {
  a.apply_transposed(image, scratch);
  return square(norm(scratch) * norm(direction) / square(norm(image)));
}

bool suits_float(LinearMap& a, ConstVector direction, ConstVector image, Vector scratch) {
  return singular_spread(a, direction, image, scratch) <= kWidestFloatSpread;
}

MixedLu::MixedLu(Index order, Vector storage)
    : factors_{storage.data(), order, order}, pivots_(order) {}

bool MixedLu::factor(const ScaledMatrix& matrix, Precision precision) {
  precision_ = precision;
  if (precision == Precision::kDouble) {
    matrix.copy_block(0, 0, factors_);
    return factor_lu(factors_, pivots_);
  }

  matrix.copy_block(0, 0, float_factors());
  return factor_lu(float_factors(), pivots_);
}

void MixedLu::solve(Op op, Vector v) {
  if (precision_ == Precision::kDouble) return solve_lu(factors_, pivots_, op, v);
  const auto exchange = [&](Index i) { std::swap(v[i], v[pivots_[i] - 1]); };
  for (Index i = 0; i < length(v) && op == Op::kPlain; ++i) exchange(i);
  vectorized([lu = float_factors(), op, v] {
    op == Op::kPlain ? substitute(lu, v.data()) : substitute_transposed(lu, v.data());
  });
  for (Index i = length(v) - 1; i >= 0 && op == Op::kTranspose; --i) exchange(i);
}

}  // namespace rootward
