#pragma once

#include "linalg/entrywise.h"
#include "linalg/krylov.h"

namespace rootward {

enum class Precision { kFloat, kDouble };

// Below this order the products that choose float32 cost more than it can save.
inline constexpr Index kSmallestFloatOrder = 96;

// How far apart A's singular values lie, at one product: 1 for an orthogonal matrix, 2 for a random
// one, and about log(condition) when they cover many decades. image = A direction, for a random
// direction.
double singular_spread(LinearMap& a, ConstVector direction, ConstVector image, Vector scratch);
// Up to this spread a float32 LU promises a useful inverse.
inline constexpr double kWidestFloatSpread = 8;
bool suits_float(LinearMap& a, ConstVector direction, ConstVector image, Vector scratch);

// The LU factors of a scaled square matrix, in either precision.
class MixedLu {
 public:
  // `storage` has room for the matrix in double precision.
  MixedLu(Index order, Vector storage);

  // False if a pivot is exactly zero.
  bool factor(const ScaledMatrix& matrix, Precision precision);
  // v = op(A)^-1 v, in double precision either way, so that it is a linear map to rounding.
  void solve(Op op, Vector v);

 private:
  MatrixView<float> float_factors() const {
    return {reinterpret_cast<float*>(factors_.data), factors_.rows, factors_.rows};
  }

  Matrix factors_;
  Precision precision_ = Precision::kDouble;
  Array<std::int32_t> pivots_;
};

}  // namespace rootward
