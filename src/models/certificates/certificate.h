#pragma once

#include <optional>

#include "problem/problem.h"

namespace rootward {

// What is proved about a start. Each measurement errs on the safe side of its rounding.
class Certificate {
 public:
  // Without a Lipschitz constant, the problem's model must compute one.
  Certificate(const Problem& problem, void* user, ConstVector x0, std::optional<double> lipschitz);

  // A value by its name in certificates.h. Throws for any other name.
  double get(const char* name) const;
  // Infinite if none is proved at this step size.
  double rate(double step_size) const;

 private:
  double residual_norm_ = 0;
  double lipschitz_ = 0;
  double least_singular_value_ = 0;
  double newton_length_ = kInfinity;  // |F| / sigma.
  double proximity_ = kInfinity;
  double any_start_residual_ = 0;
};

}  // namespace rootward
