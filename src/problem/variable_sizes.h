#pragma once

#include "base/buffer.h"
#include "linalg/simd.h"
#include "linalg/vectors.h"

namespace rootward {

// How large each variable is in its own units, also while it passes through zero.
class VariableSizes {
 public:
  explicit VariableSizes(Index n) : largest_(n) {}

  void start(ConstVector x) {
    fill(largest_, 0);
    record(x);
    const double peak = max_abs(x);
    fallback_ = peak > 0 ? std::min(peak, 1.0) : 1;
  }
  void record(ConstVector x) {
    double* largest = largest_.data();
    vectorized([=] {
#pragma omp simd
      for (Index j = 0; j < length(x); ++j) largest[j] = kLarger(largest[j], std::abs(x[j]));
    });
  }

  // The largest |x_j| so far, or a guess if x_j has always been zero.
  double span(Index j) const { return largest_[j] > 0 ? largest_[j] : fallback_; }
  // |x_j|, unless that is far below its span. Never zero.
  double size(Index j, double value) const {
    return std::max(std::abs(value), largest_[j] > 0 || value == 0
                                         ? std::min(0x1p-10 * span(j), kLargestMemory)
                                         : 0);
  }
  // |x_j| wherever that is not zero, so that a distant start leaves no trace.
  double own_size(Index j, double value) const {
    return value != 0 ? std::abs(value) : size(j, value);
  }

 private:
  // Probes grow from a size that is too small, but one that a very distant start has left too large
  // would pass over the answer.
  static constexpr double kLargestMemory = 0x1p16;

  Buffer largest_;
  double fallback_ = 1;
};

}  // namespace rootward
