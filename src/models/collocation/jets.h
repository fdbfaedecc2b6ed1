#pragma once

#include <array>
#include <vector>

#include "base/views.h"

// A jet is u, its gradient and the upper triangle of its Hessian at one point, in that order and in
// unit coordinates, in which the domain's bounding box is [0, 1] along each axis.
namespace rootward::collocation {

using Values = std::vector<double>;
inline constexpr Index kMostDimensions = 3;

// The axes along which an entry of a jet differentiates; -1 for none.
struct JetEntry {
  Index first = -1;
  Index second = -1;

  constexpr Index order() const { return Index{first >= 0} + Index{second >= 0}; }
};

constexpr Index jet_size(Index dimension) { return (dimension + 1) * (dimension + 2) / 2; }

constexpr JetEntry jet_entry(Index dimension, Index position) {
  if (position <= dimension) return {position - 1, -1};
  constexpr std::array<JetEntry, 6> kPairs{{{0, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 2}, {2, 2}}};
  return kPairs[position - dimension - 1];
}

// A matrix with a row for each point, which starts as zeros.
class PointTable {
 public:
  PointTable() = default;
  PointTable(Index rows, Index columns)
      : rows_(rows), columns_(columns), entries_(rows * columns) {}

  Matrix all() { return {entries_.data(), rows_, columns_}; }
  ConstMatrix all() const { return {entries_.data(), rows_, columns_}; }
  Matrix top(Index rows) { return all().block(0, 0, rows, columns_); }
  ConstMatrix top(Index rows) const { return all().block(0, 0, rows, columns_); }
  double& operator()(Index row, Index column) { return entries_[row + column * rows_]; }
  double operator()(Index row, Index column) const { return entries_[row + column * rows_]; }
  Vector entries() { return entries_; }

 private:
  Index rows_ = 0;
  Index columns_ = 0;
  Values entries_;
};

// The user's arrays of u, du and d2u, point by point. Null ones are not wanted.
using UserJets = std::array<double*, 3>;

// The bounding box, which relates the user's coordinates to unit ones.
struct Box {
  Index dimension = 0;
  std::array<double, kMostDimensions> lower{}, upper{};

  double extent(Index axis) const { return upper[axis] - lower[axis]; }
  // unit(i, j) for the points z, which go point by point.
  void to_unit(const double* z, Matrix unit) const;
  // Writes one entry of the jets of the points, plus `shift`, in the user's units and layout.
  void export_entry(Index position, ConstVector entry, double shift, const UserJets& out) const;
};

}  // namespace rootward::collocation
