#include "models/knots/polisher.h"

#include "models/knots/relocation.h"
#include "models/knots/thinning.h"

namespace rootward::knots {

bool Polisher::polish_once(Spline& spline) {
  const double before = spline.energy;
  newton_.minimise(spline, 10, 1e-6);
  sweep_.improve(spline);
  return before - spline.energy > 1e-5 * spline.energy;
}

void Polisher::polish(Spline& spline, int rounds) {
  for (int k = 0; k < rounds && polish_once(spline); ++k) {
  }
}

bool Polisher::hop(Spline& spline, Spline& trial) {
  constexpr double kTolerance = 1e-9, kLightDamping = 1e-3;
  const Points& x = functional_.samples().x;
  const double before = spline.energy;
  newton_.minimise(spline, 10, kTolerance, kLightDamping);
  for (Index j = 1; j < spline.element_count() && !spline.is_exact; ++j) {
    for (const Index shift : {-1, 1}) {
      const Index gap = functional_.locate(spline.knots[j], 0) + shift;
      if (gap < 1 || gap >= length(x) || is_pinned(pins_, spline.knots[j])) continue;
      const double place = (x[gap - 1] + x[gap]) / 2;
      const double room = std::min(place - spline.knots[j - 1], spline.knots[j + 1] - place);
      if (room <= least_width(place, 1)) continue;
      trial.knots = spline.knots;
      trial.knots[j] = place;
      functional_.evaluate(trial);
      held_ = pins_;
      held_.insert(std::ranges::upper_bound(held_, place), place);
      followers_.minimise(trial, 10, 1e-6, kLightDamping);
      if (trial.energy < 1.001 * spline.energy) polish(trial, 3);
      if (trial.energy < spline.energy) std::swap(spline, trial);
    }
  }
  sweep_.improve(spline);
  return before - spline.energy > 1e-7 * spline.energy;
}

// Adds the best knot, one at a time, for as long as one gains anything.
void Polisher::grow(Spline& spline, Index count) {
  while (spline.interior_count() < count) {
    sweep_.price_insertions(spline);
    const auto best = std::ranges::max_element(spline.elements, {}, &Element::gain);
    if (!(best->gain > 0)) return;
    spline.knots.insert(spline.knots.begin() + (best - spline.elements.begin()) + 1, best->split);
    functional_.evaluate(spline);
    polish_once(spline);
  }
}

void Polisher::shrink(Spline& spline, Index count) {
  while (spline.interior_count() > count) {
    thin(functional_, pins_, spline.interior_count() - 1, spline);
    polish_once(spline);
  }
}

bool Polisher::escape(Spline& base, Spline& found) {
  const Index count = base.interior_count();
  const double goal =
      base.energy - std::max(1e-4 * base.energy / static_cast<double>(count + 1), 10 * base.noise);
  const auto is_better = [&] {
    polish(found, 2);
    if (found.interior_count() != count || !(found.energy < goal)) return false;
    polish(found);
    return true;
  };

  // Few points make the minima many, and the trials cheap.
  const auto size = static_cast<double>(functional_.samples().size() + 16 * count);
  const auto breadth = static_cast<Index>(std::clamp(std::sqrt(36000 / size), 3.0, 8.0));
  sweep_.price_insertions(base);
  for (const Relocation& move : propose_relocations(base, pins_, breadth)) {
    relocate(base, move, found.knots);
    functional_.evaluate(found);
    if (is_better()) return true;
  }
  // A step takes two knots and a spike three, and none of them pays alone.
  for (const Index change : {2, -2, 3, -3}) {
    if (count + change < length(pins_)) continue;
    found = base;
    for (const Index wanted : {count + change, count}) {
      grow(found, wanted);
      shrink(found, wanted);
    }
    if (is_better()) return true;
  }
  return false;
}

}  // namespace rootward::knots
