#pragma once

#include <vector>

#include "base/views.h"

namespace rootward {

struct SparseEntry {
  Index row = 0;
  double value = 0;
};
using SparseColumns = std::vector<std::vector<SparseEntry>>;

struct Coarsening {
  std::vector<Index> kept;      // The coarse nodes, in increasing order.
  SparseColumns interpolation;  // A column for each of them.
};

// The first pass of Ruge and Stueben's splitting of a symmetric matrix, with direct interpolation.
// Node i depends strongly on j if -a_ij is at least `threshold` times the largest such value in the
// row, or if a_ij is at least that share of the row's largest magnitude off the diagonal.
Coarsening ruge_stueben(ConstMatrix a, double threshold);

}  // namespace rootward
