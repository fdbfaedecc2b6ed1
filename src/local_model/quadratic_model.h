#pragma once

#include "base/buffer.h"
#include "problem/evaluator.h"
#include "problem/objective.h"

namespace rootward {

// What a step s of a regularised model promises. Without a step, the decrease is 0.
struct ModelStep {
  double decrease = 0;  // Of the Taylor polynomial, without the regularising term.
  double length = 0;    // |s / scale|.
};

// How far an iterative solve goes.
struct Effort {
  double tolerance = 0;  // On the model's gradient, relative to the objective's.
  Index iterations = 0;
};

// The objective near a point, with a Hessian that may be indefinite. It works in the variables
// s / scale, where a scale of 0 holds a variable still; steps and directions come back unscaled.
// A Hessian that cannot be evaluated counts as zero.
class QuadraticModel {
 public:
  QuadraticModel(Objective& objective, Index n);
  virtual ~QuadraticModel() = default;

  // Evaluates nothing yet. The views must stay valid. An empty scale is all ones.
  virtual void move_to(const Site& site) { site_ = site; }
  virtual void set_scale(ConstVector scale) { scale_ = scale; }

  // product = H v, whatever the scale.
  virtual void multiply(ConstVector v, Vector product) = 0;
  // A direction of descent, which is Newton's where the Hessian is positive definite.
  // False if its length means nothing, for want of positive curvature.
  virtual bool newton_step(Effort effort, Vector step) = 0;
  // Minimises g.s + s.H s / 2 + weight |s|^3 / 3.
  virtual ModelStep cubic_step(double weight, Effort effort, Vector step) = 0;
  // Minimises g.s + s.H s / 2 + D^3 f[s, s, s] / 6 + weight |s|^4 / 4, locally.
  ModelStep quartic_step(double weight, Effort effort, Vector step);
  // False if there is no such direction, or none was found in this many products.
  virtual bool find_negative_curvature(Index iterations, Vector direction) = 0;
  // Scales under which the Hessian's rows are of like size, found from the variables' `sizes`.
  virtual void equilibrate(ConstVector sizes, Vector scale) = 0;

 protected:
  // These take and give scaled vectors.
  virtual void apply(ConstVector v, Vector product) = 0;
  // v = M^-1 v, for a positive definite M near the Hessian.
  virtual void precondition(Vector /*v*/) {}
  void apply_action(bool (Objective::*action)(const Site&, ConstVector, Vector), ConstVector v,
                    Vector product);
  // out = scale * v: a gradient into the scaled variables, or a step out of them.
  void rescale(ConstVector v, Vector out) const;

  Objective& objective_;
  Index n_;
  Site site_;
  ConstVector scale_;
  Buffer residual_, direction_, product_, unscaled_;

 private:
  Buffer model_gradient_, previous_gradient_, third_;
};

// The first t > 0 at which slope(t) turns positive, given slope(0) < 0 and the size of t.
template <class Slope>
double first_minimum(double guess, Slope slope) {
  double low = 0;
  double low_slope = slope(low);
  double high = guess;
  double high_slope = slope(high);
  for (int doubling = 0; high_slope < 0 && doubling < 200; ++doubling) {
    low = std::exchange(high, 2 * high);
    low_slope = std::exchange(high_slope, slope(high));
  }
  // False position, in its Illinois form.
  const double negligible = -1e-10 * slope(0);
  double t = high;
  for (int iteration = 0, side = 0; iteration < 40; ++iteration) {
    t = low + (high - low) * (low_slope / (low_slope - high_slope));
    const double value = slope(t);
    if (!(std::abs(value) > negligible)) break;
    const int moved = value < 0 ? -1 : 1;
    (moved < 0 ? low : high) = t;
    (moved < 0 ? low_slope : high_slope) = value;
    if (moved == side) (moved < 0 ? high_slope : low_slope) /= 2;
    side = moved;
  }
  return t;
}

}  // namespace rootward
