#pragma once

#include <vector>

#include "base/views.h"

namespace rootward {

// Groups of coupled variables, all of one size, and the variables that are in none.
class Groups {
 public:
  // Equal labels form a group; a negative one means none. Throws unless the groups are alike.
  explicit Groups(std::span<const Index> labels);
  // Each of n variables alone.
  static Groups singletons(Index n);

  Index count() const { return length(members_) / size_; }
  Index size() const { return size_; }
  Index variable(Index group, Index slot) const { return members_[group * size_ + slot]; }
  std::span<const Index> loose() const { return loose_; }

 private:
  Index size_ = 0;
  std::vector<Index> members_, loose_;
};

}  // namespace rootward
