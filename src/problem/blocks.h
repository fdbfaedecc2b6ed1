#pragma once

#include <vector>

#include "problem/problem.h"

namespace rootward {

// A partition of the variables, in the order in which the blocks are visited.
class Blocks {
 public:
  // One label for each variable; equal labels form a block, and lower ones come first.
  explicit Blocks(std::span<const Index> labels);
  // Throws if the problem has none.
  static const Blocks& of(const Problem& problem);

  Index count() const { return length(starts_) - 1; }
  // The block's variables, in increasing order.
  std::span<const Index> operator[](Index block) const {
    return view(&variables_[starts_[block]], starts_[block + 1] - starts_[block]);
  }
  // Every variable, block after block.
  std::span<const Index> variables() const { return variables_; }

 private:
  std::vector<Index> variables_, starts_;
};

}  // namespace rootward
