#pragma once

#include "iteration/progress.h"
#include "problem/callback_objective.h"

namespace rootward {

// The objective as a function of one block of variables, with the others held. Derivatives are
// those at the point given to `focus`.
class BlockObjective final : public Objective {
 public:
  BlockObjective(const Problem& problem, Objective& whole, Index largest_block);

  // The point must stay as it is until the next call. Returns the block's share of it.
  Site focus(std::span<const Index> variables, const Point& point);

  double value(ConstVector x) override;
  bool gradient(ConstVector x, double value, Vector gradient) override;
  bool hessian(const Site& site, Matrix hessian) override;
  bool hessian_product(const Site& site, ConstVector v, Vector product) override;
  bool third_derivative(const Site& site, ConstVector v, Vector product) override;

 private:
  // A whole vector: `block` in the block's entries, and `others` or zero in the rest.
  ConstVector widened(ConstVector block, ConstVector others);
  void gather(ConstVector whole, Vector block) const;
  bool columns_from_products(Matrix hessian);

  Objective& whole_;
  std::span<const Index> variables_;
  Site site_;
  Buffer x_, gradient_, input_, output_;
  Buffer whole_hessian_;  // Empty unless the Hessian callback is the best source.
};

}  // namespace rootward
