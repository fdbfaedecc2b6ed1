#pragma once

#include <rootward/multilevel.h>

#include "linalg/sparse_matrix.h"
#include "problem/problem.h"

namespace rootward {

// A linear map between two levels: a sparse matrix, or the user's callbacks.
struct Transfer {
  Index rows = 0;
  Index columns = 0;
  SparseMatrix matrix = {};
  rw_transfer_fn apply = nullptr;
  rw_transfer_fn apply_transposed = nullptr;
  void* context = nullptr;

  bool has_transpose() const { return apply == nullptr || apply_transposed != nullptr; }
  // Returns a callback's code.
  std::int32_t multiply(Op op, ConstVector v, Vector product) const;
};

// These throw for a size, an index or a value that is not valid.
Transfer make_sparse_transfer(Index rows, Index columns, std::span<const Index> row_indices,
                              std::span<const Index> column_indices, ConstVector values,
                              Index first_index);
Transfer make_callback_transfer(Index rows, Index columns, rw_transfer_fn apply,
                                rw_transfer_fn apply_transposed, void* context);
// The last axis varies fastest. `points` is a ROOTWARD_GRID_ constant.
Transfer make_grid_transfer(std::span<const Index> fine_sizes, std::span<const Index> coarse_sizes,
                            std::int32_t points);

// The coarser versions of a problem, from finer to coarser; attached to the finest.
struct Hierarchy {
  struct Level {
    std::shared_ptr<const Problem> problem;
    std::shared_ptr<const Transfer> prolongation;
    std::shared_ptr<const Transfer> restriction;  // May be null.
  };
  std::vector<Level> levels;
};

// Throws, naming the level and changing nothing, if it does not fit.
void add_level(Problem& finest, Hierarchy::Level level);

}  // namespace rootward
