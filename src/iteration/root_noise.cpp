// RootTest's last resort: is what remains of F its own noise?
#include "iteration/root_test.h"

namespace rootward {
namespace {

constexpr double kNoiseReach = 0x1p-16;
constexpr std::array kNodes{0.23, 0.41, 0.62, 0.87, 1.0};

// Weights of the third divided difference on four of the nodes, scaled to unit length. It cancels
// a quadratic, and leaves noise at its own size.
std::array<double, 5> third_difference(std::size_t first) {
  std::array<double, 5> weights{};
  for (std::size_t k = first; k < first + 4; ++k) {
    weights[k] = 1;
    for (std::size_t other = first; other < first + 4; ++other) {
      if (other != k) weights[k] /= kNodes[k] - kNodes[other];
    }
  }
  scale(1 / norm(weights), weights, weights);
  return weights;
}

}  // namespace

// Measures each side apart, so that a jump at x is not taken for noise. Leaves in near_ the values
// at the last node.
bool RootTest::add_roughness(ConstVector x, double distance, Vector roughness) {
  const std::array first = third_difference(0);
  const std::array second = third_difference(1);
  fill(middle_, 0);
  fill(far_, 0);
  for (std::size_t k = 0; k < kNodes.size(); ++k) {
    if (!probe(x, distance * kNodes[k], near_)) return false;
    add_scaled(first[k], near_, middle_);
    add_scaled(second[k], near_, far_);
  }
  for (Index i = 0; i < length(far_); ++i)
    roughness[i] = std::max(roughness[i], std::hypot(middle_[i], far_[i]));
  return true;
}

// A noisy row must change sign across x, keep one slope, and be rough on the scale of its value.
void RootTest::pass_noisy_rows(const Point& point) {
  const ConstVector f = point.f;
  const Vector slope = snapped_.f;
  if (!probe(point.x, 1, far_) || !probe(point.x, -1, near_)) return;
  for (Index i = 0; i < length(f); ++i) {
    slope[i] = far_[i] - near_[i];
    const bool crosses = (far_[i] > 0 && near_[i] < 0) || (far_[i] < 0 && near_[i] > 0);
    rise_[i] = crosses ? std::min(std::abs(far_[i]), std::abs(near_[i])) : 0;
  }
  if (!rows_.any_of([&](Index i) { return !has_passed_[i] && rise_[i] >= 16 * std::abs(f[i]); }))
    return;

  fill(roughness_, 0);
  fill(close_roughness_, 0);
  if (!add_roughness(point.x, 0x1p-7, close_roughness_) ||
      !add_roughness(point.x, -0x1p-7, close_roughness_) ||
      !add_roughness(point.x, 0x1p-4, roughness_))
    return;
  copy(near_, inner_slope_);
  if (!add_roughness(point.x, -0x1p-4, roughness_)) return;
  for (Index i = 0; i < length(f); ++i) {
    const double size = std::abs(f[i]);
    const bool is_straight =
        std::abs(16 * (inner_slope_[i] - near_[i]) - slope[i]) <= std::abs(slope[i]) / 2;
    // Noise is as rough close in; a smooth cubic term is 512 times less so.
    const bool is_noise = 16 * close_roughness_[i] >= roughness_[i];
    if (is_straight && is_noise && size <= 4 * roughness_[i] &&
        rise_[i] >= 16 * std::max(roughness_[i], size) && rise_[i] <= 0x1p40 * size) {
      has_passed_[i] = true;
    }
  }
}

// From far enough away any bounded term looks like noise. So a row that slopes smoothly on the
// scale of x itself is not given the longer probes.
bool RootTest::has_smooth_row(const Point& point) {
  fill(roughness_, 0);
  if (!add_roughness(point.x, 1, roughness_)) return false;
  return rows_.any_of([&](Index i) {
    return !has_passed_[i] && roughness_[i] < 1e-4 * std::abs(near_[i] - point.f[i]);
  });
}

bool RootTest::is_root_to_noise(const Point& point) {
  const ConstVector f = point.f;
  if (!has_fallen(point, false)) return false;
  // The rows at rounding level face the strict test, without the others.
  const auto is_noisy = [&](Index i) { return std::abs(f[i]) > kSmall * terms_[i]; };
  for (Index i = 0; i < length(f); ++i) has_passed_[i] = f[i] == 0 || is_noisy(i);
  pass_rows(point, {true, false});
  for (Index i = 0; i < length(f); ++i) has_passed_[i] = has_passed_[i] && !is_noisy(i);

  // Differences cannot follow a root of high multiplicity to the last digits.
  if (!all_passed() && !context_.problem.has_derivative())
    pass_power_law_rows(point, 0x1p-34, 0x1p16);

  // Far beyond the start, probes in proportion to x would take any bounded term for noise.
  const double usual_reach = has_run_far(point) ? 0x1p-14 * kNoiseReach : kNoiseReach;

  // Cancellation hides a few rows of a large system from any one direction. The later directions
  // take their size from the start too, for a root near zero; the last are longer, for a row whose
  // unknowns are small beside its other terms.
  for (int attempt = 0; attempt < 8 && !all_passed(); ++attempt) {
    for (Index j = 0; j < length(probe_x_); ++j)
      probe_x_[j] = std::max(std::abs(point.x[j]), attempt < 3 ? 0 : std::abs(first_x_[j]));
    fill_with_pattern(context_.spaces.unknowns, 8 * round_ + attempt, direction_);
    multiply_entries(probe_x_, direction_, direction_);
    scale(attempt < 6 ? usual_reach : 32 * usual_reach, direction_, direction_);
    for (Index j = 0; j < length(direction_); ++j) {
      const double reach = std::abs(direction_[j]);
      if (!context_.bounds.contains(j, point.x[j] - reach) ||
          !context_.bounds.contains(j, point.x[j] + reach))
        direction_[j] = 0;
    }
    pass_noisy_rows(point);
    if (attempt == 2 && !all_passed() && has_smooth_row(point)) break;
  }
  const bool is_root = all_passed() && repeats(point);
  ++round_;
  return is_root;
}

}  // namespace rootward
