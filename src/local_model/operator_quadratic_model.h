#pragma once

#include "local_model/quadratic_model.h"

namespace rootward {

// Knows the Hessian by its products alone, and solves by conjugate gradients.
class OperatorQuadraticModel final : public QuadraticModel {
 public:
  using QuadraticModel::QuadraticModel;

  void multiply(ConstVector v, Vector product) override {
    if (!objective_.hessian_product(site_, v, product)) fill(product, 0);
  }
  bool newton_step(Effort effort, Vector step) override;
  ModelStep cubic_step(double weight, Effort effort, Vector step) override;
  bool find_negative_curvature(Index iterations, Vector direction) override;
  void equilibrate(ConstVector sizes, Vector scale) override;

 private:
  struct Descent {
    ModelStep step;
    bool met_negative_curvature = false;  // Along direction_; only without a weight.
  };

  void apply(ConstVector v, Vector product) override {
    apply_action(&Objective::hessian_product, v, product);
  }
  Descent descend(ConstVector gradient, double weight, Effort effort, Vector step);
  ConstVector scaled_gradient();
};

}  // namespace rootward
