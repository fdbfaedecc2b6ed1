#pragma once

#include <optional>

#include "iteration/method.h"
#include "local_model/dense_quadratic_model.h"
#include "local_model/operator_quadratic_model.h"
#include "problem/callback_objective.h"

namespace rootward {

// The second derivatives at the current point, in the forms that the problem's size affords, and
// the scales of the variables that they imply.
class Curvature {
 public:
  Curvature(Context& context, CallbackObjective& objective);

  // Makes room for a dense Hessian at any size that memory allows.
  void require_dense();
  void start();
  // Call after each change of the current point.
  void refresh();

  // Whether a dense Hessian is the better form to begin with, and whether there is room for one.
  bool prefers_dense() const;
  bool has_dense() const { return dense_.has_value(); }
  DenseQuadraticModel& dense() { return *dense_; }
  QuadraticModel& model(bool is_dense) {
    return is_dense && dense_ ? static_cast<QuadraticModel&>(*dense_) : products_;
  }
  // How well to solve for a step, after one that cut the gradient's norm by `last_ratio`.
  Effort effort(double last_ratio, double gradient_tolerance) const;

  // Scales under which the Hessian's rows are of like size. Valid until the next call.
  ConstVector equilibrate(bool is_dense);
  // Among the variables that no bound holds; null if none is found. `scale` may be empty.
  const Buffer* find_negative_curvature(bool is_dense, ConstVector scale);

 private:
  Context& context_;
  CallbackObjective& objective_;
  std::optional<DenseQuadraticModel> dense_;
  OperatorQuadraticModel products_;
  Buffer sizes_, scale_, direction_;
};

// Whether scales differ so widely that rescaling the variables is worth the error of estimating
// them.
bool is_badly_scaled(ConstVector scale, ConstVector present_scale);

}  // namespace rootward
