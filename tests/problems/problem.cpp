#include "problem.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace problems {

Vector Problem::residual_at(const Vector& x) const {
  Vector f(m, NAN);
  residual(x.data(), f.data());
  return f;
}

Vector Problem::jacobian_at(const Vector& x) const {
  Vector matrix(m * n);
  jacobian(x.data(), matrix.data());
  return matrix;
}

Problem circle_and_cubic() {
  return from_formula("circle and cubic", 2, {2, 3}, [](auto* x, auto* f) {
    f[0] = square(x[0]) + square(x[1]) - 5;
    f[1] = exp(x[0] - 1) + cube(x[1]) - 9;
  });
}

Units Units::random(int64_t m, int64_t n, uint64_t seed) {
  Random random(seed);
  Units units{Vector(n), Vector(m)};
  for (double& factor : units.unknowns) factor = std::pow(10, random.uniform(-12, 12));
  for (double& factor : units.residuals) factor = std::pow(10, random.uniform(-12, 12));
  return units;
}

Problem Units::apply(const Problem& problem) const {
  Problem scaled = problem;
  for (int64_t j = 0; j < problem.n; ++j) scaled.x0[j] *= unknowns[j];
  scaled.residual = [problem, units = *this](const double* x, double* f) {
    const int32_t code = problem.residual(units.original_unknowns({x, x + problem.n}).data(), f);
    for (int64_t i = 0; i < problem.m; ++i) f[i] *= units.residuals[i];
    return code;
  };
  if (!problem.jacobian) return scaled;
  scaled.jacobian = [problem, units = *this](const double* x, double* jacobian) {
    const int32_t code =
        problem.jacobian(units.original_unknowns({x, x + problem.n}).data(), jacobian);
    for (int64_t j = 0; j < problem.n; ++j) {
      for (int64_t i = 0; i < problem.m; ++i) {
        jacobian[i + j * problem.m] *= units.residuals[i] / units.unknowns[j];
      }
    }
    return code;
  };
  return scaled;
}

Vector Units::original_unknowns(std::span<const double> x) const {
  Vector original(x.size());
  std::ranges::transform(x, unknowns, original.begin(), std::divides());
  return original;
}

double Random::uniform(double low, double high) {
  state_ += 0x9e3779b97f4a7c15U;
  uint64_t bits = state_;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  bits ^= bits >> 31U;
  return low + (high - low) * static_cast<double>(bits >> 11U) * 0x1p-53;
}

double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return radius * std::cos(2 * std::numbers::pi * uniform());
}

Vector Random::normals(int64_t count, double deviation) {
  Vector values(count);
  for (double& value : values) value = deviation * normal();
  return values;
}

double max_norm(std::span<const double> values) {
  double largest = 0;
  for (const double value : values) {
    if (std::isnan(value)) return value;
    largest = std::max(largest, std::abs(value));
  }
  return largest;
}

double norm(std::span<const double> values) {
  const double largest = max_norm(values);
  if (largest == 0 || !std::isfinite(largest)) return largest;
  double sum = 0;
  for (const double value : values) sum += square(value / largest);
  return largest * std::sqrt(sum);
}

}  // namespace problems
