#pragma once

#include <map>

#include "iteration/minimizer.h"
#include "methods/block_newton/block_objective.h"
#include "methods/minimization/curvature.h"
#include "problem/blocks.h"

namespace rootward {

// Block Gauss-Seidel with one Newton step for each block, as in Herrera, Cai, Doktorova and
// Falgout, "Convergence Analysis for 1D Neural Network Method". A step of the solver visits every
// block.
class BlockNewton final : public Minimizer {
 public:
  explicit BlockNewton(Context& context);

 private:
  // How the search along one block's direction went.
  struct Search {
    Trial trial;
    double promise = 0;  // Of the last trial.
    int rejections = 0;
  };

  void begin() override;
  Outcome advance() override;
  void refresh() override { curvature_.refresh(); }
  const Buffer* find_negative_curvature() override;
  // Convergence is linear, and may be slow.
  double patience() const override { return 100; }

  bool is_dense(Index size) const;
  void find_damped_direction(std::span<const Index> variables, const Site& site);
  bool find_plain_direction(const Site& site);
  double place_trial(std::span<const Index> variables, double stride);
  Search search_line(std::span<const Index> variables);
  void take(const Trial& trial, Trial& sweep);
  bool has_hardly_moved();
  void step_jointly(Trial& sweep);

  const Blocks& blocks_;
  const Index largest_;
  BlockObjective block_objective_;
  Curvature curvature_;
  // One model for each size of block.
  std::map<Index, DenseQuadraticModel> dense_models_;
  std::map<Index, OperatorQuadraticModel> operator_models_;
  std::optional<double> step_size_;
  Buffer direction_, joint_direction_, sizes_, scale_, plain_hessian_;
  Array<std::int32_t> pivots_;
  Point point_, trial_;
};

}  // namespace rootward
