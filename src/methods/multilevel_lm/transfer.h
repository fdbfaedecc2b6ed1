#pragma once

#include "linalg/ruge_stueben.h"
#include "local_model/dense_jacobian.h"
#include "methods/multilevel_lm/options.h"
#include "problem/groups.h"

namespace rootward::multilevel_lm {

// The prolongation P from the coarse variables, which are those of the kept groups and the loose
// ones. One interpolation between groups serves every slot in them.
class Transfer {
 public:
  Transfer() = default;
  // Splits Riccietti's auxiliary matrix: the sum over the slots X of J_X' J_X / |J_X' J_X|_inf.
  // `scratch` has a row for each residual and a column for each group.
  Transfer(DenseJacobian& jacobian, const Groups& groups, double threshold,
           Interpolation interpolation, Matrix scratch);

  Index size() const { return length(kept_); }
  Index nonzeros() const { return nonzeros_; }

  void prolong(ConstVector coarse, Vector fine) const;
  // coarse = P' fine.
  void restrict_gradient(ConstVector fine, Vector coarse) const;
  void restrict_state(StateRestriction restriction, ConstVector fine, Vector coarse) const;
  // The kept variables take the coarse values, and all others are zero.
  void embed(ConstVector coarse, Vector fine) const;
  // out = J P.
  void multiply(const DenseJacobian& jacobian, Matrix out) const;
  // The columns of the kept variables.
  void select(DenseJacobian& jacobian, Matrix out) const;

 private:
  std::vector<Index> kept_;
  SparseColumns columns_;
  Index nonzeros_ = 0;
};

}  // namespace rootward::multilevel_lm
