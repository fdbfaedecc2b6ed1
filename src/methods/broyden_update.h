#pragma once

#include "base/buffer.h"
#include "linalg/space.h"

namespace rootward {

// Broyden's update of an inverse that starts as the identity, for steps -step_size d:
//   H+ = H + (s - H y) s' H / (s' H y)      (Vater and Borzi, formula 13).
// Each update is a combination of two successive directions, so only those are stored.
// A Size other than 0 is the vectors' length, known to the compiler.
template <int Size>
class SizedBroydenUpdate {
 public:
  // Room for `history` updates of vectors up to this long.
  void reserve(Index history, Index size) {
    require_memory(static_cast<double>(history + 2) * static_cast<double>(size),
                   "Broyden's history", "lower the option \"history\"");
    directions_.resize((history + 2) * size);
    squares_.resize(history + 2);
    history_ = history;
    stride_ = size;
  }

  // Where to write the first direction of a run, before `begin`.
  Vector first() { return view(directions_.data(), Size > 0 ? Size : stride_); }
  void begin(const Space& space, double step_size) {
    space_ = &space;
    lag_ = 1 - step_size;
    count_ = 0;
    commit();
  }

  // Where to write the reduced residual at the new point, before `update`.
  Vector next() { return stored(count_); }
  // Turns that into the next direction, in place. It counts only after `commit`, so this can be
  // repeated.
  void update() {
    const Vector t = next();
    for (Index k = 0; k + 1 < count_; ++k) {
      const double along = space_->dot(stored(k), t) * (1 / squares_[k]);
      add_scaled(along, stored(k + 1), t);
      if (lag_ != 0) add_scaled(-lag_ * along, stored(k), t);
    }
    const double overlap = space_->dot(direction(), t);
    const double along = overlap / (squares_[count_ - 1] - overlap);
    scale(1 + along, t, t);
    if (lag_ != 0) add_scaled(-lag_ * along, direction(), t);
  }
  void commit() {
    squares_[count_] = space_->dot(next(), next());
    ++count_;
  }

  bool is_full() const { return count_ > history_; }
  ConstVector direction() { return stored(count_ - 1); }
  // The length of the latest direction over that of the first.
  double shrinkage() const { return std::sqrt(squares_[count_ - 1] / squares_[0]); }

 private:
  Vector stored(Index k) {
    return view(directions_.data() + k * stride_, Size > 0 ? Size : space_->size());
  }

  const Space* space_ = nullptr;
  Index history_ = 0;
  Index stride_ = 0;
  Index count_ = 0;
  double lag_ = 0;  // 1 - step_size.
  Buffer directions_, squares_;
};

using BroydenUpdate = SizedBroydenUpdate<0>;

}  // namespace rootward
