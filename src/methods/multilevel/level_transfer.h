#pragma once

#include "problem/evaluator.h"
#include "problem/hierarchy.h"

namespace rootward {

// Carries vectors between a coarse level and the one above. False means that a callback had no
// value.
class LevelTransfer {
 public:
  LevelTransfer(const Hierarchy::Level& level, Evaluator& evaluator);

  // Measures the prolongation; `fine` is scratch. Throws if a callback fails.
  void start(Vector fine);

  bool prolong(ConstVector coarse, Vector fine) {
    return apply(prolongation_, Op::kPlain, coarse, fine);
  }
  bool restrict_gradient(ConstVector fine, Vector coarse) {
    return apply(prolongation_, Op::kTranspose, fine, coarse);
  }
  bool restrict_state(ConstVector fine, Vector coarse);
  // By how much prolongation lengthens a smooth vector: about the norm of P.
  double gain() const { return gain_; }

 private:
  bool apply(const Transfer& transfer, Op op, ConstVector v, Vector product);

  const Transfer& prolongation_;
  const Transfer* restriction_;
  Evaluator& evaluator_;
  Buffer row_scales_;
  double gain_ = kNaN;
};

}  // namespace rootward
