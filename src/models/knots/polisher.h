#pragma once

#include "models/knots/newton.h"
#include "models/knots/sweep.h"

namespace rootward::knots {

// The local search on one set of points. Every spline given to it must be evaluated on them.
class Polisher {
 public:
  static constexpr int kRounds = 10;

  Polisher(const Samples& samples, Evaluator& evaluator, const Points& pins)
      : pins_(pins),
        functional_(samples, evaluator),
        newton_(functional_, pins, 3),
        followers_(functional_, held_, 3),
        sweep_(functional_, pins) {}

  DataFunctional& functional() { return functional_; }

  // Newton steps and a sweep. Returns whether it gained enough to be worth repeating.
  bool polish_once(Spline& spline);
  void polish(Spline& spline, int rounds = kRounds);

  // Looks beyond the local minimum `base` for a better one, and leaves it in `found`.
  bool escape(Spline& base, Spline& found);

  // Every gap between points holds a slight minimum of its own. Tries each knot in the next gap on
  // either side, with the others free to follow. Returns whether that gained anything.
  bool hop(Spline& spline, Spline& trial);

 private:
  void grow(Spline& spline, Index count);
  void shrink(Spline& spline, Index count);

  const Points& pins_;
  DataFunctional functional_;
  Newton newton_;
  Points held_;  // The pins, and the knot that hops.
  Newton followers_;
  Sweep sweep_;
};

}  // namespace rootward::knots
