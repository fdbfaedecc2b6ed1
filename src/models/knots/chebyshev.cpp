#include "models/knots/chebyshev.h"

#include <numbers>

namespace rootward::knots {

Chebyshev::Chebyshev() {
  for (int i = 0; i < kTerms; ++i) {
    const double angle = std::numbers::pi * (i + 0.5) / kTerms;
    nodes_[i] = std::cos(angle);
    for (int k = 0; k < kTerms; ++k) {
      const int turns = k * (2 * i + 1) % (4 * kTerms);
      transform_[i][k] = std::cos(std::numbers::pi * turns / (2 * kTerms)) * (k ? 2 : 1) / kTerms;
    }
  }
  nodes_[kTerms] = -1 + 0x1p-34;
  nodes_[kTerms + 1] = 1 - 0x1p-34;
  powers_[0][0] = powers_[1][1] = 1;
  for (int k = 2; k < kTerms; ++k) {
    for (int j = 0; j <= k; ++j) {
      powers_[k][j] = (j > 0 ? 2 * powers_[k - 1][j - 1] : 0) - powers_[k - 2][j];
    }
  }
}

void Chebyshev::place(double left, double right, double* points) const {
  const double half = (right - left) / 2;
  const double lowest = std::nextafter(left, right), highest = std::nextafter(right, left);
  for (int i = 0; i < kPoints; ++i) {
    const double z = nodes_[i];
    const double x = z < 0 ? left + half * (1 + z) : right - half * (1 - z);
    points[i] = std::min(std::max(x, lowest), highest);
  }
}

Chebyshev::Interpolant Chebyshev::interpolate(const double* values) const {
  Interpolant result;
  const auto [lowest, highest] = std::minmax_element(values, values + kTerms);
  result.lowest = *lowest;
  result.highest = *highest;
  const double base = result.middle =
      values[kTerms / 2];  // Taken out, so that a constant stays exact.
  Row series{};
  for (int i = 0; i < kTerms; ++i) {
    for (int k = 0; k < kTerms; ++k) series[k] += transform_[i][k] * (values[i] - base);
  }
  result.mean = series[0] += base;
  result.tail = std::abs(series[kTerms - 1]) + std::abs(series[kTerms - 2]);

  Polynomial& polynomial = result.polynomial;
  int terms = kTerms;
  while (terms > 1 && std::abs(series[terms - 1]) <= kEpsilon * result.size()) --terms;
  polynomial.terms = terms + terms % 2;
  for (int k = terms - 1; k >= 0; --k) {
    for (int j = 0; j < kTerms; ++j) polynomial.coefficients[j] += series[k] * powers_[k][j];
  }
  result.error = result.tail;
  for (int i = kTerms; i < kPoints; ++i) {
    // Such a point speaks only for the sliver beyond the outermost node.
    result.error = std::max(result.error, 0.02 * std::abs(polynomial(nodes_[i]) - values[i]));
  }
  return result;
}

}  // namespace rootward::knots
