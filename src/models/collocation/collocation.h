#pragma once

#include "models/collocation/equation.h"
#include "models/collocation/points.h"
#include "models/collocation/shallow_network.h"

namespace rootward::collocation {

// The equation and the boundary conditions on a set of points, one row for each.
class Collocation {
 public:
  // Throws EVALUATION_FAILED if a condition has no value.
  Collocation(Callbacks& callbacks, PointSet points);
  Collocation(const Collocation&) = delete;
  Collocation& operator=(const Collocation&) = delete;

  const PointSet& points() const { return points_; }
  Index size() const { return points_.size(); }
  PointTable make_jets() const { return {size(), partials_.all().columns}; }
  // The constant that best meets the boundary conditions.
  double mean_boundary_value() const;

  // Finds the residual for these jets; false if it has no value.
  bool evaluate(const PointTable& jets);
  // The same, and its partial derivatives.
  bool linearize(const PointTable& jets);
  ConstVector residual() const { return residual_; }
  const PointTable& partials() const { return partials_; }

  // After linearize: weights that give every row the units of u, whatever those of its equation.
  Values row_weights(double boundary_weight) const;
  // The matrix of ShallowNetwork::differentiate for the weighted rows.
  void jacobian(const ShallowNetwork& network, ConstVector weights, Matrix out);

  // The size of the residual over that of the data, inside or on the boundary,
  // whichever is larger. It depends on no units. Infinite if the equation has no value.
  double relative_residual(const ShallowNetwork& network);

 private:
  void read_condition(const PointSet::Run& run);
  Values row_scales() const;

  Callbacks& callbacks_;
  PointSet points_;
  Equation equation_;
  PointTable partials_, scratch_;
  Values boundary_values_, residual_;
};

}  // namespace rootward::collocation
