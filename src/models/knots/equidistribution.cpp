#include "models/knots/equidistribution.h"

namespace rootward::knots {
namespace {

// Fewer elements than this may miss a feature altogether.
constexpr Index kPilotKnots = 256;

// Moves the inner knots of a run apart where rounding has brought them together.
void separate(Vector run, double span) {
  const Index last = length(run) - 1;
  const double share = (run[last] - run[0]) / static_cast<double>(last);
  const auto gap = [&](double x) { return std::min(least_width(x, span), share / 2); };
  for (Index j = 1; j < last; ++j) run[j] = std::max(run[j], run[j - 1] + gap(run[j - 1]));
  for (Index j = last - 1; j > 0; --j) run[j] = std::min(run[j], run[j + 1] - gap(run[j + 1]));
}

}  // namespace

void spread_knots(const Points& mesh, const Points& cumulative, const Points& pins, Index count,
                  Points& knots) {
  const Index last = length(mesh) - 1;
  const double span = mesh[last] - mesh[0];
  const auto mass_at = [&](double x) {
    const Index e = std::min(std::ranges::upper_bound(mesh, x) - mesh.begin(), last) - 1;
    return std::lerp(cumulative[e], cumulative[e + 1], (x - mesh[e]) / (mesh[e + 1] - mesh[e]));
  };
  knots.resize(count + 2);
  knots[0] = mesh[0];
  Index first = 0, e = 0;
  double first_mass = 0;
  for (Index p = 0; p <= length(pins); ++p) {
    const Index pins_after = length(pins) - p;
    const double stop = pins_after > 0 ? pins[p] : mesh[last];
    const double stop_mass = mass_at(stop);
    // Each run between pins gets one element, and its share of the rest.
    const double share = (stop_mass - first_mass) / (cumulative[last] - first_mass);
    const Index spare = count - pins_after - first;
    const double wanted = share * static_cast<double>(spare + 1 + pins_after) - 1;
    const Index extra = wanted > 0 ? std::min<Index>(std::llround(wanted), spare) : 0;
    const Index elements = 1 + (pins_after > 0 ? extra : spare);
    const double portion = (stop_mass - first_mass) / static_cast<double>(elements);
    for (Index k = 1; k < elements; ++k) {
      const double mass = first_mass + portion * static_cast<double>(k);
      while (e + 1 < last && cumulative[e + 1] <= mass) ++e;
      const double rise = cumulative[e + 1] - cumulative[e];
      knots[first + k] =
          mesh[e] + (mesh[e + 1] - mesh[e]) * (rise > 0 ? (mass - cumulative[e]) / rise : 0);
    }
    knots[first + elements] = stop;
    separate(view(&knots[first], elements + 1), span);
    first += elements;
    first_mass = stop_mass;
  }
}

void Equidistribution::resample(const Spline& guide, const Points& pins, Index count,
                                Spline& result) {
  const Index elements = guide.element_count();
  const double span = guide.knots.back() - guide.knots.front();
  cumulative_.assign(elements + 1, 0);
  double total = 0;
  for (Index e = 0; e < elements; ++e) {
    const double share = guide.is_exact ? 0 : guide.elements[e].gain / guide.error;
    // Single precision is ample for a density, and its power costs far less.
    total += cumulative_[e + 1] =
        std::pow(static_cast<float>(share), 1 / static_cast<float>(order_));
  }
  // A little mass everywhere keeps a flat stretch from swallowing a feature beside it.
  const double portion = total > 0 ? total / static_cast<double>(count + 1) : 1;
  for (Index e = 0; e < elements; ++e) {
    const double width = guide.width(e);
    const double room = width / (4 * least_width(guide.knots[e], span));
    const double mass = std::min(cumulative_[e + 1], portion * room);
    cumulative_[e + 1] = cumulative_[e] + mass + 0.01 * portion * width / span;
  }
  spread_knots(guide.knots, cumulative_, pins, count, result.knots);
  functional_.evaluate(result);
}

void Equidistribution::settle(const Points& pins, Spline& best) {
  constexpr int kMaxRounds = 60;
  for (int round = 0; round < kMaxRounds && !best.is_exact; ++round) {
    resample(best, pins, best.interior_count(), pilot_);
    const double gain = improvement(best, pilot_);
    if (gain > 0) std::swap(best, pilot_);
    if (!(gain > 1e-3 * best.error)) return;
  }
}

void Equidistribution::place(const Spline& guide, const Points& pins, Index count, Spline& result) {
  const Index pilot_count = kPilotKnots + 2 * length(pins);
  spread_knots({guide.knots.front(), guide.knots.back()}, {0, 1}, pins, pilot_count, result.knots);
  functional_.evaluate(result);
  settle(pins, result);
  std::swap(result, pilot_);
  const bool is_guide_better =
      guide.interior_count() > pilot_count && guide.error < pilot_.error / 4;
  resample(is_guide_better ? guide : pilot_, pins, count, result);
  if (count > pilot_count) settle(pins, result);
}

}  // namespace rootward::knots
