#pragma once

#include "iteration/progress.h"
#include "local_model/dense_quadratic_model.h"

namespace rootward {

// Nocedal's limited-memory BFGS approximation of the inverse Hessian.
class Lbfgs {
 public:
  // Forgets everything. Allocates only to grow.
  void reserve(Index n, Index memory);
  void clear() { count_ = 0; }

  // Learns from the step between two points, unless it shows no positive curvature.
  void update(const Point& from, const Point& to);
  // step = -H gradient. H starts from a multiple of diag(scale)^2, and a scale of 0 takes a
  // variable out; an empty scale is all ones. False if nothing is known about the step's length.
  bool find_step(ConstVector gradient, ConstVector scale, Vector step);
  // The same, with H starting from the inverse of an earlier Hessian.
  void find_step(ConstVector gradient, DenseQuadraticModel& earlier, Vector step);

 private:
  struct Pair {
    double curvature;  // s.y
    double squares;    // y.y
    double inverse;    // Of s.y over the variables that are in; 0 to skip the pair.
    double weight;     // From the first loop of the recursion.
  };

  // Counted from the newest.
  Index slot(Index age) const { return newest_ - age + (age > newest_ ? slots_ : 0); }
  Vector s(Index slot) { return view(vectors_.data() + 2 * slot * stride_, n_); }
  Vector y(Index slot) { return view(vectors_.data() + (2 * slot + 1) * stride_, n_); }
  double weigh_pairs(ConstVector scale);
  template <class Mask, class First>
  void recurse(Vector step, Mask mask, First apply_first);

  Index n_ = 0;
  Index stride_ = 0;
  Index slots_ = 0;
  Index count_ = 0;
  Index newest_ = 0;
  Buffer vectors_;
  Array<Pair> pairs_;
};

}  // namespace rootward
