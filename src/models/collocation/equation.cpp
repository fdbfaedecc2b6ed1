#include "models/collocation/equation.h"

#include "linalg/simd.h"
#include "linalg/vectors.h"

namespace rootward::collocation {
namespace {

constexpr double kRelativeStep = 0x1p-17;

double spread_of(ConstVector values) {
  const double first = values.front();
  return max_over(length(values), [=](Index i) { return std::abs(values[i] - first); });
}

}  // namespace

Equation::Equation(Callbacks& callbacks, const double* z, Index count)
    : callbacks_(callbacks),
      z_(z),
      u_(count),
      du_(count * callbacks.description.dimension()),
      d2u_(du_.size() * callbacks.description.dimension()),
      above_(count),
      below_(count) {}

void Equation::load(ConstMatrix jets) {
  for (Index k = 0; k < jets.columns; ++k)
    callbacks_.description.box.export_entry(k, jets.column(k), 0, arguments());
}

bool Equation::call(Vector residual) {
  const Description& description = callbacks_.description;
  if (!all_finite(u_) || !all_finite(du_) || !all_finite(d2u_)) {
    fill(residual, kNaN);
    callbacks_.fault.set("u or a derivative of it overflows");
    return false;
  }
  return callbacks_.call("equation", z_, residual, [&] {
    return description.equation(length(u_), description.dimension(), z_, u_.data(), du_.data(),
                                d2u_.data(), residual.data(), callbacks_.user);
  });
}

bool Equation::evaluate(ConstMatrix jets, Vector residual) {
  load(jets);
  return call(residual);
}

bool Equation::call_shifted(ConstMatrix jets, Index position, double shift, Vector residual) {
  const Box& box = callbacks_.description.box;
  box.export_entry(position, jets.column(position), shift, arguments());
  const bool has_value = call(residual);
  box.export_entry(position, jets.column(position), 0, arguments());
  return has_value;
}

// Shortens a step over which the equation is undefined or far from straight. A point where only one
// side ever has a value gets a one-sided difference.
Equation::Difference Equation::difference(ConstMatrix jets, Index position, double step,
                                          ConstVector residual, Vector partial) {
  const Index count = length(residual);
  const double shortest = 0x1p-40 * max_abs(jets.column(position));
  const double *above = above_.data(), *below = below_.data();
  for (int attempt = 0;; ++attempt, step *= 0x1p-10) {
    const bool has_above = call_shifted(jets, position, step, above_);
    const bool has_both = call_shifted(jets, position, -step, below_) && has_above;
    const double rise = max_over(count, [=](Index i) { return std::abs(above[i] - below[i]); });
    const double bend = max_over(count, [=](Index i) {
      return std::abs((above[i] - residual[i]) + (below[i] - residual[i]));
    });
    const bool is_straight = has_both && bend <= 1e-3 * rise + 16 * kEpsilon * max_abs(residual);
    const bool has_scale = shortest > 0;
    if (!is_straight && attempt < (has_scale ? 2 : 8) && step * 0x1p-10 >= shortest) continue;
    for (Index i = 0; i < count; ++i) partial[i] = (above[i] - below[i]) * (0.5 / step);
    for (Index i = 0; i < count && !has_both; ++i) {
      if (!std::isfinite(partial[i]))
        partial[i] =
            (std::isfinite(above[i]) ? above[i] - residual[i] : residual[i] - below[i]) / step;
    }
    return {step, has_both ? bend : kInfinity};
  }
}

// Takes the slopes over a longer step, if they are within `doubt` of those so far.
bool Equation::lengthen(ConstMatrix jets, Index position, double step, double doubt,
                        ConstVector residual, Vector partial) {
  if (!call_shifted(jets, position, step, above_)) return false;
  const Vector slopes = above_;
  for (Index i = 0; i < length(slopes); ++i) slopes[i] = (slopes[i] - residual[i]) * (1 / step);
  if (max_over(length(slopes), [=](Index i) { return std::abs(slopes[i] - partial[i]); }) > doubt)
    return false;
  copy(slopes, partial);
  return true;
}

bool Equation::differentiate(ConstMatrix jets, ConstVector residual, Matrix partials) {
  load(jets);
  const double spread = spread_of(jets.column(0));
  const double level = max_abs(jets.column(0));
  const double variation = spread > 0 ? spread : (level > 0 ? level : 1);
  std::array<Difference, jet_size(kMostDimensions)> differences;
  double terms = max_abs(residual);
  for (Index k = 0; k < jets.columns; ++k) {
    const double size = max_abs(jets.column(k));
    const double typical = std::max(variation, k == 0 ? 1e-4 * size : size);
    differences[k] = difference(jets, k, std::ldexp(kRelativeStep, std::ilogb(typical)), residual,
                                partials.column(k));
    if (!all_finite(partials.column(k))) return false;
    terms += max_abs(partials.column(k)) * (size + differences[k].step);
  }

  const double noise = 16 * kEpsilon * terms;
  for (Index k = 0; k < jets.columns; ++k) {
    const auto [step, bend] = differences[k];
    const Vector partial = partials.column(k);
    const double longer = step * 0x1p19;
    if (bend > noise || !lengthen(jets, k, longer, noise / step, residual, partial)) continue;
    // A constant u tells nothing of its units, so even that step may have been lost in rounding.
    if (spread == 0 && max_abs(partial) * longer < 1e-3 * terms)
      lengthen(jets, k, longer * 0x1p200, noise / longer, residual, partial);
  }
  return true;
}

}  // namespace rootward::collocation
