#pragma once

#include "iteration/fit_verdict.h"
#include "iteration/retreat.h"
#include "iteration/root_test.h"
#include "methods/trust_region.h"

namespace rootward {

// clang-format off
inline constexpr Option kGeodesicAcceleration{
    "geodesic_acceleration", OptionType::kInt, "[0, 1]", "1", 1, kLeastSquares, "lm",
    "1: bend each damped step along the curvature of F, at one more evaluation."};
inline constexpr Option kInnerSolver{
    "inner_solver", OptionType::kString, "direct cgls", "direct", 0, kLeastSquares, "lm",
    "How a step is solved for: by a factorisation, or inexactly by conjugate gradients."};
// clang-format on

enum class FitStrategy {
  kCorrected,  // "auto": steps are corrected with the same factors before a new Jacobian.
  kGeodesic,   // "lm": Levenberg-Marquardt, with geodesic acceleration.
};

// Least squares by a trust region, in unknowns scaled by the largest column norms so far.
class Fit final : public Method {
 public:
  Fit(Context& context, FitStrategy strategy);

  void start() override;
  Status step() override;
  bool normal_matrix(Matrix out) const override {
    return phase_ == Phase::kJudge && candidate_.merit == kInfinity &&
           linearization_.normal_matrix(out);
  }

 private:
  enum class Phase {
    kLinearize,
    kPropose,
    kAccelerate,
    kEvaluate,
    kSnap,
    kCorrect,
    kJudge,
    kRetreat,
    kNudge
  };

  // The full step is tried, whatever the radius, at the start and before giving up.
  enum class Gamble { kNone, kFirst, kLast };

  Status advance();
  void begin_descent();
  void begin_gamble(Gamble gamble, double cautious_radius);
  Status linearize();
  bool suits_short_cut() const;
  bool take_short_cut();
  bool doubts_fixed_columns();
  void remember_column_norms();
  void rescale();
  void survey();
  double first_radius(double scaled_size_of_x) const;
  Status propose();
  Status evaluate();
  bool wants_correction() const;
  void correct();
  void close_run();
  double typical_size(Index j) const;
  bool is_last_step(ConstVector change, double fall, double norm_before);
  void finish_early();
  bool is_differenced_forward() const {
    return !context_.problem.has_derivative() && accuracy_ == Accuracy::kForward;
  }
  bool needs_central_differences();
  void stop(bool is_converged);
  FitState state();
  bool measure_terms();
  Status judge();
  Status rule_out_saddle();
  Status retreat();
  Status nudge();

  Context& context_;
  FitStrategy strategy_;
  Linearization linearization_;
  TrustRegion region_;
  RootTest root_test_;
  FitVerdict verdict_;
  Retreat retreat_;

  Phase phase_ = Phase::kLinearize;
  Accuracy accuracy_ = Accuracy::kForward;
  bool accelerates_ = false;
  bool takes_short_cuts_ = false;
  bool is_first_jacobian_ = true;
  Gamble gamble_ = Gamble::kNone;
  bool has_tried_full_step_ = false;
  bool has_terms_ = false;
  bool was_blocked_ = false;
  bool meets_gradient_tolerance_ = false;
  double cautious_radius_ = 0;
  double start_norm_ = 0;
  double terms_ = 0;        // A bound on the norm of |J||x|.
  double fixed_terms_ = 0;  // The part of them that fixed unknowns made in the last Jacobian.
  double rounding_ = 0;     // Of |F|^2, relative.
  double last_image_ = 0;   // |J s| of the last step, if it was a full one; else 0.
  double rate_ = 1;         // Of convergence, by the last two steps.
  double last_unjudged_fall_ = kInfinity;
  double candidate_gradient_norm_ = 0;
  bool has_had_full_rank_ = false;
  int rounds_ = 0;
  Buffer x0_, column_norms_, largest_norms_;
  Point candidate_;  // The best point that has passed the verdict, but might be a saddle.
};

}  // namespace rootward
