#pragma once

#include <array>

#include "base/buffer.h"
#include "linalg/simd.h"

// Solvers for matrices so small that LAPACK's calls alone cost more than the arithmetic. In both,
// a singular matrix shows as a non-finite solution.
namespace rootward {

// The diagonal stays the pivot unless another entry is this much larger: the search for the
// largest would lie on the critical path of every elimination.
inline constexpr double kPivotThreshold = 4;

// LU with threshold pivoting, fully unrolled. It is dispatched for the fused multiply-add alone.
template <int Order>
class SmallLu {
 public:
  explicit SmallLu(Index /*order*/) {}

  void factor(const double* matrix, bool is_row_major) {
    vectorized([=, this] {
      const int row_step = 1 + static_cast<int>(is_row_major) * (Order - 1);
      const int column_step = Order + 1 - row_step;
#pragma GCC unroll 16
      for (int i = 0; i < Order; ++i) {
#pragma GCC unroll 16
        for (int j = 0; j < Order; ++j) rows_[i][j] = matrix[i * row_step + j * column_step];
        order_[i] = i;
      }
#pragma GCC unroll 16
      for (int k = 0; k < Order; ++k) eliminate(k);
    });
  }

  void solve(const double* rhs, double* solution) const {
    vectorized([=, this] {
      std::array<double, Order> x;
#pragma GCC unroll 16
      for (int i = 0; i < Order; ++i) {
        x[i] = rhs[order_[i]];
#pragma GCC unroll 16
        for (int j = 0; j < i; ++j) x[i] -= rows_[i][j] * x[j];
      }
#pragma GCC unroll 16
      for (int i = Order - 1; i >= 0; --i) {
#pragma GCC unroll 16
        for (int j = Order - 1; j > i; --j) x[i] -= rows_[i][j] * x[j];
        solution[i] = x[i] *= rows_[i][i];
      }
    });
  }

 private:
  // Leaves the pivot's inverse on the diagonal.
  void eliminate(int k) {
    double below = 0;
#pragma GCC unroll 16
    for (int i = k + 1; i < Order; ++i) below = std::max(std::abs(rows_[i][k]), below);
    if (below > kPivotThreshold * std::abs(rows_[k][k])) [[unlikely]]
      swap_in_pivot(k);
    const double inverse = rows_[k][k] = 1 / rows_[k][k];
#pragma GCC unroll 16
    for (int i = k + 1; i < Order; ++i) {
      const double multiplier = rows_[i][k] *= inverse;
#pragma GCC unroll 16
      for (int j = k + 1; j < Order; ++j) rows_[i][j] -= multiplier * rows_[k][j];
    }
  }

  [[gnu::noinline]] void swap_in_pivot(int k) {
    int best = k;
    for (int i = k + 1; i < Order; ++i) {
      if (std::abs(rows_[i][k]) > std::abs(rows_[best][k])) best = i;
    }
    std::swap(rows_[k], rows_[best]);
    std::swap(order_[k], order_[best]);
  }

  std::array<std::array<double, Order>, Order> rows_;
  std::array<int, Order> order_;
};

// Cramer's rule, which is stable at this order and needs one division.
template <>
class SmallLu<2> {
 public:
  explicit SmallLu(Index /*order*/) {}

  void factor(const double* matrix, bool is_row_major) {
    adjugate_ = {matrix[3], matrix[is_row_major ? 1 : 2], matrix[is_row_major ? 2 : 1], matrix[0]};
    const double determinant = matrix[0] * matrix[3] - matrix[1] * matrix[2];
    inverse_ = 1 / determinant;
  }
  void solve(const double* rhs, double* solution) const {
    const double first = (adjugate_[0] * rhs[0] - adjugate_[1] * rhs[1]) * inverse_;
    solution[1] = (adjugate_[3] * rhs[1] - adjugate_[2] * rhs[0]) * inverse_;
    solution[0] = first;
  }

 private:
  std::array<double, 4> adjugate_;
  double inverse_;
};

// Gauss-Jordan elimination with threshold pivoting. It does half as much arithmetic again as LU,
// but all of it on whole, padded columns, and its solve has half the chain of dependencies.
class GaussJordan {
 public:
  static constexpr Index kLargestOrder = 64;

  explicit GaussJordan(Index order);

  // `matrix` is packed.
  void factor(const double* matrix, bool is_row_major);
  double pivot(Index k) const { return 1 / columns_[width_ * order_ + k]; }
  // May be in place.
  void solve(const double* rhs, double* solution) const;

 private:
  int order_;
  int width_;
  Buffer columns_;  // The multipliers of each elimination, and then the pivots' inverses.
  std::array<int, kLargestOrder> pivots_;
};

}  // namespace rootward
