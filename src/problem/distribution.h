#pragma once

#include "problem/problem.h"

namespace rootward {

// This rank's share of a problem with no callbacks yet; `split` is a ROOTWARD_SPLIT constant.
// Collective. A RollCall must be watching the group, since a rank may throw alone.
Problem make_distributed_problem(Kind kind, Index m, Index n, std::int32_t split, Index rank,
                                 Index ranks, Group& group);

}  // namespace rootward
