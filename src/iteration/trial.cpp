#include "iteration/trial.h"

#include "linalg/simd.h"

namespace rootward {

Trial evaluate_trial(Objective& objective, const Point& from, Point& trial, double needed,
                     double noise) {
  trial.merit = objective.value(trial.x);
  if (!std::isfinite(trial.merit)) return {};
  Trial result{from.merit - trial.merit};
  result.is_below_noise = std::abs(result.decrease) <= noise;
  if (!result.is_below_noise && result.decrease < needed) return result;
  if (!objective.gradient(trial.x, trial.merit, trial.f)) return {};
  result.has_gradient = true;
  const auto slopes = [n = length(from.x), x0 = from.x.data(), x1 = trial.x.data(),
                       g0 = from.f.data(), g1 = trial.f.data()] {
    double first = 0;
    double last = 0;
#pragma omp simd reduction(+ : first, last)
    for (Index j = 0; j < n; ++j) {
      first += g0[j] * (x1[j] - x0[j]);
      last += g1[j] * (x1[j] - x0[j]);
    }
    return std::pair{first, last};
  };
  std::tie(result.first_slope, result.last_slope) =
      length(from.x) < kShortVector ? slopes() : vectorized(slopes);
  if (result.is_below_noise) result.decrease = -(result.first_slope + result.last_slope) / 2;
  return result;
}

}  // namespace rootward
