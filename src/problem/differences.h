#pragma once

#include "problem/bounds.h"
#include "problem/evaluator.h"

namespace rootward {

// The columns of a dense column-major or a band matrix. Columns `period` apart share no row, so
// one evaluation differences all of them.
struct ColumnLayout {
  double* data = nullptr;
  Index rows = 0;
  Index columns = 0;
  Index lower = 0;
  Index upper = 0;
  Index origin = 0;  // Entry (i, j) is data[origin + i + j * stride].
  Index stride = 0;
  Index period = 0;

  static ColumnLayout dense(Matrix a) {
    return {a.data, a.rows, a.columns, a.rows, a.columns, 0, a.stride, a.columns};
  }
  static ColumnLayout band(double* data, Index order, Index lower, Index upper) {
    return {data,  order, order,         lower,
            upper, upper, lower + upper, std::min(order, lower + upper + 1)};
  }
  Index first_row(Index j) const { return std::max<Index>(0, j - upper); }
  Index end_row(Index j) const { return std::min(rows, j + lower + 1); }
  // Indexed by row.
  double* column(Index j) const { return data + origin + j * stride; }
};

enum class Accuracy { kForward, kCentral };

// Jacobians by finite differences. Each step adapts until it moves F by a set share of F's terms,
// so the units of x and F do not matter. No point lies outside the bounds.
class Differences {
 public:
  Differences(const Problem& problem, const Spaces& spaces, const Bounds& bounds,
              Evaluator& evaluator);

  // Discards the steps that earlier Jacobians taught.
  void forget() { is_informed_ = false; }
  // False if F is not defined on either side of x in some unknown.
  bool evaluate(ConstVector x, ConstVector f, Accuracy accuracy, const ColumnLayout& jacobian);

 private:
  template <class Visit>
  void for_group(Index group, Visit visit) const {
    for (Index j = group; j < jacobian_.columns; j += jacobian_.period) visit(j);
  }
  bool probe(Index group, double sign, Vector values);
  bool probe_either_side(Index group);
  void store_forward(Index j);
  bool first_estimate(Index group);
  void weigh_rows();
  double weight(Index row) const { return is_fit_ ? fit_weight_ : row_weights_[row]; }
  template <class Change>
  double response(Index j, Change change) const;
  double next_step(Index j, bool may_grow) const;
  void adapt(Index group);
  void shorten_for_offsets();
  void revive_unmoved_rows();
  void refine_centrally(Index group);
  double central_asymmetry(Index group, double widening);

  const Spaces& spaces_;
  const Bounds& bounds_;
  Evaluator& evaluator_;
  bool is_fit_;
  bool is_informed_ = false;
  double fit_weight_ = 0;
  double central_response_ = 0;  // Of the latest central difference, for a forward step.
  ColumnLayout jacobian_;
  ConstVector x_, f_;
  Buffer remembered_;  // A step, where it had to exceed the usual share of |x_j|; else 0.
  Buffer steps_, responses_, trial_steps_, point_;
  Buffer ahead_, behind_, row_weights_;
};

}  // namespace rootward
