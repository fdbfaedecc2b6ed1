#pragma once

#include "models/linear/way.h"

namespace rootward {

// A point with the sizes |A||x| + w |b| against which its residual f = A x - b is measured.
struct Candidate {
  Candidate(Index n, Index m) : point(n, m), sizes(m) {}

  Point point;
  Buffer sizes;
  // The backward error of Oettli and Prager, max |f_i| / sizes_i. No scaling affects it.
  double level = kInfinity;
};

// Decides what a candidate is worth, from its true residual.
class LinearVerdict {
 public:
  enum class Finding { kSolved, kInconsistent, kOpen };

  explicit LinearVerdict(Coefficients& a);

  // `first` is the residual at x0.
  void start(ConstVector first);
  // Fills in all but x.
  void measure(Candidate& candidate);
  // Whether more refinement could gain nothing.
  bool is_exact(const Candidate& candidate);
  // The share of the residual that the next correction may leave.
  double reduction(const Candidate& candidate);
  // Once refinement has ended. `has_converged`: the way has not given up.
  Finding judge(const Candidate& candidate, Way& way, bool has_converged, bool is_last_way);

 private:
  double scaled_norm(ConstVector values);
  double remaining_share(const Candidate& candidate);
  Finding judge_least_squares(const Candidate& candidate, Way& way);

  Coefficients& a_;
  double rounding_;
  Buffer right_side_;  // What the residual is to be small beside: |b|, or the first residual.
  Buffer scaled_, suspect_, leftover_, change_;
};

}  // namespace rootward
