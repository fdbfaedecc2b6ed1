#pragma once

#include <vector>

#include "linalg/blas.h"

namespace rootward {

// A matrix stored by compressed rows, of at most kMaxDimension columns.
class SparseMatrix {
 public:
  SparseMatrix() = default;
  // An empty matrix, to be filled row by row with `add` and `end_row`.
  SparseMatrix(Index rows, Index columns, Index entries);
  // From entries in any order, whose indices count from `first_index` and are in range.
  static SparseMatrix from_entries(Index rows, Index columns, std::span<const Index> row_indices,
                                   std::span<const Index> column_indices, ConstVector values,
                                   Index first_index);
  // The Kronecker product, in which the indices of `fast` vary fastest.
  static SparseMatrix kronecker(const SparseMatrix& slow, const SparseMatrix& fast);

  void add(Index column, double value) {
    indices_.push_back(static_cast<std::int32_t>(column));
    values_.push_back(value);
  }
  void end_row() { starts_.push_back(length(values_)); }

  Index rows() const { return length(starts_) - 1; }
  Index columns() const { return columns_; }
  // y = op(A) x.
  void multiply(Op op, ConstVector x, Vector y) const;

 private:
  Index columns_ = 0;
  std::vector<Index> starts_{0};
  std::vector<std::int32_t> indices_;
  std::vector<double> values_;
};

}  // namespace rootward
