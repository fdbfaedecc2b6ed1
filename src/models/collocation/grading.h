#pragma once

#include "models/collocation/jets.h"

namespace rootward::collocation {

// A map of [0, 1] onto itself that crowds neurons and points where a 1D solution changes fast.
// The spacing follows a local length scale, which changes no faster than the position does.
class Grading {
 public:
  // The identity.
  Grading() = default;
  // Fine at both ends, where layers usually are.
  static Grading towards_ends(double finest);
  // For a solution with these jets at increasing positions.
  static Grading following(ConstVector positions, ConstMatrix jets);

  // This one, made finer where the misses at these increasing positions are largest.
  Grading refined(ConstVector positions, ConstVector misses) const;

  bool is_uniform() const { return positions_.size() == 2; }
  // The map, continued straight past the ends, and its slope.
  double position(double share) const;
  double spacing(double share) const;

 private:
  static constexpr double kCoarsest = 0.25;

  Grading(Values positions, Values scales);
  Index segment(double share) const;

  Values positions_{0, 1};
  Values spacings_{1, 1};
  Values shares_{0, 1};
  double spacing_per_scale_ = 1 / kCoarsest;
};

}  // namespace rootward::collocation
