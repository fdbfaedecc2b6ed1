#pragma once

#include "linalg/damped_qr.h"
#include "models/collocation/collocation.h"
#include "problem/evaluator.h"

namespace rootward::collocation {

// Least squares in the output layer (v, d) of a network whose hidden layer stays as it is. The
// columns are dependent to rounding, so only Householder QR with a trace of damping keeps the
// digits.
class OutputSolver {
 public:
  static constexpr double kRoundingDamping = 1e-30;

  // There must be more rows than neurons.
  OutputSolver(Index rows, Index neurons);

  Matrix matrix() { return matrix_; }
  // False if the matrix is zero or not finite. Dampings are relative to the square of its norm.
  bool factor(double damping);
  void damp(double damping);
  // Sets the network's output layer. Overwrites the target.
  void solve(Vector target, ShallowNetwork& network);

 private:
  Buffer storage_, solution_;
  Matrix matrix_;
  DampedQr qr_;
};

struct OutputPolicy {
  double boundary_weight = 1;
  double least_damping = OutputSolver::kRoundingDamping;
  int most_steps = 60;
};

// Solves the rows for the network's output layer, by a damped Gauss-Newton iteration that begins at
// the function `start`. A linear equation takes one factorisation. False if it could not begin.
bool fit_output_layer(Collocation& rows, const ShallowNetwork& start, OutputPolicy policy,
                      Evaluator& evaluator, ShallowNetwork& network);

}  // namespace rootward::collocation
