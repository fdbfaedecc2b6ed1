#pragma once

#include "models/knots/panels.h"

namespace rootward::knots {

// Interpolation at the Chebyshev points of one panel. Two more points, close to its edges, reveal a
// jump or a layer that lies outside them.
class Chebyshev {
 public:
  static constexpr int kPoints = kTerms + 2;

  struct Interpolant {
    Polynomial polynomial;
    double mean = 0, middle = 0;
    double lowest = 0, highest = 0;
    double tail = 0;   // The last coefficients: the error, if the function is smooth.
    double error = 0;  // The same, or more if the points by the edges disagree.

    double size() const { return std::max(-lowest, highest); }
  };

  Chebyshev();

  // kPoints points, strictly between the edges.
  void place(double left, double right, double* points) const;
  Interpolant interpolate(const double* values) const;

 private:
  using Row = std::array<double, kTerms>;

  std::array<double, kPoints> nodes_{};
  std::array<Row, kTerms> transform_{};  // Row i: what value i adds to each coefficient.
  std::array<Row, kTerms> powers_{};     // Row k: T_k in powers of z.
};

}  // namespace rootward::knots
