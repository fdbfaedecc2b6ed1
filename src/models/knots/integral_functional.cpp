#include "models/knots/integral_functional.h"

#include "linalg/simd.h"

namespace rootward::knots {

void IntegralFunctional::fill(Spline& spline, Values values, double right_stiffness,
                              Workspace& work) const {
  work.reference.resize(spline.knots.size());
  work.offsets.resize(spline.knots.size());
  spline.end_stiffness = {ends_[0].stiffness, right_stiffness};
  vectorized([&] { sample_knots(spline, work); });
  integrate_elements(description_, panels_, work.reference, spline, work.integrals);
  if (values == Values::kOptimal) {
    solve_offsets(spline, work);
  } else {
    std::ranges::transform(spline.values, work.reference, work.offsets.begin(), std::minus{});
  }
  vectorized([&] { measure(spline, work); });
}

// Sets the reference. Until `measure`, a node's bend holds r, its imbalance a', and its residual
// that of the reference without the term in a'.
void IntegralFunctional::sample_knots(Spline& spline, Workspace& work) const {
  const Index last = spline.element_count();
  const bool has_diffusion = description_.curves[kDiffusion].function != nullptr;
  const Panel* panel = panels_.list.data();
  for (Index j = 1; j < last; ++j) {
    const double x = spline.knots[j];
    while (x >= panel->right) ++panel;
    const double z = panel->coordinate(x);
    const auto& [f, a, r] = panel->curves;
    const double source = f(z), reaction = r(z);
    work.reference[j] = is_fit_ ? source : lift_[0] + lift_slope_ * (x - description_.lower);
    spline.nodes[j] = {reaction,
                       has_diffusion ? 2 * a.derivative(z) / (panel->right - panel->left) : 0,
                       is_fit_ ? 0 : reaction * work.reference[j] - source,
                       has_diffusion ? a(z) : mean_diffusion_};
  }
  for (const Index j : {Index{0}, last}) {
    work.reference[j] = lift_[j > 0];
    if (!is_fit_) continue;
    // Where u is unbounded at an end, its value a little way in serves better.
    const double x = std::lerp(spline.knots[j], spline.knots[j > 0 ? j - 1 : 1], 0.01);
    const Panel& inner = *std::ranges::lower_bound(panels_.list, x, {}, &Panel::right);
    const double inside = inner.curves[kSource](inner.coordinate(x));
    const double at_end =
        j > 0 ? panels_.list.back().curves[kSource](1) : panels_.list.front().curves[kSource](-1);
    work.reference[j] = std::abs(at_end) <= 4 * std::abs(inside) ? at_end : inside;
  }
}

// The tridiagonal system, eliminated from left to right.
void IntegralFunctional::solve_offsets(const Spline& spline, Workspace& work) const {
  const Index last = spline.element_count();
  Points &offsets = work.offsets, &factors = work.factors;
  factors.resize(last);
  double curvature = ends_[0].stiffness, load = ends_[0].load;
  for (Index e = 0; e < last; ++e) {
    const Element& element = spline.elements[e];
    const ElementLoads& loads = work.integrals.loads[e];
    const double inverse = 1 / (curvature + element.stiffness + element.left_mass);
    const double coupling = element.stiffness - element.cross_mass, flux = lifted_flux(loads);
    offsets[e] = (load + (loads.left + flux)) * inverse;
    factors[e] = coupling * inverse;
    load = (loads.right - flux) + coupling * offsets[e];
    curvature = element.carry(curvature, element.left_mass, element.right_mass);
  }
  offsets[last] = (load + ends_[1].load) / (curvature + spline.end_stiffness[1]);
  for (Index e = last - 1; e >= 0; --e) offsets[e] += factors[e] * offsets[e + 1];
}

void IntegralFunctional::estimate_gain(const Workspace& work, Index e, Spline& spline) const {
  Element& element = spline.elements[e];
  const ElementLoads& loads = work.integrals.loads[e];
  const double left = work.offsets[e], right = work.offsets[e + 1], mass = element.mass();
  const BubbleCoupling coupling = work.integrals.couplings.empty()
                                      ? BubbleCoupling{{0, 0},
                                                       {mass * (1.0 / 3), mass * (-1.0 / 15)},
                                                       {mass * (1.0 / 3), mass * (1.0 / 15)}}
                                      : work.integrals.couplings[e];
  const std::array energies{16.0 / 3 * element.stiffness + 8.0 / 15 * mass,
                            16.0 / 5 * element.stiffness + 8.0 / 105 * mass};
  std::array<double, 2> residuals{}, gains{};
  for (int k = 0; k < 2; ++k) {
    residuals[k] = coupling.slope[k] * element.slope + coupling.left[k] * left +
                   coupling.right[k] * right - loads.bubbles[k];
    gains[k] = square(residuals[k]) / (2 * energies[k]);
  }
  const double lean = gains[1] > gains[0] ? std::copysign(0.25, residuals[0] * residuals[1]) : 0;
  element.split = spline.knots[e] + (0.5 + lean) * spline.width(e);
  element.gain = gains[0] + gains[1];
  if (!is_fit_) return;
  // A fit knows more: all that the best line on this element alone would leave.
  const double ratio = element.cross_mass / element.left_mass;
  const double remaining = element.right_mass - ratio * element.cross_mass;
  const double explained =
      square(loads.left) / element.left_mass + square(loads.right - ratio * loads.left) / remaining;
  element.gain = std::max(0.0, (loads.squares - explained) / 2);
}

void IntegralFunctional::measure(Spline& spline, Workspace& work) const {
  const Index last = spline.element_count();
  const Points &offsets = work.offsets, &reference = work.reference;
  for (Index j = 0; j <= last; ++j) spline.values[j] = reference[j] + offsets[j];

  // Compensated, because the methods compare energies that agree to many digits.
  double energy = 0, lost = 0, magnitude = 0, gain = 0, norm = 0, previous_slope = 0;
  for (Index e = 0; e < last; ++e) {
    Element& element = spline.elements[e];
    const ElementLoads& loads = work.integrals.loads[e];
    const double left = offsets[e], right = offsets[e + 1], rise = right - left;
    const double left_force = element.left_mass * left + element.cross_mass * right;
    const double right_force = element.cross_mass * left + element.right_mass * right;
    element.left_residual = left_force - loads.left;
    element.right_residual = right_force - loads.right;
    const double stored = (element.stiffness * rise * rise + left_force * left +
                           right_force * right + loads.squares) /
                          2;
    const double work_done = loads.left * left + loads.right * right - lifted_flux(loads) * rise;
    const double term = (stored - work_done) - lost, sum = energy + term;
    lost = (sum - energy) - term;
    energy = sum;
    magnitude += stored + std::abs(work_done);

    const double slope =
        (is_fit_ ? reference[e + 1] - reference[e] + rise : rise) / spline.width(e);
    element.slope = slope + lift_slope_;
    const double u = spline.values[e], v = spline.values[e + 1];
    norm += element.stiffness * square(v - u) + element.left_mass * u * u +
            2 * element.cross_mass * u * v + element.right_mass * v * v;
    estimate_gain(work, e, spline);
    gain += element.gain;
    if (e > 0) {
      Node& node = spline.nodes[e];
      const Element& before = spline.elements[e - 1];
      node.residual += node.bend * left - node.imbalance * (before.slope + element.slope) / 2;
      node.bend = slope - previous_slope;
      node.imbalance = ((node.diffusion - work.integrals.loads[e - 1].diffusion) * before.slope +
                        (node.diffusion - loads.diffusion) * element.slope + element.left_residual -
                        before.right_residual) /
                       2;
    }
    previous_slope = slope;
  }
  for (int side = 0; side < 2; ++side) {
    const double stiffness = spline.end_stiffness[side];
    if (stiffness == kInfinity) continue;
    const double offset = offsets[side * last];
    energy += (stiffness * offset / 2 - ends_[side].load) * offset;
    magnitude += stiffness * square(offset) + std::abs(ends_[side].load * offset);
  }
  work.squared_norm = norm;
  spline.energy = std::isnan(energy + gain) ? kInfinity : energy;
  spline.error = spline.movable_error = is_fit_ ? std::max(energy, gain) : gain;
  const double cancelled =
      is_fit_ ? std::sqrt(2 * spline.error * norm / static_cast<double>(last)) : 0;
  spline.noise = 4 * kEpsilon * (magnitude + cancelled);
  spline.is_exact =
      2 * spline.error <= square(std::max(1e-14, std::min(panels_.uncertainty, 1e-6))) * norm;
}

}  // namespace rootward::knots
