#pragma once

#include "models/knots/panels.h"

namespace rootward::knots {

// A spline is held as a reference spline plus offsets, so that a small error is not lost in the
// rounding of a large solution. The load is then f - r * reference. Besides the two hats, it is
// tested with the bubbles 1 - z^2 and z (1 - z^2), whose residuals measure the error.
struct ElementLoads {
  double left, right;
  std::array<double, 2> bubbles;
  double squares;    // In a fit, the weighted square of u - reference.
  double diffusion;  // The mean of a.
};

// How an element's bubbles meet its slope and its two hats, where a or r varies.
struct BubbleCoupling {
  std::array<double, 2> slope, left, right;
};

struct ElementIntegrals {
  std::vector<ElementLoads> loads;
  std::vector<BubbleCoupling> couplings;  // Empty for constant coefficients.
};

// Gauss quadrature on the pieces that panels and knots cut from each other. Also sets the masses
// and stiffnesses of the spline's elements.
void integrate_elements(const Description& description, const Panels& panels,
                        const Points& reference, Spline& spline, ElementIntegrals& integrals);

}  // namespace rootward::knots
