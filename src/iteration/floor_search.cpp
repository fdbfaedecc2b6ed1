#include "iteration/floor_search.h"

namespace rootward {

FloorSearch::FloorSearch(Context& context, CallbackObjective& objective)
    : current_(context.progress.current),
      bounds_(context.bounds),
      objective_(objective),
      n_(objective.differences() != nullptr && context.problem.n <= kMostUnknowns
             ? context.problem.n
             : 0),
      directions_(n_ * n_) {}

// The value is infinite where there is none.
FloorSearch::Place FloorSearch::shifted(const Place& from, Index k, double stride) {
  Place place = from;
  const Vector x = Vector(place.x).first(n_);
  add_scaled(stride, direction(k), x);
  bounds_.project(x);
  place.value = all_finite(x) ? objective_.value(x) : kInfinity;
  if (!std::isfinite(place.value)) place.value = kInfinity;
  return place;
}

// Moves to the minimum of the parabola along one direction, if that is lower.
void FloorSearch::slide(Place& place, Index k) {
  const double ahead = shifted(place, k, 1).value - place.value;
  const double behind = shifted(place, k, -1).value - place.value;
  const double stride = (behind - ahead) / (2 * (ahead + behind));
  if (!(ahead + behind > 0) || !std::isnormal(stride)) return;
  const Place next = shifted(place, k, stride);
  if (next.value < place.value) place = next;
}

// The line between two minima over the earlier directions is conjugate to them all. It is
// lengthened until its curvature stands clear of the noise.
void FloorSearch::fit_direction(Place& lowest, Index k, double noise) {
  const Vector line = direction(k);
  for (int round = 0; round < 12; ++round) {
    std::array ends{shifted(lowest, k, 1), shifted(lowest, k, -1)};
    if (ends[0].value == kInfinity || ends[1].value == kInfinity) return;
    for (Place& end : ends) {
      for (Index earlier = 0; earlier < k; ++earlier) slide(end, earlier);
    }
    for (Index j = 0; j < n_; ++j) line[j] = (ends[0].x[j] - ends[1].x[j]) / 2;
    const Place& lower = ends[ends[0].value < ends[1].value ? 0 : 1];
    const bool falls = lower.value < lowest.value - noise;
    if (!falls && ends[0].value + ends[1].value - 2 * lowest.value > 32 * noise) break;
    if (falls) lowest = lower;
    scale(falls ? 2 : 4, line, line);
  }
  slide(lowest, k);
}

double FloorSearch::search(double noise, Vector way) {
  if (n_ == 0) return 0;
  Place lowest{.value = current_.merit};
  std::ranges::copy(current_.x, lowest.x.begin());
  fill(directions_, 0);
  Index count = 0;
  for (Index j = 0; j < n_; ++j) {
    const double step = objective_.differences()->section(j).step;
    if (step == 0 || bounds_.blocks(j, current_.x[j], -current_.f[j])) continue;
    direction(count)[j] = step;
    fit_direction(lowest, count++, noise);
  }
  for (Index j = 0; j < n_; ++j) way[j] = lowest.x[j] - current_.x[j];
  return lowest.value - current_.merit;
}

}  // namespace rootward
