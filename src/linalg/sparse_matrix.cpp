#include "linalg/sparse_matrix.h"

#include <numeric>

#include "base/buffer.h"
#include "linalg/vectors.h"

namespace rootward {

SparseMatrix::SparseMatrix(Index rows, Index columns, Index entries) : columns_(columns) {
  require_memory(static_cast<double>(rows) + 1.5 * static_cast<double>(entries), "a sparse matrix",
                 "apply it by callbacks");
  starts_.reserve(rows + 1);
  indices_.reserve(entries);
  values_.reserve(entries);
}

SparseMatrix SparseMatrix::from_entries(Index rows, Index columns,
                                        std::span<const Index> row_indices,
                                        std::span<const Index> column_indices, ConstVector values,
                                        Index first_index) {
  SparseMatrix result(rows, columns, length(values));
  result.indices_.resize(values.size());
  result.values_.resize(values.size());
  // Each row is filled from its end, which leaves its start behind.
  std::vector<Index>& starts = result.starts_;
  starts.resize(rows + 1);
  for (const Index row : row_indices) ++starts[row - first_index];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (Index k = length(values) - 1; k >= 0; --k) {
    const Index place = --starts[row_indices[k] - first_index];
    result.indices_[place] = static_cast<std::int32_t>(column_indices[k] - first_index);
    result.values_[place] = values[k];
  }
  return result;
}

SparseMatrix SparseMatrix::kronecker(const SparseMatrix& slow, const SparseMatrix& fast) {
  SparseMatrix result(slow.rows() * fast.rows(), slow.columns_ * fast.columns_,
                      length(slow.values_) * length(fast.values_));
  for (Index i = 0; i < slow.rows(); ++i) {
    for (Index j = 0; j < fast.rows(); ++j) {
      for (Index a = slow.starts_[i]; a < slow.starts_[i + 1]; ++a) {
        for (Index b = fast.starts_[j]; b < fast.starts_[j + 1]; ++b) {
          result.add(slow.indices_[a] * fast.columns_ + fast.indices_[b],
                     slow.values_[a] * fast.values_[b]);
        }
      }
      result.end_row();
    }
  }
  return result;
}

void SparseMatrix::multiply(Op op, ConstVector x, Vector y) const {
  const Index count = rows();
  if (op == Op::kPlain) {
    for (Index i = 0; i < count; ++i) {
      double sum = 0;
      for (Index k = starts_[i]; k < starts_[i + 1]; ++k) sum += values_[k] * x[indices_[k]];
      y[i] = sum;
    }
    return;
  }
  fill(y, 0);
  for (Index i = 0; i < count; ++i) {
    const double entry = x[i];
    for (Index k = starts_[i]; k < starts_[i + 1]; ++k) y[indices_[k]] += values_[k] * entry;
  }
}

}  // namespace rootward
