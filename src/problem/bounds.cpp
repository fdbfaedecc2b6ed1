#include "problem/bounds.h"

#include "base/failure.h"
#include "linalg/vectors.h"

namespace rootward {

void Bounds::set(Index n, const double* lower, const double* upper) {
  const auto low = [=](Index j) { return lower != nullptr ? lower[j] : -kInfinity; };
  const auto high = [=](Index j) { return upper != nullptr ? upper[j] : kInfinity; };
  bool any = false;
  for (Index j = 0; j < n; ++j) {
    if (std::isnan(low(j)) || std::isnan(high(j))) {
      fail(Status::kInvalidArgument, "a bound of x[%" PRId64 "] is NaN; use infinity for no bound",
           j);
    }
    if (low(j) > high(j) || low(j) == kInfinity || high(j) == -kInfinity) {
      fail(Status::kInvalidArgument,
           "the bounds of x[%" PRId64
           "] are crossed: no finite value lies between lower = %g and upper = %g",
           j, low(j), high(j));
    }
    any = any || std::isfinite(low(j)) || std::isfinite(high(j));
  }
  if (any) {
    lower_.resize(n);
    upper_.resize(n);
    for (Index j = 0; j < n; ++j) {
      lower_[j] = low(j);
      upper_[j] = high(j);
    }
  }
  any_ = any;
}

void Bounds::assign(const Bounds& other) {
  if (other.any_) {
    lower_.resize(length(other.lower_));
    upper_.resize(length(other.upper_));
    copy(other.lower_, lower_);
    copy(other.upper_, upper_);
  }
  any_ = other.any_;
}

bool Bounds::project(Vector x) const {
  if (!any_) return false;
  bool changed = false;
  for (Index j = 0; j < length(x); ++j) {
    const double inside = clamp(j, x[j]);
    changed = changed || inside != x[j];
    x[j] = inside;
  }
  return changed;
}

}  // namespace rootward
