#pragma once
#include "iteration/method.h"

namespace rootward {

// F may have a value where its Jacobian has none, as a square root has on a bound at 0. Each
// retreat from such a point goes back towards x0, by a 64th of the one before.
class Retreat {
 public:
  void start() { count_ = 0; }

  // Moves the iterate; false if no retreat is left. `scratch` is overwritten.
  bool take(Context& context, ConstVector x0, Point& scratch) {
    constexpr int kMost = 8;
    const ConstVector x = context.progress.current.x;
    if (count_ == kMost || context.spaces.unknowns.all(std::ranges::equal(x, x0))) return false;
    const double share = std::ldexp(1.0, -6 * (count_ + 1));
    for (Index j = 0; j < length(x); ++j) scratch.x[j] = x[j] + share * (x0[j] - x[j]);
    scratch.merit = context.evaluator.residual(scratch.x, scratch.f);
    if (scratch.merit == kInfinity) return false;
    ++count_;
    context.progress.move_to(scratch);
    return true;
  }

 private:
  int count_ = 0;
};

}  // namespace rootward
