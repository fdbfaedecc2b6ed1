#pragma once

#include "models/knots/samples.h"

namespace rootward::knots {

// A run of points, reduced to its least-squares line. Every sum is about the run's own centre, so
// nothing cancels when runs are short or weights differ widely.
struct Run {
  double weight = 0;
  double x = 0, y = 0;  // The centre.
  double moment = 0;    // The weighted sum of squares of x about it.
  double slope = 0;
  double misfit = 0;  // The weighted sum of squares about the line.
  Index count = 0;
};

// What the points on one side of a knot say of its value: precision (value - mean)^2.
struct Belief {
  double precision = 0;
  double mean = 0;
};

// Half the weighted sum of squares of a fit to data.
class DataFunctional final : public Functional {
 public:
  DataFunctional(const Samples& samples, Evaluator& evaluator)
      : Functional(evaluator), samples_(samples) {
    units_ = samples.units;
  }

  double relative_error(const Spline& spline) const override;
  // Evaluates a spline whose knots have only been rounded. It does not count, and cannot stop.
  void refresh(Spline& spline) { complete(spline, Values::kOptimal); }
  const Samples& samples() const { return samples_; }

  // The first point at or after `knot`, looking from `first`. The last knot comes after them all.
  Index locate(double knot, Index first) const;
  Run summarise(Index first, Index end) const;
  // The belief at `to`, from the one at `from` and the run between them.
  Belief carry(const Belief& belief, double from, double to, const Run& run) const;

 private:
  void complete(Spline& spline, Values values) override;
  // The run, with the belief as one more point, and the ridge pulling its slope to `rest`.
  Run joined(const Belief& belief, double from, double to, const Run& run, double rest) const;
  // Solving again, with the ridge at rest on the present slopes, removes its bias.
  void solve_values(Spline& spline, bool is_again);
  void measure(Spline& spline) const;

  const Samples& samples_;
  std::vector<Run> runs_, joined_;
};

}  // namespace rootward::knots
