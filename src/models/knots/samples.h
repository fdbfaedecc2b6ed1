#pragma once

#include "models/knots/functional.h"

namespace rootward::knots {

// Data ready to fit: x increases strictly from 0 to 1, y is centred and of order 1, and the
// weights, which multiply squared residuals, are positive.
struct Samples {
  Points x, y, weight;
  Units units;
  double upper = 0;    // The user's largest x.
  double scatter = 0;  // The sum of squares among points that shared an x.
  double spread = 0;   // The sum of squares about the mean.
  double norm = 0;     // The sum of squares about the user's zero.
  double ridge = 0;    // A slight charge on each element's rise, which settles empty elements.

  double middle = 0;  // Of the range of y.

  Index size() const { return length(x); }
  // A steep line through a few close points can meet another far outside the data, in a spike that
  // no point sees. This is how far a value with so little support lies beyond half the range of y.
  double spike(double value, Index support, Index knots) const {
    constexpr Index kFewPoints = 4, kKnotsInSpike = 3;
    if (support > kFewPoints || knots < kKnotsInSpike) return 0;
    return std::max(0.0, std::abs(value - middle) - 1);
  }
};

// Checks, sorts, merges and scales the user's data. Empty `weights` means none.
Samples clean_samples(ConstVector x, ConstVector y, ConstVector weights);

// The two end points, and the centroids of about `bins` runs of the others.
Samples binned(const Samples& samples, Index bins);

// Both ends and `count` of the points between them, evenly spread by rank.
Points quantiles(const Samples& samples, Index count);

}  // namespace rootward::knots
