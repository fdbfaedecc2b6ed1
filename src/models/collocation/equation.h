#pragma once

#include "models/collocation/callbacks.h"

namespace rootward::collocation {

// The user's equation at fixed points, and its partial derivatives with respect to the jets.
class Equation {
 public:
  // z must outlive it.
  Equation(Callbacks& callbacks, const double* z, Index count);

  // False if it has no value at one of the points.
  bool evaluate(ConstMatrix jets, Vector residual);
  // Each point depends on its own jet alone, so one call shifts an entry at all points at once.
  // Central differences come first; an entry that proves linear is then differenced over a step as
  // large as itself, which loses no digits.
  bool differentiate(ConstMatrix jets, ConstVector residual, Matrix partials);

 private:
  struct Difference {
    double step = 0;
    double bend = 0;  // The largest second difference.
  };

  void load(ConstMatrix jets);
  UserJets arguments() { return {u_.data(), du_.data(), d2u_.data()}; }
  bool call(Vector residual);
  bool call_shifted(ConstMatrix jets, Index position, double shift, Vector residual);
  Difference difference(ConstMatrix jets, Index position, double step, ConstVector residual,
                        Vector partial);
  bool lengthen(ConstMatrix jets, Index position, double step, double doubt, ConstVector residual,
                Vector partial);

  Callbacks& callbacks_;
  const double* z_;
  Values u_, du_, d2u_, above_, below_;
};

}  // namespace rootward::collocation
