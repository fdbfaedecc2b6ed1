#pragma once

#include "local_model/factorization.h"

namespace rootward {

class CholeskyFactorization;
class Forcing;
class LsqrSolver;
class SvdFactorization;

// A step of the linear model, in scaled unknowns.
struct Step {
  double length = 0;
  double fall = 0;         // The predicted relative fall of |diag(rows) F|^2; NaN if J failed.
  bool is_full = true;     // The radius did not restrict it.
  double contraction = 0;  // A Broyden run goes on while each step cuts |F| by this. 0: no run.
};

// J' J, packed, in its upper triangle; and J' f.
struct NormalEquations {
  const double* gram;
  const double* gradient;
};

struct LinearizationPolicy {
  bool is_bounded = false;
  // Solves at full accuracy, with the pseudo-inverse where A is rank deficient.
  bool is_exact = false;
  // Singular values below this share of the largest count as zero. NaN: only at rounding level.
  double rcond = kNaN;
  bool uses_cgls = false;
  // A matrix-free solve that does not converge quickly gives no step.
  bool is_quick_or_nothing = false;
};

// The problem near x, ready to solve with. Shape, storage, precision and the choice of LU,
// Cholesky, QR, SVD or Krylov solver are all behind it.
//
// In order: evaluate, set the scaling in system(), aim, step_within; then reduce and expand.
// A call that an interruption cuts short can be repeated.
class Linearization {
 public:
  // Only a method that `may_truncate` can use is_exact and rcond, which need an SVD's workspace.
  Linearization(const Environment& environment, bool may_truncate);
  ~Linearization();

  // Begins a solve. If `keeps_factors`, the last Jacobian stays in use until the next evaluate.
  void restart(const LinearizationPolicy& policy, bool keeps_factors = false);
  // Until the next restart, steps must be Newton's own, at a higher price: no descent test will
  // catch a poor one.
  void sharpen();

  // False if a callback has no value at x.
  bool evaluate(ConstVector x, ConstVector f, Accuracy accuracy);
  // For least squares, straight after evaluate: the column norms. False if J is not finite.
  bool measure_columns(ConstVector f, double f_norm, Vector norms);

  // What that found on its way, if it did. Valid until `aim`.
  std::optional<NormalEquations> normal_equations() const {
    if (!has_raw_gradient_) return std::nullopt;
    return NormalEquations{gram_storage_.data(), raw_gradient_.data()};
  }

  // The lower triangle of the J' J that measure_columns formed, if it is still held.
  bool normal_matrix(Matrix out) const;

  Jacobian& jacobian() { return *jacobian_; }
  ScaledSystem& system() { return system_; }
  bool is_wide() const { return is_wide_; }
  // Whether the last step may owe its length to errors in a singular matrix.
  bool is_near_singular(const Step& step, bool is_at_origin) const;
  // Whether even an undamped step may leave a residual.
  bool leaves_residual() const {
    return system_.has_frozen() ||
           system_.spaces.residuals.global_size() > system_.spaces.unknowns.global_size() ||
           problem_.kind == kLeastSquares;
  }
  // Whether the columns may be scaled one by one at no loss.
  bool scales_columns() const { return jacobian_->has_entries() || (!is_wide_ && has_gram()); }
  // Whether a step that is too long is shortened along its own direction, and not by damping.
  bool searches_line() const { return square_ != nullptr && problem_.form != JacobianForm::kDense; }
  // See ScaledSystem::freeze.
  void freeze(std::span<const bool> flags);

  // Sets the residual that steps are to cancel; it must stay unchanged until the step is made.
  void aim(ConstVector f, double f_norm);
  // Once per Jacobian, for inexact solves: |F| now, and the |F| that would end the solve.
  void set_forcing(double f_norm, double goal);
  double scaled_norm(ConstVector f, double f_norm);
  ScaledResidual& target() { return target_; }

  // The reduced direction d of the step -expand(d) that best cancels the target within about
  // `radius`. `d` has room for max_reduced_size() entries.
  Step step_within(double radius, Vector d);
  Index max_reduced_size() const;
  const Space& reduced_space() const { return active_->reduced_space(); }
  // With the factors of the last step: d for the residual f, at a reduced position that is the sum
  // of the steps taken (-d each), or empty to leave the damping out.
  void reduce(ConstVector f, ConstVector position, Vector d);
  // The change in x that d stands for, without the minus sign. Returns its scaled length.
  double expand(ConstVector d, Vector step);
  // What the model predicts for any change in x: the relative fall of |diag(rows) f|^2.
  double predicted_fall(ConstVector f, double f_norm, ConstVector change);

  // Whether the free columns are independent; true where that cannot be found out cheaply.
  bool has_full_rank();
  // For a caller that has factored the normal equations itself.
  void note_full_rank() { is_known_full_rank_ = true; }
  // About the condition number of the free columns; infinite where that is not cheap to find.
  double condition();

 private:
  void create_dense_solvers(bool may_truncate);
  void create_operator_solvers(bool may_truncate);
  void invalidate();
  bool has_gram() const;
  bool factor_undamped_gram();
  std::optional<Step> newton_step(double radius, Vector d);
  Step krylov_step(double radius, Vector d);
  Step damped_step(double radius, Vector d);
  std::optional<Measure> search_damping(double radius, Vector d);
  bool is_drowned(const Measure& measure) const;
  bool is_trustworthy(const Measure& measure);
  bool can_escalate() const;
  bool escalate();
  Vector reduced(Vector d) const { return d.first(reduced_space().size()); }

  const Problem& problem_;
  Evaluator& evaluator_;
  std::unique_ptr<Jacobian> jacobian_;
  ScaledSystem system_;
  ScaledResidual target_, trial_;
  LinearizationPolicy policy_;
  Index order_;
  bool is_wide_ = false;

  Buffer matrix_copy_;  // Holds the LU, QR or SVD factors, whichever came last.
  Buffer gram_storage_;
  std::unique_ptr<Forcing> forcing_;
  std::unique_ptr<SquareSolver> square_;
  std::unique_ptr<CholeskyFactorization> cholesky_;
  std::unique_ptr<DampedFactorization> band_cholesky_, qr_;
  std::unique_ptr<SvdFactorization> svd_;
  std::unique_ptr<LsqrSolver> lsqr_;

  DampedFactorization* damped_ = nullptr;  // The cheapest that has not failed on this Jacobian.
  Factorization* active_ = nullptr;        // The one behind the last step.
  bool is_sharp_ = false;
  bool may_be_regular_ = true;
  bool has_raw_gradient_ = false;
  bool is_known_full_rank_ = false;
  double damping_ = 0;
  std::optional<Measure> newton_;  // Of the undamped step for the target, once it is known.
  Buffer newton_direction_, raw_gradient_, row_scratch_;
};

}  // namespace rootward
