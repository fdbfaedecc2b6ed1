#pragma once

#include "base/buffer.h"

namespace rootward {

// The matrix [I N], which says how the columns of another depend on a basis among them.
struct ColumnBasis {
  Array<Index> order;  // The columns of the basis, and then the others.
  Matrix dependence;   // N.

  // Exchanges columns until none leans on a far lighter one, and clears N of rounding errors.
  // Otherwise a weighted problem would take the errors of heavy columns for information.
  void prefer_heavy_columns(ConstVector weights);
  // out = [I N] x.
  void multiply(ConstVector x, Vector out) const;
  void write_transposed(Matrix out) const;

 private:
  void exchange(Index row, Index column);
};

}  // namespace rootward
