#pragma once

#include "iteration/root_test.h"
#include "local_model/linearization.h"
#include "methods/broyden_update.h"

namespace rootward {

// The iterations of Vater and Borzi, "Convergence of a quasi-Newton method for solving systems of
// nonlinear underdetermined equations", as they stand there: unscaled, with a fixed step size.
class PlainIteration {
 public:
  enum class Rule {
    kBroyden,   // x -= step_size H F, with the update of the Moore-Penrose inverse H.
    kNewton,    // x -= step_size pinv(J) F.
    kGradient,  // x -= step_size J' F. Without step_size: Cauchy steps, halved until |F| falls.
  };

  PlainIteration(Context& context, Rule rule, Linearization& linearization, RootTest& test);

  void start();
  Status step();
  void forget_factors() { has_reusable_factors_ = false; }

 private:
  enum class Phase { kJudgeStart, kDirect, kMove, kExamine };

  Status advance();
  void make_euclidean(Vector direction);
  double expand(ConstVector direction);
  Status direct();
  Status direct_along_gradient();
  Status move();
  Status examine();
  Status stall(const char* cause);
  Status fail_evaluation();

  Context& context_;
  Rule rule_;
  Linearization& linearization_;
  RootTest& test_;
  BroydenUpdate broyden_;
  Point trial_;
  Buffer change_;  // The latest step, negated.
  Phase phase_ = Phase::kJudgeStart;
  double step_size_ = kNaN;
  double previous_norm_ = kInfinity;
  bool is_in_run_ = false;
  bool has_reusable_factors_ = false;
  bool skips_jacobian_ = false;
};

}  // namespace rootward
