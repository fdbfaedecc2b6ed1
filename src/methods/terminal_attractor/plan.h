#pragma once

#include <string_view>

#include "iteration/options.h"

namespace rootward {

// The objective's excess over its minimum. The wide type holds the square of any norm.
using Excess = long double;

// The constants of non-suspiciousness. NaN where nothing is claimed.
struct Claims {
  double tolerance = kNaN;
  double gradient_floor = kNaN;
  double hessian_bound = kNaN;
};

// The course de/dt = -c e^p that the excess is to follow, and the time step of its Euler scheme.
class Plan {
 public:
  Plan() = default;
  // Throws if the options leave the time step open, or contradict the start.
  Plan(const Options& options, const Claims& claims, Excess first);

  static bool is_constant(const Options& options);

  // What one step is to gain. It never aims below the minimum.
  Excess gain(Excess excess) const;
  // The excess of the continuous flow after this many time steps.
  Excess course(Index steps) const;
  // Whether Theorem 1 keeps the run within the tolerance of the course.
  bool is_guaranteed() const { return time_step_ <= safe_time_step_; }
  // Until the flow arrives; 0 if it never does.
  double steps() const;
  std::optional<double> result(std::string_view name) const;

 private:
  double arrival_time() const;

  Excess first_ = 0;
  double rate_ = 1;
  double exponent_ = 1;
  double time_step_ = kNaN;
  double safe_time_step_ = kNaN;
  double safe_steps_ = kNaN;
};

}  // namespace rootward
