#pragma once

#include "models/network/training_state.h"
#include "problem/weighting.h"

namespace rootward {

// The damped Gauss-Newton system of a network's regression, factored in the smaller of its two
// dimensions. With weight decay on a wide network, J' J is n by n but differs from a multiple of
// the identity only by a matrix of the data's rank, so Woodbury's identity solves with it.
class DampedSystem {
 public:
  DampedSystem(TrainingState& state, Index m);

  // At x with weighted residual f. False if the Jacobian is not finite.
  bool linearize(ConstVector x, ConstVector f, const Weighting& weighting);
  // False if rounding has made the damped matrix indefinite.
  bool factor(double damping);

  // step = -(J' J + damping I)^-1 J' f.
  void solve(Vector step);
  // Moves `step`, which led to the residual `trial`, by the same solve with that residual. This
  // follows a curved valley at the cost of products alone.
  void correct(ConstVector trial, Vector step);

  ConstVector gradient() const { return gradient_; }
  double squared_jacobian_norm() const { return trace_; }
  // Below this the damping is lost in the rounding of the Gram matrix.
  double least_damping() const { return 2 * kEpsilon * max_abs(diagonal_); }
  // The least weight, other than 0, on an error of prediction.
  double least_weight() const { return least_weight_; }

 private:
  Matrix matrix() { return {entries_.data(), length(diagonal_), length(diagonal_)}; }
  void split(ConstVector f, ConstVector step);
  void solve_wide(ConstVector f, Vector change);

  TrainingState& state_;
  Index equations_;
  double decay_;
  double damping_ = 0;
  double trace_ = 0;
  double least_weight_ = 1;
  ConstVector x_, f_;
  // The strict upper triangle and the diagonal keep the Gram matrix; the lower one is its factor.
  Buffer entries_, diagonal_;
  std::vector<double> ones_;
  Buffer weights_, gradient_, errors_, pull_, image_, change_;
};

}  // namespace rootward
