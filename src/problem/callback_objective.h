#pragma once

#include <optional>

#include "problem/gradient_differences.h"
#include "problem/objective.h"

namespace rootward {

// The user's objective. A derivative that is not given comes from differences of the one below it,
// and so does a second or third derivative whose callback has no value at a point.
class CallbackObjective final : public Objective {
 public:
  CallbackObjective(const Problem& problem, Evaluator& evaluator, const Bounds& bounds);

  // Forgets all that was learnt about the variables.
  void start(ConstVector x);
  // Learns from x, where the last gradient was taken. Nothing else changes a later result, so
  // evaluations may be repeated after an interruption.
  void settle_at(ConstVector x);

  double value(ConstVector x) override { return evaluator_.objective(x); }
  bool gradient(ConstVector x, double value, Vector gradient) override;
  bool hessian(const Site& site, Matrix hessian) override;
  bool hessian_product(const Site& site, ConstVector v, Vector product) override;
  bool third_derivative(const Site& site, ConstVector v, Vector product) override;

  bool has_second_derivatives() const {
    return problem_.hessian != nullptr || problem_.hessian_product != nullptr;
  }
  const VariableSizes& sizes() const { return sizes_; }
  // Null if the gradient is given.
  GradientDifferences* differences() { return differences_ ? &*differences_ : nullptr; }

 private:
  bool call_action(const char* name, rw_action_fn action, ConstVector x, ConstVector v,
                   Vector product);
  ConstVector gradient_at(const Site& site);
  double step_along(ConstVector x, ConstVector v, double fraction) const;
  bool columns_from_products(const Site& site, Matrix hessian);
  bool columns_from_gradients(const Site& site, Matrix hessian);
  bool difference_column(ConstVector gradient, Index j, Vector column);

  const Problem& problem_;
  Evaluator& evaluator_;
  const Bounds& bounds_;
  VariableSizes sizes_;
  std::optional<GradientDifferences> differences_;
  Buffer point_, base_gradient_, shifted_gradient_;
};

}  // namespace rootward
