#pragma once

#include "base/views.h"

// Operations on one process's entries. Reductions over a distributed vector belong to Space.
namespace rootward {

double long_dot(ConstVector a, ConstVector b);
void long_add_scaled(double factor, ConstVector x, Vector y);
bool long_all_finite(ConstVector values);

// Below this length a library call costs more than the loop.
inline constexpr Index kShortVector = 16;

inline double dot(ConstVector a, ConstVector b) {
  if (length(a) >= kShortVector) return long_dot(a, b);
  double total = 0;
  for (Index i = 0; i < length(a); ++i) total += a[i] * b[i];
  return total;
}

// y += factor x.
inline void add_scaled(double factor, ConstVector x, Vector y) {
  if (length(x) >= kShortVector) return long_add_scaled(factor, x, y);
  for (Index i = 0; i < length(x); ++i) y[i] += factor * x[i];
}

inline bool all_finite(ConstVector values) {
  if (length(values) >= kShortVector) return long_all_finite(values);
  bool finite = true;
  for (const double value : values) finite &= std::isfinite(value);
  return finite;
}

inline void fill(Vector values, double value) { std::fill(values.begin(), values.end(), value); }
inline void copy(ConstVector from, Vector to) {
  if (length(from) > 4) {
    std::copy(from.begin(), from.end(), to.begin());
    return;
  }
  for (Index i = 0; i < length(from); ++i) to[i] = from[i];
}

// out = factor x. May be in place.
inline void scale(double factor, ConstVector x, Vector out) {
  for (Index i = 0; i < length(x); ++i) out[i] = factor * x[i];
}

// out = a * b, by entry. May be in place.
inline void multiply_entries(ConstVector a, ConstVector b, Vector out) {
  for (Index i = 0; i < length(a); ++i) out[i] = a[i] * b[i];
}

// NaN entries are skipped.
double max_abs(ConstVector values);

// The first entry that is NaN or infinite, or -1.
Index first_non_finite(ConstVector values);

}  // namespace rootward
