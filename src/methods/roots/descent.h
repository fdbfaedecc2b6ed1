#pragma once

#include "iteration/root_test.h"
#include "methods/roots/scaling.h"
#include "methods/trust_region.h"

namespace rootward {

// One stage of the search for a root, from the current point.
class RootDescent {
 public:
  RootDescent(Context& context, Linearization& linearization, RootTest& test);

  // With `reuses_factors`, the first run goes without a new Jacobian.
  void begin(Stage stage, Index history, bool reuses_factors = false);
  // One piece of work. Nothing when the stage can do no more; else CONTINUE or an ending.
  std::optional<Status> advance();
  // False while a move still waits for the test that belongs to the same iteration.
  bool is_between_iterations() const {
    return phase_ == Phase::kLinearize || phase_ == Phase::kEvaluate;
  }

  // Why the stage ended: its last trials had no value.
  bool was_blocked() const { return was_blocked_; }
  // Whether the linearization holds a finite Jacobian from this stage.
  bool has_jacobian() const { return has_jacobian_; }
  RootScaling& scaling() { return scaling_; }
  Point& scratch() { return region_.trial(); }

 private:
  enum class Phase { kLinearize, kPropose, kEvaluate, kSnap, kCorrect, kExamine, kEnded };

  Phase linearize();
  Phase propose();
  Phase evaluate();
  Phase after_trial();
  Phase correct();
  Phase examine();
  Phase close_run();
  double cautious_radius();
  bool is_polishing();

  Context& context_;
  Linearization& linearization_;
  RootTest& test_;
  RootScaling scaling_;
  TrustRegion region_;

  Stage stage_ = Stage::kDescent;
  Phase phase_ = Phase::kEnded;
  Status ending_ = Status::kContinue;
  Index jacobians_ = 0;
  std::array<double, 10> recent_reductions_{};
  bool is_stale_ = false;   // The factors come from an earlier solve.
  bool is_gamble_ = false;  // The first step is being tried beyond the cautious radius.
  bool was_blocked_ = false;
  bool has_jacobian_ = false;
  double cautious_radius_ = 0;

  // The end game. Corrections are relative to |x|, and measure its error where |F| no longer can.
  double x_size_ = 0;
  double correction_ = kInfinity;
  double least_correction_ = kInfinity;
  double travelled_ = 0;  // Since the Jacobian.
  bool has_local_terms_ = false;
  bool is_small_ = false;
  int misses_ = 0;
  int idle_corrections_ = 0;
};

}  // namespace rootward
