#pragma once

#include "base/views.h"

namespace rootward {

// A caller's matrix, in either layout.
struct Table {
  const double* data = nullptr;
  Index rows = 0;
  Index columns = 0;
  bool is_row_major = false;

  Index position(Index row, Index column) const {
    return is_row_major ? row * columns + column : row + column * rows;
  }
  double operator()(Index row, Index column) const { return data[position(row, column)]; }
  // Throws, naming the first row that holds NaN or infinity.
  void require_finite(const char* name) const;
};

// symmetric = (A + A') / 2. Returns the largest entry of |A - A'| / 2.
double symmetrize(ConstMatrix a, Matrix symmetric);

}  // namespace rootward
