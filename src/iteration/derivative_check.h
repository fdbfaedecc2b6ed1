#pragma once

#include "iteration/method.h"

namespace rootward {

struct WorstEntry {
  double error = 0;  // Relative, after the uncertainty of the differences.
  Index row = 0;
  Index column = 0;
  double given = 0;
  double expected = 0;

  bool is_wrong() const { return error > 1e-4; }
};

// Holds derivatives against values of the function.
class DerivativeCheck {
 public:
  explicit DerivativeCheck(Context& context);

  enum class Outcome { kAgrees, kDisagrees, kUndefined };
  // Along one direction that weighs every column alike; one evaluation if all is well.
  // `column_norms` are 0 for columns to leave out, and `sizes` are the scales of the unknowns.
  // `scratch` is overwritten.
  Outcome along_a_direction(Jacobian& jacobian, const Point& point, ConstVector column_norms,
                            ConstVector sizes, Point& scratch);

  // Entry by entry, in two or more evaluations a column. For a gradient the point's f is its own
  // single row, and `jacobian` is null.
  WorstEntry worst_entry(Jacobian* jacobian, const Point& point, Point& scratch);
  // The worst entry in words, if it is wrong and the problem is small enough to search.
  std::optional<Message> find_wrong_entry(Jacobian& jacobian, const Point& point, Point& scratch);
  // Words for a disagreement along a direction.
  Message describe_mismatch(Jacobian& jacobian, const Point& point, Point& scratch);

 private:
  bool values_at(Point& scratch, Vector values);
  double size_of_unknown(double x, ConstVector f) const;
  void difference_column(const Point& point, ConstVector f, Index column, Point& scratch);

  Context& context_;
  Buffer direction_;
  Buffer image_, other_side_, terms_, estimate_, uncertainty_;
  Array<bool> is_repeated_;
};

}  // namespace rootward
