#pragma once

#include "models/knots/spline.h"
#include "problem/evaluator.h"

namespace rootward::knots {

// The user's quantity is origin + scale * ours.
struct Unit {
  double origin = 0;
  double scale = 1;

  double to_user(double ours) const { return origin + scale * ours; }
  double from_user(double theirs) const { return (theirs - origin) / scale; }
};

struct Units {
  Unit x, value, energy;
};

enum class Values { kOptimal, kGiven };

// J for one problem, in units in which nothing overflows.
class Functional {
 public:
  explicit Functional(Evaluator& evaluator) : evaluator_(evaluator) {}
  virtual ~Functional() = default;

  // Fills in the spline from its knots, in O(n). Counts as an evaluation, so a limit may throw.
  void evaluate(Spline& spline, Values values = Values::kOptimal) {
    admit(spline);
    complete(spline, values);
  }
  // The error of an evaluated spline, relative to the norm of what it approximates.
  virtual double relative_error(const Spline& spline) const = 0;
  const Units& units() const { return units_; }

 protected:
  void admit(Spline& spline) {
    evaluator_.objective({});
    spline.resize_to_knots();
  }
  virtual void complete(Spline& spline, Values values) = 0;

  Evaluator& evaluator_;
  Units units_;
};

}  // namespace rootward::knots
