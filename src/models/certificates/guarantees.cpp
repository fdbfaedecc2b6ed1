#include "models/certificates/guarantees.h"

#include <algorithm>
#include <cmath>

namespace rootward {

std::optional<double> root_radius(double h) { return h < 0.25 ? std::optional(2.0) : std::nullopt; }

std::optional<double> damped_radius(double h) {
  if (!(6 * h < 1)) return std::nullopt;
  return 2 / (1 + std::sqrt(1 - 6 * h));
}

std::optional<double> damped_rate(double h, double step_size) {
  const std::optional<double> radius = damped_radius(h);
  if (!radius || !(step_size > 0 && step_size <= 1)) return std::nullopt;
  const double path = h * *radius;
  return 1 - step_size + step_size * path / (1 - 2 * path);
}

double theorem_2_step_size(double h) {
  if (!(32 * h < 1)) return 0;
  return std::min(1.0, (1 - 32 * h) * 3 / (16 * h));
}

std::optional<double> undamped_radius(double h) {
  constexpr int kTerms = 10000;
  // The path so far and the next step. Times h, they are t and s of the proof.
  double path = 0;
  double step = 1;
  for (int term = 0; term < kTerms && 3 * h * (path + step) < 1; ++term) {
    const double next = step * h * (path + step / 2) / (1 - 2 * h * (path + step));
    path += step;
    step = next;
    // While the path stays below `bound` the steps shrink by `ratio`; so it does, if their sum
    // fits.
    const double slack = 1e-12 * path;
    const double bound = path + slack;
    const double ratio = h * bound / (1 - 2 * h * bound);
    if (step < (1 - ratio) * slack) return bound;
  }
  return std::nullopt;
}

}  // namespace rootward
