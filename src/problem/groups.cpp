#include "problem/groups.h"

#include <numeric>

#include "base/failure.h"
#include "problem/blocks.h"

namespace rootward {

Groups::Groups(std::span<const Index> labels) {
  const Blocks blocks(labels);
  for (Index k = 0; k < blocks.count(); ++k) {
    const std::span<const Index> block = blocks[k];
    const Index label = labels[block.front()];
    std::vector<Index>& list = label < 0 ? loose_ : members_;
    list.insert(list.end(), block.begin(), block.end());
    if (label < 0) continue;
    if (size_ != 0 && length(block) != size_) {
      fail(Status::kInvalidArgument,
           "group %" PRId64 " has %" PRId64 " variables, but those before it have %" PRId64
           "; all groups must be of one size",
           label, length(block), size_);
    }
    size_ = length(block);
  }
  if (size_ == 0) fail(Status::kInvalidArgument, "every label is negative, so there is no group");
}

Groups Groups::singletons(Index n) {
  std::vector<Index> labels(n);
  std::iota(labels.begin(), labels.end(), 0);
  return Groups(labels);
}

}  // namespace rootward
