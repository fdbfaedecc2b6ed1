#pragma once

#include "problem/bounds.h"
#include "problem/evaluator.h"
#include "problem/variable_sizes.h"

namespace rootward {

// The gradient from values of the objective, all within the bounds. Central differences also give
// each variable's curvature, from which its step is chosen; so no step depends on units.
class GradientDifferences {
 public:
  GradientDifferences(Index n, Evaluator& evaluator, const Bounds& bounds,
                      const VariableSizes& sizes);

  bool is_central = true;
  double measured_noise = 0;  // Of the objective, where it exceeds one rounding.

  // Forgets the steps.
  void start();
  bool evaluate(ConstVector x, double value, Vector gradient);
  // Later gradients begin from the steps that the last one chose.
  void keep_steps();

  // What the last central gradient found for one variable.
  struct Section {
    double slope = 0;
    double curvature = 0;
    double step = 0;  // 0 if the objective did not change.
    double noise = 0;
    bool has_flat_side = false;

    bool shows_curvature() const { return std::abs(curvature) * step * step > 16 * noise; }
  };
  const Section& section(Index j) const { return sections_[j]; }
  double kept_step(Index j) const { return central_steps_[j]; }

 private:
  double value_along(Index j, double& offset);
  bool forward(Index j, double value, double& slope);
  bool sample(Index j, double value, double step, Section& section);
  double better_step(Index j, const Section& section) const;
  bool central(Index j, double value, Section& section);

  Evaluator& evaluator_;
  const Bounds& bounds_;
  const VariableSizes& sizes_;
  Buffer point_, central_steps_, forward_steps_;
  std::vector<Section> sections_;
};

}  // namespace rootward
