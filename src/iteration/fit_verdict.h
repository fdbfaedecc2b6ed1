#pragma once

#include "iteration/derivative_check.h"

namespace rootward {

// What a least-squares method knows of the point where it has stopped.
struct FitState {
  ConstVector column_norms;
  ConstVector gradient;  // J' F / |F|.
  ConstVector largest;   // The largest |x_j| so far.
  double rounding = 0;   // Of |F|^2, relative.
};

// Stopping is not success: this tests that the current point is a local minimum of |F|.
class FitVerdict {
 public:
  explicit FitVerdict(Context& context);

  // OK; CONTINUE if `scratch` holds a better point, found on a plateau; or a failure, explained in
  // the progress message.
  Status judge(Jacobian& jacobian, const FitState& state, Point& scratch);
  // The part of that which tests the Jacobian alone.
  Status judge_jacobian(Jacobian& jacobian, const FitState& state, Point& scratch);
  // The ending when better points keep turning up where the Jacobian promises none.
  Status give_up_on_plateau(Jacobian& jacobian, Point& scratch);

 private:
  enum class Side { kRises, kFalls, kUnchanged, kFlat, kUndefined };

  double size(const FitState& state, Index j) const {
    return state.largest[j] > 0 ? state.largest[j] : 1;
  }
  bool is_weak(const FitState& state, Index j) const;
  Side explore(const FitState& state, Index global_column, double sign, int bisections,
               Point& scratch);
  Status judge_weak_columns(const FitState& state, Point& scratch);
  bool is_repeatable(Jacobian& jacobian, const FitState& state, Point& scratch);
  double steepest_cosine(const FitState& state) const;
  double measure_noise(const FitState& state, Point& scratch);

  Context& context_;
  DerivativeCheck check_;
  Buffer norms_, sizes_;
};

}  // namespace rootward
