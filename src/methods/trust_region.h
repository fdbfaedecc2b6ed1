#pragma once

#include "iteration/method.h"
#include "local_model/linearization.h"
#include "methods/broyden_update.h"

namespace rootward {

// The trust region that the root and least-squares methods share. A run is a Levenberg-Marquardt
// step and then corrections with the same factors: Broyden's iteration on the regularised system
// F(x + J'z) + damping z = 0, which without damping is the method of Vater and Borzi.
//
// The caller linearises and scales, then: aim; and for each run propose, evaluate, (accept,)
// (correct, take_correction, evaluate, ...) close. Any one call can be repeated if interrupted.
class TrustRegion {
 public:
  TrustRegion(Context& context, Linearization& linearization);

  // Begins a descent. A run makes at most `history` corrections.
  void start(Index history);
  // In scaled unknowns.
  double radius = kInfinity;
  // |x / columns|.
  double scaled_size_of_x();

  // Targets the current residual, and freezes the unknowns that the bounds hold.
  void aim();
  // J' diag(rows) g there.
  ConstVector gradient();
  // Places the run's first trial. Nothing is placed if the step's length is 0.
  const Step& propose();
  const Step& step() const { return step_; }
  // The fall that the step promised before the bounds cut it.
  double free_fall() const { return free_fall_; }
  // Adds half the geodesic acceleration (Transtrum and Sethna) to the first trial, at one
  // evaluation. False if the path bends too much for this step.
  bool accelerate();
  void shorten_step(double factor);

  void evaluate();
  Point& trial() { return trial_; }
  // The trial's scaled |F| over that at the start of the run, and the same for the one before it.
  double reached() const { return reached_; }
  double reached_before() const { return reached_before_; }
  Index trials() const { return trials_; }
  // The trial's fall over the predicted one. Falls below `rounding` count as agreement.
  double gain(double rounding = 0) const;
  bool improves(double rounding = 0) const;
  void accept();
  bool is_at_iterate() const { return is_at_iterate_; }
  // The latest step, negated.
  ConstVector change() const { return change_; }

  // Whether a Broyden run that has come this far should go on.
  bool is_contracting() const;
  bool can_correct() const {
    return step_.contraction > 0 && !is_cut_ && !broyden_.is_full() && reached_ < kInfinity;
  }
  // Works out the next correction, with or without Broyden's update; returns its scaled length.
  double correct(bool uses_secant);
  // The reduced length of that correction over the first step's.
  double shrinkage() const { return broyden_.shrinkage(); }
  void take_correction();

  // Ends the run and adjusts the radius; true if the iterate moved.
  bool close();
  // The factor by which the run cut the scaled |F|.
  double best() const { return best_; }

 private:
  Index target_current(bool follows_gradient);
  bool place_step();
  void place_trial(ConstVector from);
  bool pin_blocked_unknowns();
  void bend_along_bounds();

  Context& context_;
  Linearization& linearization_;
  BroydenUpdate broyden_;
  Point trial_;
  Step step_;
  double free_fall_ = 0;
  double unit_ = 1;  // The scaled |F| at the start of the run.
  double reached_ = 1, reached_before_ = 1, best_ = 1, best_gain_ = 0;
  Index trials_ = 0;
  Index held_before_ = 0;
  bool tries_free_step_ = false;
  bool is_bounded_ = false, is_retargeted_ = false;
  bool is_cut_ = false, is_at_iterate_ = false, has_moved_ = false;
  Buffer change_, position_, scratch_, row_scratch_;
  Array<bool> is_frozen_;
};

}  // namespace rootward
