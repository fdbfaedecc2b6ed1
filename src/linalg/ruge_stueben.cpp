#include "linalg/ruge_stueben.h"

#include <array>

namespace rootward {
namespace {

using Graph = std::vector<std::vector<Index>>;
enum class Role { kUndecided, kCoarse, kFine };

std::vector<Index> strong_neighbours(ConstVector row, Index node, double threshold) {
  double most_negative = 0;
  double largest = 0;
  for (Index j = 0; j < length(row); ++j) {
    if (j == node) continue;
    most_negative = std::max(most_negative, -row[j]);
    largest = std::max(largest, std::abs(row[j]));
  }
  std::vector<Index> strong;
  for (Index j = 0; j < length(row); ++j) {
    if (j != node && row[j] != 0 &&
        std::abs(row[j]) >= threshold * (row[j] < 0 ? most_negative : largest))
      strong.push_back(j);
  }
  return strong;
}

// Keeps the node on which most others depend, drops those, and repeats.
std::vector<Role> split(const Graph& depends_on) {
  const Index count = length(depends_on);
  Graph dependants(count);
  for (Index i = 0; i < count; ++i) {
    for (const Index j : depends_on[i]) dependants[j].push_back(i);
  }
  std::vector<Index> weights(count);
  for (Index i = 0; i < count; ++i) weights[i] = length(dependants[i]);
  std::vector<Role> roles(count, Role::kUndecided);
  for (;;) {
    Index heaviest = -1;
    for (Index i = 0; i < count; ++i) {
      if (roles[i] == Role::kUndecided && (heaviest < 0 || weights[i] > weights[heaviest]))
        heaviest = i;
    }
    if (heaviest < 0) return roles;
    roles[heaviest] = Role::kCoarse;
    for (const Index i : dependants[heaviest]) {
      if (roles[i] != Role::kUndecided) continue;
      roles[i] = Role::kFine;
      for (const Index j : depends_on[i]) ++weights[j];
    }
    for (const Index j : depends_on[heaviest]) --weights[j];
  }
}

}  // namespace

Coarsening ruge_stueben(ConstMatrix a, double threshold) {
  Graph depends_on(a.rows);
  for (Index i = 0; i < a.rows; ++i) depends_on[i] = strong_neighbours(a.column(i), i, threshold);
  const std::vector<Role> roles = split(depends_on);

  Coarsening result;
  std::vector<Index> column_of(a.rows);
  for (Index i = 0; i < a.rows; ++i) {
    if (roles[i] != Role::kCoarse) continue;
    column_of[i] = length(result.kept);
    result.kept.push_back(i);
    result.interpolation.push_back({{i, 1}});
  }
  for (Index i = 0; i < a.rows; ++i) {
    if (roles[i] != Role::kFine) continue;
    const ConstVector row = a.column(i);
    std::erase_if(depends_on[i], [&](Index j) { return roles[j] != Role::kCoarse; });
    // Sums of the negative and of the positive couplings: to all nodes, and to the strong coarse
    // ones.
    std::array<double, 2> all{};
    std::array<double, 2> used{};
    const auto sign = [&](Index j) { return row[j] > 0 ? 1 : 0; };
    for (Index j = 0; j < a.rows; ++j) all[sign(j)] += j == i ? 0 : row[j];
    for (const Index j : depends_on[i]) used[sign(j)] += row[j];
    const double diagonal = row[i] + (used[1] == 0 ? all[1] : 0);
    for (const Index j : depends_on[i]) {
      const double value = -(row[j] / used[sign(j)]) * (all[sign(j)] / diagonal);
      if (std::isfinite(value)) result.interpolation[column_of[j]].push_back({i, value});
    }
  }
  return result;
}

}  // namespace rootward
