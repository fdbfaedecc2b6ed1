#include "models/knots/relocation.h"

namespace rootward::knots {
namespace {

// The entries of lowest finite score, at most one from each run of equal `groups`.
std::vector<Index> lowest_of_groups(const Points& scores, const std::vector<Index>& groups,
                                    Index count) {
  std::vector<Index> chosen;
  for (Index i = 0; i < length(scores); ++i) {
    if (!std::isfinite(scores[i])) continue;
    if (chosen.empty() || groups[chosen.back()] != groups[i]) chosen.push_back(i);
    if (scores[i] < scores[chosen.back()]) chosen.back() = i;
  }
  std::ranges::stable_sort(chosen, {}, [&](Index i) { return scores[i]; });
  chosen.resize(std::min(length(chosen), count));
  return chosen;
}

}  // namespace

// Removing a knot forces its bend to zero, which costs bend^2 / 2 over the bend's variance under
// the inverse of the tridiagonal matrix.
Points removal_costs(const Spline& spline, const Points& pins) {
  const Index last = spline.element_count();
  Points from_right(last + 1), costs(last + 1, kInfinity);
  from_right[last] = spline.end_stiffness[1];
  for (Index e = last - 1; e > 0; --e) {
    const Element& element = spline.elements[e];
    from_right[e] = element.carry(from_right[e + 1], element.right_mass, element.left_mass);
  }
  double from_left = spline.end_stiffness[0];
  for (Index j = 1; j < last; ++j) {
    const Element &left = spline.elements[j - 1], &right = spline.elements[j];
    const double left_pivot = from_left + left.stiffness + left.left_mass;
    const double right_pivot = from_right[j + 1] + right.stiffness + right.right_mass;
    const double to_left = 1 / spline.width(j - 1), to_right = 1 / spline.width(j);
    from_left = left.carry(from_left, left.left_mass, left.right_mass);
    const double own = to_left * (1 + (left.cross_mass - left.stiffness) / left_pivot) +
                       to_right * (1 + (right.cross_mass - right.stiffness) / right_pivot);
    const double variance = square(to_left) / left_pivot + square(to_right) / right_pivot +
                            square(own) / (from_left + from_right[j]);
    const double cost = square(spline.nodes[j].bend) / (2 * variance);
    if (!is_pinned(pins, spline.knots[j])) costs[j] = std::isfinite(cost) ? cost : 0;
  }
  return costs;
}

std::vector<Relocation> propose_relocations(const Spline& spline, const Points& pins,
                                            Index breadth) {
  const Index last = spline.element_count();
  const double span = spline.knots.back() - spline.knots.front();
  std::vector<Index> runs(last + 1), element_groups(last);
  Points needs(last, kInfinity);
  for (Index e = 0; e < last; ++e) {
    const bool is_break = spline.nodes[e].bend * spline.nodes[e + 1].bend < 0 ||
                          is_pinned(pins, spline.knots[e]) || is_pinned(pins, spline.knots[e + 1]);
    runs[e + 1] = runs[e] + (is_break ? 1 : 0);
    element_groups[e] = runs[e] + runs[e + 1];
    const double split = spline.elements[e].split;
    const double room = std::min(split - spline.knots[e], spline.knots[e + 1] - split);
    if (room > least_width(split, span)) needs[e] = -spline.elements[e].gain;
  }
  const Points costs = removal_costs(spline, pins);
  const std::vector<Index> targets = lowest_of_groups(needs, element_groups, breadth);
  std::vector<Relocation> moves;
  for (const Index knot : lowest_of_groups(costs, runs, breadth)) {
    for (const Index e : targets) {
      moves.push_back({knot, spline.elements[e].split, -needs[e] - costs[knot]});
    }
  }
  std::ranges::stable_sort(moves, std::greater{}, &Relocation::promise);
  return moves;
}

void relocate(const Spline& spline, const Relocation& move, Points& knots) {
  knots = spline.knots;
  knots.erase(knots.begin() + move.knot);
  knots.insert(std::ranges::upper_bound(knots, move.target), move.target);
}

}  // namespace rootward::knots
