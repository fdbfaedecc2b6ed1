#pragma once

#include "models/collocation/description.h"
#include "models/collocation/grading.h"

namespace rootward::collocation {

// Where equations are imposed: the interior points, and then a run of rows for each condition.
struct PointSet {
  struct Run {
    Condition condition;
    Index first = 0;
    Index count = 0;
    bool has_normals = false;
  };

  Index size() const { return length(shares); }

  Index interior = 0;
  std::vector<Run> runs;
  Values z, normals;  // In the user's coordinates, point by point.
  PointTable unit;
  Values shares;  // Of the volume, or of the boundary, that each point stands for. Each sums to 1.
};

// Points to fit a network of this width on. Of the user's own points, as many as that needs.
PointSet fitting_points(const Description& description, Index neurons, const Grading& grading = {});
// Points to train all the weights of such a network on. Of the user's own points, all that may be.
PointSet training_points(const Description& description, Index neurons);
// Points that are in neither set, for any width up to this one. Only a boundary of very few points
// is shared.
PointSet validation_points(const Description& description, Index neurons,
                           const Grading& grading = {});

}  // namespace rootward::collocation
