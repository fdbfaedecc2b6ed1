#pragma once

#include "base/buffer.h"

namespace rootward {

// A box for x. An absent bound is infinite.
class Bounds {
 public:
  // Either array may be null. Throws, changing nothing, for NaN or crossed bounds.
  void set(Index n, const double* lower, const double* upper);
  // Allocates only if `other` has bounds and this never had.
  void assign(const Bounds& other);

  // Whether any entry on this process is bounded.
  bool any() const { return any_; }
  double lower(Index j) const { return any_ ? lower_[j] : -kInfinity; }
  double upper(Index j) const { return any_ ? upper_[j] : kInfinity; }
  bool is_fixed(Index j) const { return any_ && lower_[j] == upper_[j]; }
  bool contains(Index j, double value) const { return value >= lower(j) && value <= upper(j); }
  double clamp(Index j, double value) const {
    return any_ ? std::clamp(value, lower_[j], upper_[j]) : value;
  }

  // Whether x_j = value lies on a bound that stops a move with the sign of `direction`.
  bool blocks(Index j, double value, double direction) const {
    return is_fixed(j) || (direction < 0 && value <= lower(j)) ||
           (direction > 0 && value >= upper(j));
  }

  // `step` if value + step is inside; else -step; else the longest step that is.
  double step_inside(Index j, double value, double step) const {
    if (!any_ || contains(j, value + step)) return step;
    if (contains(j, value - step)) return -step;
    return upper_[j] - value >= value - lower_[j] ? upper_[j] - value : lower_[j] - value;
  }

  // Moves x to the nearest point of the box, and says whether that changed it.
  bool project(Vector x) const;

 private:
  bool any_ = false;
  Buffer lower_, upper_;
};

}  // namespace rootward
