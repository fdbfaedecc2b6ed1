#pragma once
#include <algorithm>
#include <array>

#include "base/views.h"

namespace rootward {

// A verdict survives one wild value, but not several. So before a success that rests on doubtful
// values, this evaluates one point many times: is the worst of them far outside the rest's scatter,
// and outside `floor`? `first` is the value known there; those that are not finite are passed over.
template <class Evaluate>
bool is_erratic(double first, double floor, Evaluate evaluate) {
  std::array<double, 17> values{first};
  for (std::size_t k = 1; k < values.size(); ++k) values[k] = evaluate();
  const auto finite =
      std::span(values.begin(), std::remove_if(values.begin(), values.end(),
                                               [](double value) { return !std::isfinite(value); }));
  if (2 * finite.size() < values.size()) return true;
  std::ranges::sort(finite);
  const double median = finite[finite.size() / 2];
  for (double& value : finite) value = std::abs(value - median);
  std::ranges::sort(finite);
  return finite.back() >
         1e6 * std::max({finite[finite.size() / 3], kEpsilon * std::abs(median), floor});
}

inline constexpr const char* kErraticMessage =
    "cannot tell whether x is a minimum: evaluations at that one point differ wildly";

}  // namespace rootward
