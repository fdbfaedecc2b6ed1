#pragma once

#include "base/buffer.h"
#include "linalg/vectors.h"

namespace rootward {

// A diagonal matrix, at first the identity. While it is a multiple of the identity its entries
// cost neither memory nor time.
class Diagonal {
 public:
  Diagonal() = default;
  explicit Diagonal(Index size) : entries_(size) {}

  bool is_uniform() const { return is_uniform_; }
  // Only while uniform.
  double value() const { return value_; }
  // Only while not uniform.
  ConstVector entries() const { return entries_; }
  double operator[](Index i) const { return is_uniform_ ? value_ : entries_[i]; }

  void set_uniform(double value) {
    value_ = value;
    is_uniform_ = true;
  }
  // The entries, for the caller to assign in full.
  Vector edit() {
    is_uniform_ = false;
    return entries_;
  }

  // out = factor D x. May be in place.
  void apply(ConstVector x, Vector out, double factor = 1) const {
    if (is_uniform_) {
      const double value = value_;
      for (Index i = 0; i < length(x); ++i) out[i] = value * x[i] * factor;
    } else {
      for (Index i = 0; i < length(x); ++i) out[i] = entries_[i] * x[i] * factor;
    }
  }

 private:
  Buffer entries_;
  double value_ = 1;
  bool is_uniform_ = true;
};

}  // namespace rootward
