#pragma once

#include "problem/problem.h"

namespace rootward {

// A model that can bound its own Jacobian, for certificates.
struct LipschitzModel : Model {
  // A gamma with |J(x) - J(y)| <= gamma |x - y| for all x and y within `radius` of `centre`.
  virtual double lipschitz(ConstVector centre, double radius) const = 0;
  // A lower bound on the m-th singular value of J at every x. Above 0 only if gamma is global too.
  virtual double least_singular_value() const { return 0; }
};

}  // namespace rootward
