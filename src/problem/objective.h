#pragma once

#include "base/views.h"

namespace rootward {

// Where a higher derivative is wanted. Differences start from the gradient, if it is not empty.
struct Site {
  ConstVector x;
  ConstVector gradient;
};

// A function to minimise, with every derivative. As with Evaluator, a call that has no value
// answers infinity or false, and a stop is an exception.
class Objective {
 public:
  virtual ~Objective() = default;

  virtual double value(ConstVector x) = 0;
  // `value` is f(x), or NaN if the caller does not know it.
  virtual bool gradient(ConstVector x, double value, Vector gradient) = 0;
  // Fills the lower triangle of the packed matrix; the rest is scratch.
  virtual bool hessian(const Site& site, Matrix hessian) = 0;
  virtual bool hessian_product(const Site& site, ConstVector v, Vector product) = 0;
  // product = D^3 f(x)[v, v, .].
  virtual bool third_derivative(const Site& site, ConstVector v, Vector product) = 0;
};

}  // namespace rootward
