#pragma once

#include "base/buffer.h"
#include "linalg/space.h"

namespace rootward {

// Broyden's update of an inverse that starts as the identity, for steps -step_size d:
//   H+ = H + (s - H y) s' H / (s' H y)      (Vater and Borzi, formula 13).
// Each update is a combination of two successive directions, so only those are stored.
class BroydenUpdate {
 public:
  // Room for `history` updates of vectors up to this long.
  void reserve(Index history, Index size);

  // Where to write the first direction of a run, before `begin`.
  Vector first() { return slot(0); }
  void begin(const Space& space, double step_size);

  // Where to write the reduced residual at the new point, before `update`.
  Vector next() { return slot(count_).first(space_->size()); }
  // Turns that into the next direction, in place. It counts only after `commit`, so this can be
  // repeated.
  void update();
  void commit();

  bool is_full() const { return count_ > history_; }
  ConstVector direction() { return slot(count_ - 1).first(space_->size()); }
  // The length of the latest direction over that of the first.
  double shrinkage() const { return std::sqrt(squares_[count_ - 1] / squares_[0]); }

 private:
  Vector slot(Index k) { return view(directions_.data() + k * stride_, stride_); }

  const Space* space_ = nullptr;
  Index history_ = 0;
  Index stride_ = 0;
  Index count_ = 0;
  double lag_ = 0;  // 1 - step_size.
  Buffer directions_, squares_;
};

}  // namespace rootward
