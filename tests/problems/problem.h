// A test problem as plain data, and ways to make one from another.
#pragma once
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "dual.h"

namespace problems {

using Vector = std::vector<double>;
// Returns what a callback of the C interface returns: 0, 1 for "not defined here", or a stop.
using Callback = std::function<int32_t(const double* x, double* output)>;

struct Problem {
  std::string name;
  int64_t m = 0;
  int64_t n = 0;
  Vector x0;
  Callback residual;
  Callback jacobian;  // Column-major, into a zeroed matrix. May be empty.

  [[nodiscard]] Vector residual_at(const Vector& x) const;
  [[nodiscard]] Vector jacobian_at(const Vector& x) const;
};

// Writes the column-major Jacobian of formula(x, f) at x, in the precision of Real.
template <class Real, class Formula>
void differentiate(const Formula& formula, int64_t m, int64_t n, const Real* x, Real* jacobian) {
  std::vector<Dual<Real>> point(x, x + n);
  std::vector<Dual<Real>> f(m);
  for (int64_t j = 0; j < n; ++j) {
    point[j].slope = 1;
    formula(std::as_const(point).data(), f.data());
    point[j].slope = 0;
    for (int64_t i = 0; i < m; ++i) jacobian[i + j * m] = f[i].slope;
  }
}

// A problem with an exact Jacobian, from one generic residual:
//   from_formula("circle", 1, {3, 4}, [](auto* x, auto* f) { f[0] = x[0]*x[0] + x[1]*x[1] - 1; })
template <class Formula>
Problem from_formula(std::string name, int64_t m, Vector x0, const Formula& formula) {
  const auto n = static_cast<int64_t>(x0.size());
  return {std::move(name),
          m,
          n,
          std::move(x0),
          [formula](const double* x, double* f) {
            formula(x, f);
            return 0;
          },
          [formula, m, n](const double* x, double* jacobian) {
            differentiate(formula, m, n, x, jacobian);
            return 0;
          }};
}

// One equation in one unknown: from_scalar("cubic", 1e5, [](auto x) { return x*x*x + x - 5; })
template <class Function>
Problem from_scalar(std::string name, double x0, const Function& function) {
  return from_formula(std::move(name), 1, {x0},
                      [function](auto* x, auto* f) { f[0] = function(x[0]); });
}

// x^2 + y^2 = 5, exp(x - 1) + y^3 = 9 from (2, 3). One root is (1, 2).
Problem circle_and_cubic();

// A change of units: each new unknown and residual is its factor times the old one.
struct Units {
  Vector unknowns;
  Vector residuals;

  // Every factor is log-uniform between 1e-12 and 1e12.
  static Units random(int64_t m, int64_t n, uint64_t seed);
  [[nodiscard]] Problem apply(const Problem& problem) const;
  [[nodiscard]] Vector original_unknowns(std::span<const double> x) const;
};

// Seeded numbers that are the same under every standard library (Steele, Lea and Flood's SplitMix).
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}
  double uniform(double low = 0, double high = 1);
  double normal();
  Vector normals(int64_t count, double deviation = 1);

 private:
  uint64_t state_;
};

// Both are NaN if any entry is; neither overflows.
double norm(std::span<const double> values);
double max_norm(std::span<const double> values);

}  // namespace problems
