#include "linalg/mixed_lu.h"

#include "linalg/lapack.h"

namespace rootward {

// The ratio of the fourth moment of the singular values to the square of the second is 1 for an
// orthogonal matrix, 2 for a random one, and log(condition) when they are spread over many decades.
bool suits_float(LinearMap& a, ConstVector direction, ConstVector image, Vector scratch) {
  a.apply_transposed(image, scratch);
  return square(norm(scratch) * norm(direction) / square(norm(image))) <= 8;
}

MixedLu::MixedLu(Index order, Vector storage)
    : factors_{storage.data(), order, order}, pivots_(order) {
  if (order >= kSmallestFloatOrder) narrowed_.resize(order);
}

bool MixedLu::factor(const ScaledMatrix& matrix, Precision precision) {
  precision_ = precision;
  if (precision == Precision::kDouble) {
    matrix.copy_block(0, 0, factors_);
    return factor_lu(factors_, pivots_);
  }
  narrowed_.resize(factors_.rows);
  matrix.copy_block(0, 0, float_factors());
  return factor_lu(float_factors(), pivots_);
}

void MixedLu::solve(Op op, Vector v) {
  if (precision_ == Precision::kDouble) return solve_lu(factors_, pivots_, op, v);
  const double peak = std::max(max_abs(v), 1e-300);
  const double inverse = 1 / peak;
  for (Index j = 0; j < length(v); ++j) narrowed_[j] = static_cast<float>(v[j] * inverse);
  solve_lu(float_factors(), pivots_, op, narrowed_);
  for (Index j = 0; j < length(v); ++j) v[j] = peak * narrowed_[j];
}

}  // namespace rootward
