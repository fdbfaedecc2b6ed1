#pragma once

#include "local_model/factorization.h"
#include "local_model/operator_jacobian.h"

// Inexact solves from products alone.
namespace rootward {

// How accurately to solve: Eisenstat and Walker, "Choosing the forcing terms in an inexact Newton
// method", their second choice.
class Forcing {
 public:
  void restart(bool is_exact, bool is_impatient) {
    is_exact_ = is_exact;
    is_impatient_ = is_impatient;
    previous_norm_ = kNaN;
    loosest_ = 0.1;
  }
  void sharpen() {
    loosest_ = 1e-5;
    previous_norm_ = kNaN;
  }
  // `goal` is the |F| at which the solve will end, or 0.
  void advance(double residual_norm, double goal);
  double tolerance() const { return is_exact_ ? 1e-13 : tolerance_; }
  // For a solver whose convergence speeds up as it goes, so that a restart wastes work.
  double sharp_tolerance() const { return is_exact_ ? 1e-13 : std::max(tolerance_ / 30, enough_); }
  bool is_exact() const { return is_exact_; }
  bool is_impatient() const { return is_impatient_; }

 private:
  bool is_exact_ = false;
  bool is_impatient_ = false;
  double previous_norm_ = kNaN;
  double loosest_ = 0;
  double tolerance_ = 0;
  double enough_ = 0;
};

// GMRES; or MINRES, if GMRES is slow and the Jacobian proves symmetric. Where GMRES is quick, the
// inverse that it leaves carries a Broyden run at no further products.
class KrylovSquareSolver final : public SquareSolver, private LinearMap {
 public:
  KrylovSquareSolver(ScaledSystem& system, OperatorJacobian& jacobian, const Forcing& forcing);

  void invalidate() override {}
  void restart(bool /*is_exact*/) override { symmetry_ = Symmetry::kUnknown; }
  std::optional<Measure> solve(ScaledResidual& g, Vector d) override;
  void begin_run(ScaledResidual& g, Vector d) override {
    if (is_quick_) reduce(g, d);
  }
  double useful_contraction() const override { return is_quick_ ? 0.6 : 0; }
  void reduce(ScaledResidual& g, Vector d) override;

 private:
  enum class Symmetry { kUnknown, kSymmetric, kOther };

  void apply(ConstVector v, Vector out) override;
  void apply_transposed(ConstVector u, Vector out) override { system_.apply_transposed(u, out); }
  void precondition(ConstVector v, Vector out) override;
  KrylovResult iterate(ConstVector b, Vector d);
  KrylovResult iterate_at_length(bool is_symmetric, ConstVector b, Vector d);

  OperatorJacobian& jacobian_;
  const Forcing& forcing_;
  Gmres gmres_;
  Minres minres_;
  Symmetry symmetry_ = Symmetry::kUnknown;
  bool is_quick_ = false;
  Buffer scratch_;
};

// LSQR, for any shape. Its reduced coordinates are the step itself.
class LsqrSolver final : public Factorization {
 public:
  LsqrSolver(ScaledSystem& system, const Forcing& forcing);

  struct Result {
    Measure measure;
    bool is_truncated = false;
  };
  // Undamped, and stopped at the radius.
  Result solve_within(ScaledResidual& g, double radius, Vector d);
  // The inexact step of Calandra, Gratton, Riccietti and Vasseur: damped, and stopped when the
  // gradient of the damped model is small beside |s|^2.
  Result solve_damped(ScaledResidual& g, double damping, Vector d);

  const Space& reduced_space() const override { return system_.spaces.unknowns; }
  void reduce(ScaledResidual& g, Vector d) override { lsqr_.solve(system_, g.values(), d, goal()); }
  void expand(ConstVector d, Vector step) override { copy(d, step); }

 private:
  LsqrGoal goal() const;
  Result solve(ScaledResidual& g, const LsqrGoal& goal, Vector d);

  ScaledSystem& system_;
  const Forcing& forcing_;
  Lsqr lsqr_;
  Buffer image_;
};

}  // namespace rootward
