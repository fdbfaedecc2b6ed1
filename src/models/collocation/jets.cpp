#include "models/collocation/jets.h"

namespace rootward::collocation {

void Box::to_unit(const double* z, Matrix unit) const {
  for (Index j = 0; j < dimension; ++j) {
    for (Index i = 0; i < unit.rows; ++i)
      unit(i, j) = (z[dimension * i + j] - lower[j]) / extent(j);
  }
}

void Box::export_entry(Index position, ConstVector entry, double shift, const UserJets& out) const {
  const auto [j, k] = jet_entry(dimension, position);
  const auto write = [&](double* target, Index offset, Index stride, double factor) {
    if (target == nullptr) return;
    for (Index i = 0; i < length(entry); ++i)
      target[offset + stride * i] = (entry[i] + shift) * factor;
  };
  if (j < 0) return write(out[0], 0, 1, 1);
  if (k < 0) return write(out[1], j, dimension, 1 / extent(j));
  const double factor = 1 / (extent(j) * extent(k));
  write(out[2], j + dimension * k, dimension * dimension, factor);
  if (j != k) write(out[2], k + dimension * j, dimension * dimension, factor);
}

}  // namespace rootward::collocation
