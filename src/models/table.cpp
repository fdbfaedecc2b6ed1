#include "models/table.h"

#include "base/failure.h"
#include "linalg/vectors.h"

namespace rootward {

void Table::require_finite(const char* name) const {
  if (all_finite(view(data, rows * columns))) return;
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < columns; ++column) {
      const double value = (*this)(row, column);
      if (std::isfinite(value)) continue;
      fail(Status::kInvalidArgument,
           "row %" PRId64 " of the %s is %s in column %" PRId64 " (counting from 0)", row, name,
           std::isnan(value) ? "NaN" : "infinite", column);
    }
  }
}

double symmetrize(ConstMatrix a, Matrix symmetric) {
  double asymmetry = 0;
  for (Index j = 0; j < a.columns; ++j) {
    for (Index i = 0; i < a.rows; ++i) {
      symmetric(i, j) = a(i, j) / 2 + a(j, i) / 2;
      asymmetry = std::max(asymmetry, std::abs(a(i, j) / 2 - a(j, i) / 2));
    }
  }
  return asymmetry;
}

}  // namespace rootward
