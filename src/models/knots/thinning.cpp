#include "models/knots/thinning.h"

#include <numeric>

#include "models/knots/relocation.h"

namespace rootward::knots {

Points merged(const Points& knots, const Points& others, const Points& pins) {
  Points all, result;
  std::ranges::set_union(knots, others, std::back_inserter(all));
  for (const double knot : all) {
    if (result.empty() || knot - result.back() > least_width(knot, 1)) {
      result.push_back(knot);
    } else if (knot == all.back() || is_pinned(pins, knot)) {
      result.back() = knot;
    }
  }
  return result;
}

void thin(Functional& functional, const Points& pins, Index count, Spline& spline) {
  std::vector<Index> order;
  std::vector<char> is_removed;
  for (Index present = spline.interior_count(); present > count;
       present = spline.interior_count()) {
    const Points costs = removal_costs(spline, pins);
    const Index share = (present - length(pins)) / (present >= 2 * count ? 4 : 20);
    const Index batch = std::clamp<Index>(share, 1, present - count);
    order.resize(present);
    std::iota(order.begin(), order.end(), 1);
    const auto cost_of = [&](Index j) { return std::pair(costs[j], j); };
    std::ranges::nth_element(order, order.begin() + batch - 1, {}, cost_of);
    order.resize(batch);
    std::ranges::sort(order, {}, cost_of);
    // The cost of removing two neighbours is not the sum of their costs.
    is_removed.assign(present + 2, 0);
    for (const Index j : order)
      is_removed[j] = static_cast<char>(!is_removed[j - 1] && !is_removed[j + 1]);
    Index kept = 0;
    for (Index j = 0; j < present + 2; ++j) {
      if (!is_removed[j]) spline.knots[kept++] = spline.knots[j];
    }
    spline.knots.resize(kept);
    functional.evaluate(spline);
  }
}

}  // namespace rootward::knots
