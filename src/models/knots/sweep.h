#pragma once

#include "base/buffer.h"
#include "models/knots/data_functional.h"

namespace rootward::knots {

// The exact best place for one knot between two others, with all the values free. The sum of
// squares has a kink at every data point, so this finds what Newton's method cannot.
class Sweep {
 public:
  Sweep(DataFunctional& functional, const Points& pins) : functional_(functional), pins_(pins) {}

  // Moves each knot in turn, in O(m), and keeps the result if it is no worse.
  void improve(Spline& spline);
  // Sets each element's gain and split to those of the best knot that could be added to it.
  void price_insertions(Spline& spline);

 private:
  // One of the two knots that stay.
  struct Side {
    double x, value;
    Belief belief;
    Index point;  // The first data point at or after it.
  };
  struct Place {
    double x, gain;  // The gain in energy over having no knot.
  };

  void gather_from_right(const Spline& spline);
  Side right_side(const Spline& spline, Index knot) const {
    return {spline.knots[knot], spline.values[knot], from_right_[knot], points_[knot]};
  }
  Side advance(const Side& left, double x, double value) const;
  Place best_place(const Side& left, const Side& right, Index knots);

  DataFunctional& functional_;
  const Points& pins_;
  std::vector<Belief> from_right_;
  std::vector<Index> points_;
  Buffer work_;
  Spline trial_;
};

}  // namespace rootward::knots
