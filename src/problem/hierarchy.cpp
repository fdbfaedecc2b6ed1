#include "problem/hierarchy.h"

#include "base/failure.h"

namespace rootward {
namespace {

// Keeps the work of a solve's recursion, and its depth of stack, bounded.
constexpr Index kMostLevels = 64;

void require_shape(Index rows, Index columns) {
  if (std::min(rows, columns) < 1 || std::max(rows, columns) > kMaxDimension) {
    fail(Status::kInvalidArgument,
         "a transfer of %" PRId64 " rows and %" PRId64 " columns; each must be 1 to %" PRId64, rows,
         columns, kMaxDimension);
  }
}

void require_indices(const char* name, std::span<const Index> indices, Index first, Index size) {
  for (Index k = 0; k < length(indices); ++k) {
    if (indices[k] >= first && indices[k] < first + size) continue;
    fail(Status::kInvalidArgument,
         "entry %" PRId64 " has %s index %" PRId64 "; it must be %" PRId64 " to %" PRId64,
         k + first, name, indices[k], first, first + size - 1);
  }
}

// Linear interpolation along one axis. Fine point i lies at coarse index (a i + b) / denominator,
// in integers, so that points which coincide get one exact weight.
SparseMatrix interpolation(Index fine, Index coarse, std::int32_t points) {
  struct Position {
    Index a, b, denominator;
  };
  const Position position = std::array{
      Position{coarse + 1, coarse - fine, fine + 1},
      Position{coarse - 1, 0, std::max<Index>(fine - 1, 1)},
      Position{2 * coarse, coarse - fine, 2 * fine},
      Position{coarse, 0, fine},
  }[points];
  SparseMatrix matrix(fine, coarse, 2 * fine);
  for (Index i = 0; i < fine; ++i) {
    const Index numerator = position.a * i + position.b;
    const Index left = numerator < 0 ? -1 : numerator / position.denominator;
    const double share = static_cast<double>(numerator - left * position.denominator) /
                         static_cast<double>(position.denominator);
    for (auto [column, weight] : {std::pair{left, 1 - share}, {left + 1, share}}) {
      if (points == ROOTWARD_GRID_PERIODIC) column %= coarse;
      if (points == ROOTWARD_GRID_CELLS) column = std::clamp<Index>(column, 0, coarse - 1);
      if (weight != 0 && column >= 0 && column < coarse) matrix.add(column, weight);
    }
    matrix.end_row();
  }
  return matrix;
}

void require_fit(Index level, const char* name, const Transfer& transfer, Index rows,
                 Index columns) {
  if (transfer.rows == rows && transfer.columns == columns) return;
  fail(Status::kInvalidArgument,
       "level %" PRId64 " does not fit: its %s is %" PRId64 " by %" PRId64
       ", but the sizes of levels %" PRId64 " and %" PRId64 " need %" PRId64 " by %" PRId64,
       level, name, transfer.rows, transfer.columns, level - 1, level, rows, columns);
}

}  // namespace

std::int32_t Transfer::multiply(Op op, ConstVector v, Vector product) const {
  if (apply != nullptr) {
    return (op == Op::kPlain ? apply : apply_transposed)(rows, columns, v.data(), product.data(),
                                                         context);
  }
  matrix.multiply(op, v, product);
  return 0;
}

Transfer make_sparse_transfer(Index rows, Index columns, std::span<const Index> row_indices,
                              std::span<const Index> column_indices, ConstVector values,
                              Index first_index) {
  require_shape(rows, columns);
  if (first_index != 0 && first_index != 1) {
    fail(Status::kInvalidArgument, "first_index = %" PRId64 "; it must be 0 or 1", first_index);
  }
  require_indices("row", row_indices, first_index, rows);
  require_indices("column", column_indices, first_index, columns);
  if (!all_finite(values)) {
    fail(Status::kInvalidArgument, "entry %" PRId64 " of the transfer is NaN or infinite",
         first_non_finite(values) + first_index);
  }
  return {
      rows, columns,
      SparseMatrix::from_entries(rows, columns, row_indices, column_indices, values, first_index)};
}

Transfer make_callback_transfer(Index rows, Index columns, rw_transfer_fn apply,
                                rw_transfer_fn apply_transposed, void* context) {
  require_shape(rows, columns);
  return {rows, columns, {}, apply, apply_transposed, context};
}

Transfer make_grid_transfer(std::span<const Index> fine_sizes, std::span<const Index> coarse_sizes,
                            std::int32_t points) {
  if (points < ROOTWARD_GRID_INTERIOR || points > ROOTWARD_GRID_PERIODIC) {
    fail(Status::kInvalidArgument, "points = %d; it must be a ROOTWARD_GRID_ constant", points);
  }
  Index rows = 1;
  for (Index axis = 0; axis < length(fine_sizes); ++axis) {
    if (coarse_sizes[axis] < 1 || coarse_sizes[axis] > fine_sizes[axis]) {
      fail(Status::kInvalidArgument,
           "an axis has %" PRId64 " fine points and %" PRId64
           " coarse ones; it needs 1 <= coarse <= fine",
           fine_sizes[axis], coarse_sizes[axis]);
    }
    if (fine_sizes[axis] > kMaxDimension / rows) {
      fail(Status::kInvalidArgument, "the fine grid is too large: its limit is %" PRId64 " points",
           kMaxDimension);
    }
    rows *= fine_sizes[axis];
  }
  SparseMatrix matrix = interpolation(fine_sizes[0], coarse_sizes[0], points);
  for (Index axis = 1; axis < length(fine_sizes); ++axis) {
    matrix = SparseMatrix::kronecker(matrix,
                                     interpolation(fine_sizes[axis], coarse_sizes[axis], points));
  }
  const Index columns = matrix.columns();
  return {rows, columns, std::move(matrix)};
}

void add_level(Problem& finest, Hierarchy::Level level) {
  const Hierarchy* attached = finest.attachment<Hierarchy>();
  Hierarchy hierarchy = attached != nullptr ? *attached : Hierarchy();
  const Index number = length(hierarchy.levels) + 1;
  const Index finer = hierarchy.levels.empty() ? finest.n : hierarchy.levels.back().problem->n;
  const Problem& coarse = *level.problem;
  const auto require = [number](bool holds, const char* complaint) {
    if (!holds) fail(Status::kInvalidArgument, "level %" PRId64 " %s", number, complaint);
  };
  require(number <= kMostLevels, "is beyond the limit of 64 coarse levels");
  require(coarse.kind == kMinimization && !coarse.model && !coarse.distribution.is_split(),
          "must be a plain minimisation problem, from rw_problem_create_minimization");
  require(coarse.objective != nullptr, "has no objective; call rw_problem_set_objective first");
  require(&coarse != &finest && coarse.attachment<Hierarchy>() == nullptr,
          "must not be the finest problem or have levels of its own; add all levels to the finest");
  require_fit(number, "prolongation", *level.prolongation, finer, coarse.n);
  if (level.restriction) require_fit(number, "restriction", *level.restriction, coarse.n, finer);
  require(coarse.n <= finer, "has more unknowns than the level before; go from finer to coarser");
  require(level.prolongation->has_transpose(), "needs apply_transposed for its prolongation");
  hierarchy.levels.push_back(std::move(level));
  finest.attach(std::move(hierarchy));
}

}  // namespace rootward
