#pragma once

#include "base/buffer.h"

namespace rootward {

enum class Loss { kLinear, kHuber, kSoftL1, kCauchy };

// Weights and a robust loss rho, as a change of residuals: with z = w F / scale,
// r = scale sign(z) sqrt(rho(z^2)). Methods then see a plain sum of squares of r.
class Weighting {
 public:
  // Empty `weights` means none. They are copied.
  void configure(ConstVector weights, Loss loss, double scale);

  bool is_plain() const { return length(weights_) == 0 && loss_ == Loss::kLinear; }
  bool is_robust() const { return loss_ != Loss::kLinear; }
  // A dropped row counts as zero whatever the callbacks give for it.
  bool drops(Index row) const { return length(weights_) > 0 && weights_[row] == 0; }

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
