#pragma once

#include "models/knots/description.h"

namespace rootward::knots {

inline constexpr int kTerms = 16;

// In powers of z, which runs from -1 to 1 across a panel.
struct Polynomial {
  std::array<double, kTerms> coefficients{};
  int terms = 2;  // Even; the coefficients from here on are zero.

  // For a number, or a vector of numbers.
  template <class Real>
  void evaluate(const Real& z, Real& value) const {
    const Real z2 = z * z;
    Real even{}, odd{};
    for (int k = terms - 2; k >= 0; k -= 2) {
      even = even * z2 + coefficients[k];
      odd = odd * z2 + coefficients[k + 1];
    }
    value = even + z * odd;
  }
  double operator()(double z) const {
    double value = 0;
    evaluate(z, value);
    return value;
  }
  double derivative(double z) const {
    double value = 0;
    for (int k = terms - 1; k > 0; --k) value = value * z + k * coefficients[k];
    return value;
  }
};

struct Panel {
  double left, right;
  std::array<Polynomial, kRoleCount> curves;

  double coordinate(double x) const { return 2 * (x - left) / (right - left) - 1; }
};

// A step in a function, somewhere from `left` to `right`.
struct Jump {
  double left, right, size;
};

// The user's functions as piecewise polynomials, accurate to rounding. Sampling them once lets
// every later integral ignore the callbacks, and keeps J the same function on every mesh.
struct Panels {
  std::vector<Panel> list;  // From left to right.
  Index initial_count = 0;
  // The source's typical size; and what is left unresolved of it, relative to that, and where most.
  double source_size = 0;
  double uncertainty = 0;
  double uncertain_at = 0;

  // Whether some function needed many bisections, as at a kink, a jump or a singularity.
  bool is_rough() const { return length(list) > initial_count + 16; }
  // Where each panel begins.
  Points edges() const;
  // The jumps of one function, largest first.
  std::vector<Jump> jumps(Role role) const;
};

// Bisects `initial` panels until each function is resolved. Throws if one is not finite, if a is
// not positive or if r is negative. The weight of an approximation is returned squared.
Panels sample_panels(const Description& description, Index initial, Evaluator& evaluator,
                     void* user);

}  // namespace rootward::knots
