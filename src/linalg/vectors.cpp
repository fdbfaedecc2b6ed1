#include "linalg/vectors.h"

#include "linalg/simd.h"

namespace rootward {

// These stay off BLAS: it would wake its threads for a memory-bound loop, and a sum would then
// depend on their number.
double long_dot(ConstVector a, ConstVector b) {
  return sum_over(length(a), [=](Index i) { return a[i] * b[i]; });
}

void long_add_scaled(double factor, ConstVector x, Vector y) {
  vectorized([=] {
#pragma omp simd
    for (Index i = 0; i < length(x); ++i) y[i] += factor * x[i];
  });
}

bool long_all_finite(ConstVector values) {
  return sum_over(length(values), [=](Index i) { return 0 * values[i]; }) == 0;
}

double max_abs(ConstVector values) {
  return max_over(length(values), [=](Index i) { return std::abs(values[i]); });
}

Index first_non_finite(ConstVector values) {
  const auto found = std::ranges::find_if(values, [](double v) { return !std::isfinite(v); });
  return found == values.end() ? -1 : found - values.begin();
}

}  // namespace rootward
