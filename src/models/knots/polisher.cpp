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
