#include "iteration/stationarity.h"

#include "base/random.h"

namespace rootward {
namespace {

// The strict box may gain this much energy, to settle entries that its first sides leave out.
constexpr double kGrowth = 1024;

double free_gradient(const Point& point, const Bounds& bounds, Index j) {
  return bounds.any() && bounds.blocks(j, point.x[j], -point.f[j]) ? 0 : point.f[j];
}

}  // namespace

double projected_gradient_norm(const Point& point, const Bounds& bounds) {
  if (!bounds.any()) return norm(point.f);
  double squares = 0;
  for (Index j = 0; j < length(point.x); ++j) squares += square(free_gradient(point, bounds, j));
  if (Space::is_safe_square(squares)) return std::sqrt(squares);
  double total = 0;
  for (Index j = 0; j < length(point.x); ++j) {
    total = std::hypot(total, free_gradient(point, bounds, j));
  }
  return total;
}

Stationarity::Stationarity(Context& context, CallbackObjective& objective)
    : current_(context.progress.current),
      bounds_(context.bounds),
      objective_(objective),
      sides_(context.problem.n),
      changes_(context.problem.n),
      unsettled_(context.problem.n),
      energies_(context.problem.n),
      first_corner_(context.problem.n),
      probe_(context.make_point()) {}

double Stationarity::excess(Index j) const { return std::abs(free_gradient(current_, bounds_, j)); }

Stationarity::Measure Stationarity::strict(double promise, double noise) {
  constexpr double kDifferencedSide = 0x1p-36;
  const bool is_differenced = objective_.differences() != nullptr;
  Measure measure =
      is_differenced ? read_differences(kDifferencedSide, false) : search_box(kGrowth, 0);
  // In a narrow valley a small gradient says little, but the method knows that there is more.
  const double hidden = is_differenced
                            ? std::max(square(kDifferencedSide / kSide) * measure.energy, noise)
                            : kGrowth * measure.energy;
  if (measure.holds && promise > hidden) {
    measure = {false, measure.energy, std::sqrt(promise / hidden)};
  }
  return measure;
}

Stationarity::Measure Stationarity::lenient(double noise) {
  return objective_.differences() != nullptr ? read_differences(0x1p-23, true)
                                             : search_box(0x1p46, 16 * noise);
}

// The smaller change of each entry of the gradient at two opposite corners of the box, so that
// neither a jump on one side nor one wild value counts. The change between the corners counts too,
// in case the wild value is the one at x.
bool Stationarity::probe(std::uint64_t seed) {
  const RandomStream random(seed);
  const Index n = length(sides_);
  fill(changes_, kInfinity);
  // A bound turns both corners to one side, so there they lie at two distances.
  for (const double sign : {1.0, bounds_.any() ? -2.0 : -1.0}) {
    for (Index j = 0; j < n; ++j) {
      const double x = current_.x[j];
      probe_.x[j] =
          bounds_.clamp(j, x + bounds_.step_inside(j, x, sign * sides_[j] * random.pattern(j)));
    }
    if (!all_finite(probe_.x) || !objective_.gradient(probe_.x, kNaN, probe_.f)) return false;
    for (Index j = 0; j < n; ++j) {
      changes_[j] = std::min(changes_[j], std::abs(probe_.f[j] - current_.f[j]));
      if (sign < 0) changes_[j] = std::min(changes_[j], std::abs(probe_.f[j] - first_corner_[j]));
    }
    first_corner_.swap(probe_.f);
  }
  return true;
}

// Lengthens the sides of the unsettled entries while the energy stays below the allowance, or
// `growth` times the first.
Stationarity::Measure Stationarity::search_box(double growth, double allowance) {
  const Index n = length(sides_);
  for (Index j = 0; j < n; ++j) {
    unsettled_[j] = excess(j);
    const bool is_held = unsettled_[j] == 0 && current_.f[j] != 0;
    sides_[j] = is_held ? 0 : kSide * objective_.sizes().own_size(j, current_.x[j]);
  }
  Measure measure;
  for (std::uint64_t round = 0; round < 24 && probe(round); ++round) {
    const double energy = dot(sides_, changes_);
    if (round == 0) {
      measure.energy = energy;
      multiply_entries(sides_, changes_, energies_);
      allowance = std::max(allowance, growth * energy);
      measure.shortfall = dot(sides_, unsettled_) / energy;
      if (square(measure.shortfall) * energy > allowance / 64) break;
    }
    if (energy > allowance) break;
    measure.holds = true;
    // Among many entries some change little by chance, so the first growth is modest.
    const double most_growth = round < 2 ? 4 : std::min(std::exp2(2 * round), 0x1p10);
    for (Index j = 0; j < n; ++j) {
      if (changes_[j] > unsettled_[j]) unsettled_[j] = 0;
      if (unsettled_[j] == 0) continue;
      measure.holds = false;
      sides_[j] *= std::min(2 * unsettled_[j] / changes_[j], most_growth);
    }
    if (measure.holds || dot(sides_, unsettled_) > allowance) break;
  }
  return measure;
}

// Central differences show each variable's parabola, whose minimum must lie within the fraction
// `side` of x, or be hidden by noise.
Stationarity::Measure Stationarity::read_differences(double side, bool is_lenient) {
  Measure measure;
  if (!objective_.gradient(current_.x, current_.merit, probe_.f)) return measure;
  for (Index j = 0; j < length(sides_); ++j) {
    energies_[j] = std::max(objective_.differences()->section(j).curvature, 0.0) *
                   square(kSide * current_.x[j]);
    measure.energy += energies_[j];
  }
  measure.shortfall = 0;
  for (Index j = 0; j < length(sides_); ++j) {
    const GradientDifferences::Section& section = objective_.differences()->section(j);
    const double curvature = std::max(section.curvature, 0.0);
    const double size = std::abs(current_.x[j]);
    const double slope = bounds_.blocks(j, current_.x[j], -section.slope) ? 0 : section.slope;
    const double larger = std::max(excess(j), std::abs(slope));
    if (larger == 0 || larger / curvature * larger <= kGrowth * measure.energy) continue;
    const double distance = std::max(side * size, is_lenient ? section.step / 2 : 0);
    const double blur = section.step > 0 ? 8 * section.noise / section.step : 0;
    measure.shortfall = std::max(measure.shortfall, larger / (curvature * distance + blur));
  }
  measure.holds = measure.shortfall <= 1;
  return measure;
}

}  // namespace rootward
