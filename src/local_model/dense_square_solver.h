#pragma once

#include "linalg/float_cg.h"
#include "linalg/mixed_lu.h"
#include "linalg/small_lu.h"
#include "local_model/dense_jacobian.h"
#include "local_model/factorization.h"

namespace rootward {

// Solves with a dense square A in the cheapest way that works. Broyden's update repairs an
// approximate inverse, so a few Krylov steps or a float32 LU often serve.
class DenseSquareSolver final : public SquareSolver, private LinearMap {
 public:
  // `storage` has room for A.
  DenseSquareSolver(ScaledSystem& system, Evaluator& evaluator, const DenseJacobian& jacobian,
                    Vector storage);

  void invalidate() override { is_ready_ = false; }
  void restart(bool is_exact) override;
  std::optional<Measure> solve(ScaledResidual& g, Vector d) override;
  double useful_contraction() const override { return 0.9; }
  void reduce(ScaledResidual& g, Vector d) override;
  double condition() override;

 private:
  // Within one solve the choice only moves down this list.
  enum class Way { kUndecided, kKrylov, kGradients, kFloat, kDouble };

  void apply(ConstVector v, Vector out) override { system_.apply(v, out); }
  void apply_transposed(ConstVector u, Vector out) override { system_.apply_transposed(u, out); }
  void precondition(ConstVector v, Vector out) override;

  bool is_inline() const { return small_ && !is_exact_; }
  void invert_diagonal();
  Way choose();
  bool factor_in_float();
  bool factor();
  void solve_in_place(Vector v);

  Evaluator& evaluator_;
  const DenseJacobian& jacobian_;
  Matrix factors_;
  MixedLu lu_;
  Way way_ = Way::kDouble;
  bool is_ready_ = false;
  bool is_exact_ = false;
  bool is_lagging_ = false;
  double factored_unit_ = 0;  // The scaled |F| when the factors were made; 0 if there are none.
  std::optional<GaussJordan> small_;
  std::optional<Gmres> gmres_;
  std::optional<FloatCg> gradients_;
  Buffer inverse_diagonal_, probe_, direction_, image_;
};

}  // namespace rootward
