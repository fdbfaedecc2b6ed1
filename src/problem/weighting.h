#pragma once

#include "base/buffer.h"

namespace rootward {

enum class Loss { kLinear, kHuber, kSoftL1, kCauchy };

// A row of weight zero counts as zero whatever the callbacks give for it, NaN included.
inline double weigh(double weight, double value) { return weight == 0 ? 0 : weight * value; }

// Weights and a robust loss rho, as a change of residuals: with z = w F / scale,
// r = scale sign(z) sqrt(rho(z^2)). Methods then see a plain sum of squares of r.
class Weighting {
 public:
  // Empty `weights` means none. They are copied.
  void configure(ConstVector weights, Loss loss, double scale);

  bool is_plain() const { return length(weights_) == 0 && loss_ == Loss::kLinear; }
  bool is_robust() const { return loss_ != Loss::kLinear; }

  Index used_rows(Index m) const { return m - std::ranges::count(weights_, 0.0); }

  // F becomes r.
  void apply(Vector f) const;
  // dr/dF for each row, given r.
  void slopes(ConstVector r, Vector slopes) const;
  // w F, given its r.
  double weighted_residual(double r) const;

 private:
  double robust_residual(double weighted) const;
  double robust_slope(double r) const;

  Buffer weights_;
  Loss loss_ = Loss::kLinear;
  double scale_ = 1;
};

}  // namespace rootward
