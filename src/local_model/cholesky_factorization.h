#pragma once

#include "local_model/factorization.h"
#include "local_model/gram_matrix.h"
#include "local_model/operator_jacobian.h"

namespace rootward {

// Cholesky of the Gram matrix, formed from a dense Jacobian or given by the user. G stays in the
// upper triangle of `storage` and L takes the lower. A floor under the diagonal, at the level of
// G's rounding, keeps it positive definite; a step that leans on the floor is flagged inaccurate.
class CholeskyFactorization final : public DampedFactorization {
 public:
  // Exactly one of the two Jacobians is given.
  CholeskyFactorization(ScaledSystem& system, Evaluator& evaluator, Matrix storage,
                        const DenseJacobian* dense, OperatorJacobian* products);

  enum class Floor {
    kNone,    // Exact solves, for the papers' plain iterations.
    kFloat,   // G is formed in single precision.
    kSafe,    // A better factorisation takes over where this one is inaccurate.
    kLowest,  // None does, so the floor is as low as will factor.
  };
  Floor floor() const { return floor_; }
  void set_floor(Floor floor) { floor_ = floor; }

  // Forms J' J before any scaling is known, and from it the column norms and J' f. False if the
  // squares left the range of double precision, or J is not finite.
  bool build_unscaled(ConstVector f, Vector column_norms, Vector gradient);
  // The lower triangle of that J' J, if it is still held.
  bool copy_unscaled(Matrix out) const;
  // Keeps what does not depend on the frozen unknowns.
  void refreeze();
  // Whether the free columns are independent, as far as a Gram matrix can tell.
  bool has_full_rank();

  Measure solve(ScaledResidual& g, Vector d) override;
  double condition() override;

 private:
  bool build() override;
  bool build_from_callback();
  bool damp(double damping) override;
  bool factor_with_floor(double damping, double share);
  void divide(Op op, Vector v) override { solve_triangular(storage_, Triangle::kLower, op, v); }
  void keep_diagonal();
  Measure solve_wide(ScaledResidual& g, Vector d);

  Matrix storage_;
  OperatorJacobian* products_;
  std::optional<GramBuilder> builder_;
  Floor floor_ = Floor::kSafe;
  bool is_unscaled_ = false;
  double trace_ = 0;
  Buffer diagonal_, outer_scale_, floors_;
};

}  // namespace rootward
