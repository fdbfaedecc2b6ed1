#pragma once

#include <array>

#include "base/views.h"

namespace rootward {

// LU with partial pivoting at a size known to the compiler, which unrolls it. LAPACK's calls alone
// cost more than this up to an order of about 16.
template <int Order>
class SmallLu {
 public:
  using Row = std::array<double, Order>;

  // Entry (i, j) is matrix[i * row_step + j * column_step]. A singular or non-finite matrix shows
  // as a non-finite solution.
  void factor(const double* matrix, int row_step, int column_step) {
    for (int i = 0; i < Order; ++i) {
      for (int j = 0; j < Order; ++j) rows_[i][j] = matrix[i * row_step + j * column_step];
      order_[i] = i;
    }
#pragma GCC unroll 16
    for (int k = 0; k < Order; ++k) {
      int pivot = k;
      double largest = std::abs(rows_[k][k]);
      for (int i = k + 1; i < Order; ++i) {
        if (std::abs(rows_[i][k]) > largest) {
          largest = std::abs(rows_[i][k]);
          pivot = i;
        }
      }
      if (pivot != k) {
        std::swap(rows_[k], rows_[pivot]);
        std::swap(order_[k], order_[pivot]);
      }
      // The second term makes an infinite pivot NaN, where its inverse would be a harmless 0.
      const double inverse = inverses_[k] = 1 / rows_[k][k] + 0 * largest;
      const Row top = rows_[k];
      for (int i = k + 1; i < Order; ++i) {
        const double multiplier = rows_[i][k] *= inverse;
        for (int j = k + 1; j < Order; ++j) rows_[i][j] -= multiplier * top[j];
      }
    }
  }

  Row solve(const double* rhs) const {
    Row x;
#pragma GCC unroll 16
    for (int i = 0; i < Order; ++i) {
      x[i] = rhs[order_[i]];
      for (int j = 0; j < i; ++j) x[i] -= rows_[i][j] * x[j];
    }
#pragma GCC unroll 16
    for (int i = Order - 1; i >= 0; --i) {
      for (int j = Order - 1; j > i; --j) x[i] -= rows_[i][j] * x[j];
      x[i] *= inverses_[i];
    }
    return x;
  }

 private:
  std::array<Row, Order> rows_;
  Row inverses_;
  std::array<int, Order> order_;
};

}  // namespace rootward
