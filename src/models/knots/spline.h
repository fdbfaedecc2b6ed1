#pragma once

#include <array>
#include <vector>

#include "base/views.h"

// Every free-knot problem minimises J(v) = integral of a v'^2/2 + r v^2/2 - f v over linear
// splines. A fit has a = 0 and the weight for r; data make r a sum of point masses. The residual is
// r v - f.
namespace rootward::knots {

using Points = std::vector<double>;

// The integrals over one element, with the hats of its left and right knots.
struct Element {
  double stiffness;  // The mean of a, over the width.
  double left_mass, cross_mass, right_mass;
  double left_residual, right_residual;
  double slope;
  double gain;   // The energy that more knots here could remove.
  double split;  // Where the first of them should go.

  double mass() const { return left_mass + 2 * cross_mass + right_mass; }
  // The curvature that is left at one knot when the other, which has `behind` from the elements
  // beyond it, is eliminated. No terms cancel, however graded the mesh.
  double carry(double behind, double near_mass, double far_mass) const {
    if (behind == kInfinity) return stiffness + far_mass;
    const double determinant =
        stiffness * mass() + std::max(0.0, left_mass * right_mass - square(cross_mass));
    return (behind * (stiffness + far_mass) + determinant) / (behind + stiffness + near_mass);
  }
};

// With optimal values, dJ/d(knot) = -bend * imbalance. All zero at the two ends.
struct Node {
  double bend;       // The change of slope: the weight of this knot's ReLU.
  double imbalance;  // Of the flux.
  double residual;   // r v - f - a' v' at the knot.
  double diffusion;  // a at the knot.
};

// A spline, with all that the methods need to know of J near it.
struct Spline {
  Points knots;  // Both ends included.
  Points values;
  std::vector<Element> elements;
  std::vector<Node> nodes;
  std::array<double, 2> end_stiffness{};  // Infinite where the value is prescribed.

  double energy = kInfinity;  // J, less a constant.
  double surcharge = 0;       // What the energy holds beyond J, to steer the search from spikes.
  double noise = 0;           // The rounding error of the energy.
  double error = 0;           // An estimate of J less its minimum over all functions.
  double movable_error = 0;   // The part of it that depends on the knots.
  bool is_exact = false;      // The error is at the level of rounding.

  Index element_count() const { return length(knots) - 1; }
  Index interior_count() const { return length(knots) - 2; }
  double width(Index element) const { return knots[element + 1] - knots[element]; }
  void resize_to_knots() {
    values.resize(knots.size());
    nodes.resize(knots.size());
    elements.resize(knots.size() - 1);
    nodes.front() = nodes.back() = {};
  }
};

// How much better `trial` is than `base`. Where rounding hides that in the energy, the error
// estimates decide.
inline double improvement(const Spline& base, const Spline& trial) {
  const bool is_hidden = base.noise > 1e-4 * base.error;
  return is_hidden ? base.error - trial.error : base.energy - trial.energy;
}

// The least width of an element at x, in an interval of length `span`.
inline double least_width(double x, double span) {
  return std::max(16 * kEpsilon * std::abs(x), 1e-90 * span);
}

inline bool is_pinned(const Points& pins, double knot) {
  return !pins.empty() && std::ranges::binary_search(pins, knot);
}

}  // namespace rootward::knots
