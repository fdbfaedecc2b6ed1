#include "problem/distribution.h"

#include <rootward/distributed.h>

#include <numeric>

#include "problem/agreement.h"

namespace rootward {
namespace {

void require_alike(Kind kind, Index m, Index n, std::int32_t split, Index ranks, Group& group) {
  const auto unless = [split](int side, Index size) { return (split & side) != 0 ? 0 : size; };
  constexpr std::array kNames{"the kind of problem", "split", "the number of ranks",
                              "m, which is not split,", "n, which is not split,"};
  const std::array<Index, kNames.size()> facts{
      kind, split, ranks, unless(ROOTWARD_SPLIT_RESIDUALS, m), unless(ROOTWARD_SPLIT_UNKNOWNS, n)};
  const Index culprit = first_disagreement(group, std::vector<double>(facts.begin(), facts.end()));
  if (culprit >= 0) fail(Status::kInvalidArgument, "%s differs between ranks", kNames[culprit]);
}

// Every rank's value, by rank.
std::vector<double> gather(Index value, Index rank, Index ranks, Group& group) {
  std::vector<double> values(ranks);
  values[rank] = static_cast<double>(value);
  group.reduce(values, Reduction::kSum);
  return values;
}

Index total_before(const std::vector<double>& shares, Index rank) {
  return static_cast<Index>(std::accumulate(shares.begin(), shares.begin() + rank, 0.0));
}

}  // namespace

Problem make_distributed_problem(Kind kind, Index m, Index n, std::int32_t split, Index rank,
                                 Index ranks, Group& group) {
  if (split < ROOTWARD_SPLIT_UNKNOWNS || split > ROOTWARD_SPLIT_BOTH) {
    fail(Status::kInvalidArgument,
         "split = %d; it must be ROOTWARD_SPLIT_UNKNOWNS, _RESIDUALS or _BOTH", split);
  }
  if (rank < 0 || rank >= ranks) {
    fail(Status::kInvalidArgument, "rank = %" PRId64 "; it must be from 0 to ranks - 1 = %" PRId64,
         rank, ranks - 1);
  }
  Distribution layout;
  layout.splits_unknowns = (split & ROOTWARD_SPLIT_UNKNOWNS) != 0;
  layout.splits_residuals = (split & ROOTWARD_SPLIT_RESIDUALS) != 0;
  layout.rank = rank;
  layout.ranks = ranks;
  require_dimension("m", m, layout.splits_residuals ? 0 : 1);
  require_dimension("n", n, layout.splits_unknowns ? 0 : 1);
  require_alike(kind, m, n, split, ranks, group);
  if (std::ranges::count(gather(1, rank, ranks, group), 1.0) != ranks) {
    fail(Status::kInvalidArgument,
         "the reduction does not join each of the ranks 0 to %" PRId64 " exactly once", ranks - 1);
  }

  const std::vector<double> rows = gather(m, rank, ranks, group);
  const std::vector<double> columns = gather(n, rank, ranks, group);
  layout.global_m = layout.splits_residuals ? total_before(rows, ranks) : m;
  layout.global_n = layout.splits_unknowns ? total_before(columns, ranks) : n;
  layout.row_offset = layout.splits_residuals ? total_before(rows, rank) : 0;
  layout.column_offset = layout.splits_unknowns ? total_before(columns, rank) : 0;
  if (layout.global_m == 0 || layout.global_n == 0) {
    fail(Status::kInvalidArgument, "%s = 0 on every rank; the whole problem needs at least 1",
         layout.global_m == 0 ? "m" : "n");
  }
  if (kind == kRoots && split == ROOTWARD_SPLIT_BOTH && layout.global_m == layout.global_n &&
      rows != columns) {
    fail(Status::kUnsupported,
         "a square system whose residuals and unknowns are split differently is not supported; "
         "give each rank m = n");
  }
  Problem problem;
  problem.kind = kind;
  problem.m = m;
  problem.n = n;
  problem.distribution = layout;
  return problem;
}

}  // namespace rootward
