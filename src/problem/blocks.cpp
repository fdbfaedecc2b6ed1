#include "problem/blocks.h"

#include <numeric>

#include "base/failure.h"

namespace rootward {

Blocks::Blocks(std::span<const Index> labels) : variables_(labels.size()) {
  std::iota(variables_.begin(), variables_.end(), 0);
  std::ranges::sort(variables_, {}, [&](Index j) { return std::pair(labels[j], j); });
  for (Index k = 0; k < length(labels); ++k) {
    if (k == 0 || labels[variables_[k]] != labels[variables_[k - 1]]) starts_.push_back(k);
  }
  starts_.push_back(length(labels));
}

const Blocks& Blocks::of(const Problem& problem) {
  const auto* blocks = problem.attachment<Blocks>();
  if (blocks == nullptr) {
    fail(Status::kUnsupported,
         "the problem has no blocks; call rw_problem_set_blocks, or use the method \"auto\"");
  }
  return *blocks;
}

}  // namespace rootward
