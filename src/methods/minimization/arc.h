#pragma once

#include "iteration/minimizer.h"
#include "methods/minimization/curvature.h"
#include "methods/minimization/regularization.h"

namespace rootward {

// Adaptive regularisation on one level. An iteration is one trial, accepted or not. Steps are
// measured by the Euclidean norm, unless that stalls or crawls: the variables are then rescaled.
class Arc : public Minimizer {
 public:
  explicit Arc(Context& context);

  std::optional<double> result(std::string_view name) const override;
  // Order 1 is steepest descent, whose steps are cheap and many.
  Index default_iteration_limit() const override {
    return Minimizer::default_iteration_limit() * (regularization_.order == 1 ? 50 : 1);
  }

 protected:
  void begin() override;
  Outcome advance() override;
  void refresh() override;
  bool recover(int attempt) override;
  const Buffer* find_negative_curvature() override;
  double patience() const override { return regularization_.order == 1 ? 100 : 5; }

  Outcome take_taylor_step(bool is_dense, Effort effort);
  Effort full_effort() const { return curvature_.effort(last_ratio_, gradient_tolerance()); }
  void take(const Trial& trial);
  bool has_rejected() const { return rejections_ > 0; }

  Curvature curvature_;
  Regularization regularization_;
  Buffer step_;
  Point trial_;

 private:
  void rescale(ConstVector new_scale);
  void reset_weight();
  ConstVector scale() const { return is_scaled_ ? ConstVector(scale_) : ConstVector(); }

  Buffer scale_;
  bool is_dense_ = false;
  bool is_scaled_ = false;
  int rejections_ = 0;  // In a row.
  double last_ratio_ = 1;
  Index next_review_ = 0;
};

}  // namespace rootward
