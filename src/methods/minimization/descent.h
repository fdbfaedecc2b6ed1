#pragma once

#include "iteration/minimizer.h"
#include "methods/minimization/curvature.h"
#include "methods/minimization/lbfgs.h"

namespace rootward {

// A line search along Newton's or the L-BFGS direction, projected onto the bounds. Where one kind
// of direction stalls or crawls, it rescales the variables or turns to another.
class Descent final : public Minimizer {
 public:
  // Without `uses_hessian` it begins with L-BFGS whatever derivatives are given.
  Descent(Context& context, bool uses_hessian);

 private:
  enum class Direction { kLbfgs, kDenseNewton, kTruncatedNewton };

  void begin() override;
  Outcome advance() override;
  void refresh() override;
  bool recover(int attempt) override;
  const Buffer* find_negative_curvature() override;
  double patience() const override { return direction_kind_ == Direction::kLbfgs ? 20 : 3; }

  void review();
  void turn_to(Direction kind, ConstVector new_scale);
  bool keeps_factor();
  void find_direction();
  bool solve_for_direction(ConstVector scale);
  ConstVector hold_at_bounds(ConstVector scale);
  bool hold_crossings();
  void guess_length();
  double place_trial(double stride);
  Outcome search_line();
  Outcome take(Point& point, const Trial& trial, double stride);
  ConstVector scale() const { return is_scaled_ ? ConstVector(scale_) : ConstVector(); }

  const bool uses_hessian_;
  Curvature curvature_;
  Lbfgs lbfgs_;
  Buffer direction_, scale_, free_scale_;
  Point trial_, best_trial_;

  Direction first_kind_ = Direction::kLbfgs;
  Direction direction_kind_ = Direction::kLbfgs;
  bool is_scaled_ = false;
  bool has_direction_ = false;
  bool is_cautious_ = false;  // The last search was cut short, perhaps by a bound.
  double last_ratio_ = 1;     // Of the gradient's norm.
  double last_slope_ = 0;     // g.s of the last step.
  Index next_review_ = 0;
};

}  // namespace rootward
