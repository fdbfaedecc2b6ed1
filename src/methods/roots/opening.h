#pragma once

#include "methods/roots/descent.h"

namespace rootward {

// A differenced dense Jacobian costs n evaluations. A few products show whether the matrix-free
// descent will need far fewer, and it goes on for as long as its solves stay quick.
class MatrixFreeOpening {
 public:
  static bool suits(const Problem& problem) {
    constexpr Index kSmallestOrder = 64;
    return problem.form == JacobianForm::kDense && !problem.has_derivative() &&
           problem.m == problem.n && problem.n >= kSmallestOrder &&
           !problem.distribution.is_split();
  }

  MatrixFreeOpening(Context& context, RootTest& test)
      : problem_(as_operator(context.problem)),
        linearization_({problem_, context.spaces, context.bounds, context.evaluator}, false),
        descent_(context, linearization_, test) {
    begin();
  }

  void begin() {
    constexpr Index kHistory = 40;
    LinearizationPolicy policy;
    policy.is_quick_or_nothing = true;
    linearization_.restart(policy);
    descent_.begin(Stage::kDescent, kHistory);
  }
  RootDescent& descent() { return descent_; }

 private:
  static Problem as_operator(Problem problem) {
    problem.form = JacobianForm::kOperator;
    return problem;
  }

  Problem problem_;
  Linearization linearization_;
  RootDescent descent_;
};

}  // namespace rootward
