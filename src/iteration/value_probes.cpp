#include "iteration/value_probes.h"

#include "base/random.h"
#include "iteration/trial.h"
#include "linalg/simd.h"

namespace rootward {
namespace {

// An objective that is constant over this many times the variables' sizes is called flat.
constexpr double kFarthest = 0x1p12;

}  // namespace

ValueProbes::ValueProbes(Context& context, CallbackObjective& objective)
    : found(context.make_point()),
      current_(context.progress.current),
      bounds_(context.bounds),
      objective_(objective),
      floor_(context, objective),
      direction_(context.problem.n),
      remainder_(context.problem.n) {}

// Infinite where there is no value.
double ValueProbes::rise_at(ConstVector direction, double stride) {
  copy(current_.x, found.x);
  add_scaled(stride, direction, found.x);
  bounds_.project(found.x);
  found.merit = objective_.value(found.x);
  return std::isfinite(found.merit) ? found.merit - current_.merit : kInfinity;
}

// Leaves out the variables that are within `room` times their size of a bound.
void ValueProbes::draw_direction(std::uint64_t seed, double room) {
  const RandomStream random(seed);
  for (Index j = 0; j < length(direction_); ++j) {
    const double x = current_.x[j];
    const double size = objective_.sizes().own_size(j, x);
    const bool has_room =
        bounds_.contains(j, x - room * size) && bounds_.contains(j, x + room * size);
    direction_[j] = has_room ? size * random.pattern(j) : 0;
  }
}

std::optional<double> ValueProbes::revise_value() {
  std::array<double, 5> values{current_.merit};
  for (std::size_t k = 1; k < values.size(); ++k) {
    const double again = objective_.value(current_.x);
    if (k == 1 && again == current_.merit) return std::nullopt;
    values[k] = std::isfinite(again) ? again : values[k - 1];
  }
  std::ranges::sort(values);
  return values[values.size() / 2];
}

bool ValueProbes::is_noisy(double noise) const {
  return noise > 64 * rounding_noise(current_.merit, length(direction_));
}

// The median of three second differences, so that no wild value decides. They are taken so close
// together that the curvature does not show, unless the values there are all equal.
double ValueProbes::measure_noise(double centre) {
  // With even strides, the roundings on the two sides often cancel exactly.
  constexpr double kUneven = 0.618;
  const double shift = current_.merit - centre;
  std::array<double, 3> samples{};
  std::size_t count = 0;
  double stride = 0x1p-44;
  for (std::uint64_t seed = 0; seed < 12 && count < samples.size(); ++seed) {
    draw_direction(seed, stride);
    const double bend = std::abs(kUneven * (rise_at(direction_, stride) + shift) +
                                 rise_at(direction_, -kUneven * stride) + shift);
    if (bend == 0) stride *= 8;
    if (bend > 0 && bend < kInfinity) samples[count++] = bend;
  }
  std::ranges::sort(samples);
  // Nor do two, if they dwarf the third.
  return 6 * (samples[1] > 1e6 * samples[0] && samples[0] > 0 ? samples[0] : samples[1]);
}

// Follows a fall for as long as it lasts.
ValueProbes::Finding ValueProbes::descend(ConstVector direction, double stride, double rise) {
  for (int growth = 0; growth < 40; ++growth) {
    const double further = rise_at(direction, 4 * stride);
    if (!(further < rise)) break;
    rise = further;
    stride *= 4;
  }
  const bool is_confirmed =
      rise_at(direction, stride) < 0 && objective_.gradient(found.x, found.merit, found.f);
  return is_confirmed ? Finding::kLower : Finding::kKink;
}

ValueProbes::Finding ValueProbes::walk(ConstVector direction, double sign, double reach,
                                       double noise) {
  double relative = 0;
  for (Index j = 0; j < length(direction); ++j) {
    relative =
        std::max(relative, std::abs(direction[j]) / objective_.sizes().size(j, current_.x[j]));
  }
  if (!std::isnormal(relative)) return Finding::kRises;
  // The sizes of variables that have hardly left zero say nothing about how far to go.
  const double farthest = std::clamp(relative / max_abs(direction), kFarthest, 0x1p60);
  for (; reach < farthest; reach *= 16) {
    const double stride = sign * reach / relative;
    const double rise = rise_at(direction, stride);
    if (rise > noise) return Finding::kRises;
    if (rise < -noise) return descend(direction, stride, rise);
  }
  return Finding::kFlat;
}

ValueProbes::Finding ValueProbes::look_around(double reach, double noise, std::uint64_t seed) {
  draw_direction(seed, 8 * reach);
  if (max_abs(direction_) == 0) return Finding::kRises;
  // Far out a smooth function may grow in any way, but noise must give way to a parabola.
  const bool has_noise = is_noisy(noise);
  double last_bend = 0;
  bool was_doubtful = false;
  for (; reach < kFarthest; reach *= 8) {
    double bend = 0;
    int values = 0;
    for (const double stride : {reach, -reach}) {
      const double rise = rise_at(direction_, stride);
      if (rise < -noise) return descend(direction_, stride, rise);
      bend += rise;
      values += rise < kInfinity ? 1 : 0;
    }
    // A lone value where there are no others is a wild one.
    if (values == 0 && reach < 0x1p-30) return Finding::kKink;
    // Over eight times the distance a smooth minimum rises 64-fold, and a kink 8-fold.
    if (last_bend > 16 * noise) {
      if (last_bend == kInfinity || (reach > 0x1p-10 && !has_noise)) return Finding::kRises;
      if (bend < 12 * last_bend) return Finding::kKink;
      if (was_doubtful || std::abs(bend / last_bend - 64) < 16) return Finding::kRises;
      was_doubtful = true;
    }
    last_bend = bend;
  }
  return has_noise ? Finding::kKink : Finding::kFlat;
}

// The origin is the one landmark, so this bisects the way there for the plateau's edge.
ValueProbes::Finding ValueProbes::look_across_plateau(double noise) {
  const GradientDifferences* differences = objective_.differences();
  for (Index j = 0; j < length(direction_); ++j) {
    const bool is_level = differences != nullptr
                              ? !differences->section(j).shows_curvature() || current_.f[j] == 0
                              : current_.f[j] == 0;
    direction_[j] = is_level ? -current_.x[j] : 0;
  }
  if (max_abs(direction_) == 0 || rise_at(direction_, 0x1p-10) > noise) return Finding::kRises;
  double level = 0;
  double risen = 1;
  for (int halving = 0; halving < 24 && level < 1; ++halving) {
    const double stride = halving == 0 ? 1 : (level + risen) / 2;
    const double rise = rise_at(direction_, stride);
    if (rise < -noise) return descend(direction_, stride, rise);
    (rise > noise ? risen : level) = stride;
  }
  return Finding::kFlat;
}

// Over a long step, the third derivative can cancel the slope in a central difference.
ValueProbes::Finding ValueProbes::look_within_steps(double noise) {
  const GradientDifferences* differences = objective_.differences();
  if (differences == nullptr || !is_noisy(noise)) return Finding::kRises;
  for (Index j = 0; j < length(direction_); ++j) {
    const double step = differences->section(j).step;
    if (step <= objective_.sizes().span(j) / 16) continue;
    fill(direction_, 0);
    direction_[j] = step;
    for (const double stride : {0x1p-2, -0x1p-2, 0x1p-4, -0x1p-4}) {
      const double rise = rise_at(direction_, stride);
      if (rise < -4 * noise) return descend(direction_, stride, rise);
    }
  }
  return Finding::kRises;
}

ValueProbes::Finding ValueProbes::look_inwards(double reach, double noise) {
  if (!bounds_.any()) return Finding::kRises;
  const RandomStream random(0);
  for (Index j = 0; j < length(direction_); ++j) {
    const double x = current_.x[j];
    const int inwards = (x == bounds_.lower(j) ? 1 : 0) - (x == bounds_.upper(j) ? 1 : 0);
    direction_[j] = inwards * std::abs(random.pattern(j)) * objective_.sizes().own_size(j, x);
  }
  // Twice, so that one wild value cannot hold a variable on its bound.
  const Finding finding = walk(direction_, 1, reach, noise);
  return finding == Finding::kRises ? walk(direction_, 1, 4 * reach, noise) : finding;
}

// Conjugate gradients on differences of the gradient, in units of the variables' sizes. The first
// directions climb the walls; those that are conjugate to them lie along the floor.
ValueProbes::Finding ValueProbes::look_along_valley(double least_gain) {
  constexpr double kReach = 0x1p-20;
  const Index n = length(direction_);
  const auto size = [&](Index j) {
    const double x = current_.x[j];
    return bounds_.blocks(j, x, -current_.f[j]) ? 0 : objective_.sizes().own_size(j, x);
  };
  for (Index j = 0; j < n; ++j) remainder_[j] = size(j) * current_.f[j];
  fill(direction_, 0);
  double squares = kInfinity;
  for (Index round = 0; round < std::min<Index>(n + 1, 12); ++round) {
    const double before = std::exchange(squares, dot(remainder_, remainder_));
    double relative = 0;
    for (Index j = 0; j < n; ++j) {
      direction_[j] = squares / before * direction_[j] - size(j) * remainder_[j];
      relative = kLarger(relative, std::abs(direction_[j]) / size(j));
    }
    const double stride = kReach / relative;
    if (!std::isnormal(stride) || !all_finite(direction_)) break;
    const double rise = rise_at(direction_, stride);
    if (rise < -least_gain) return descend(direction_, stride, rise);
    if (rise == kInfinity || !objective_.gradient(found.x, found.merit, found.f)) break;
    add_scaled(-1, current_.f, found.f);
    const double curvature = dot(direction_, found.f);
    if (!(curvature > 0)) break;
    for (Index j = 0; j < n; ++j) remainder_[j] += squares / curvature * size(j) * found.f[j];
  }
  return Finding::kRises;
}

ValueProbes::Finding ValueProbes::look_along_floor(double noise) {
  const double rise = floor_.search(noise, direction_);
  return rise < -4 * noise ? descend(direction_, 1, rise) : Finding::kRises;
}

bool ValueProbes::contradicts_gradient(double noise, double& given, double& measured) {
  constexpr double kStride = 0x1p-18;
  for (std::uint64_t seed = 0; seed < 2; ++seed) {
    draw_direction(seed, kStride);
    const auto slope = [&](double stride) {
      return (rise_at(direction_, stride) - rise_at(direction_, -stride)) / (2 * stride);
    };
    given = dot(current_.f, direction_);
    measured = slope(kStride / 8);
    const double doubt = std::abs(slope(kStride) - measured) + 8 * noise / kStride;
    if (std::abs(given - measured) > 16 * doubt + 1e-3 * std::abs(measured)) return true;
  }
  return false;
}

}  // namespace rootward
