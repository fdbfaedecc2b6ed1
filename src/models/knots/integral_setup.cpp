// The IntegralFunctional's units, ends and error estimate.
#include "models/knots/integral_functional.h"

namespace rootward::knots {
namespace {

double mean_of(const Panels& panels, Role role) {
  double total = 0;
  for (const Panel& panel : panels.list) {
    total += panel.curves[role](0) * (panel.right - panel.left);
  }
  return total / (panels.list.back().right - panels.list.front().left);
}

}  // namespace

IntegralFunctional::IntegralFunctional(const Description& description, Index panels,
                                       Evaluator& evaluator, void* user)
    : Functional(evaluator),
      description_(description),
      is_fit_(description.task != Task::kEquation),
      panels_(sample_panels(description, panels, evaluator, user)) {
  const Curve& a = description.curves[kDiffusion];
  mean_diffusion_ = a.function != nullptr ? mean_of(panels_, kDiffusion) : a.constant;
  mean_reaction_ = mean_of(panels_, kReaction);
  if (is_fit_ && mean_reaction_ == 0) {
    fail(Status::kInvalidArgument, "the weight is zero everywhere, which leaves nothing to fit");
  }
  choose_units();
  set_up_ends();
  if (is_fit_) return;

  // The energy that the methods see leaves out that of the reference.
  Spline line;
  line.knots = {description.lower, description.upper};
  line.resize_to_knots();
  fill(line, Values::kOptimal, ends_[1].stiffness, workspace_);
  const Element& whole = line.elements[0];
  const ElementLoads& loads = workspace_.integrals.loads[0];
  const auto [left, right] = lift_;
  double energy = (whole.stiffness * square(right - left) - whole.left_mass * square(left) -
                   whole.right_mass * square(right)) /
                      2 -
                  whole.cross_mass * left * right - loads.left * left - loads.right * right;
  for (int side = 0; side < 2; ++side) {
    if (description.ends[side].is_dirichlet()) continue;
    energy -= (ends_[side].stiffness * lift_[side] / 2 + ends_[side].load) * lift_[side];
  }
  units_.energy.origin = units_.energy.scale * energy;
}

// Scales the solution to order 1, by a power of two.
void IntegralFunctional::choose_units() {
  const double span = description_.upper - description_.lower;
  const double operator_size = mean_diffusion_ / square(span) + mean_reaction_;
  double size = panels_.source_size / (is_fit_ ? 1 : operator_size);
  for (const End& end : description_.ends) {
    size = std::max(size, std::abs(end.value) / (std::abs(end.alpha) + std::abs(end.beta) / span));
  }
  if (!(operator_size > 1e-100 && operator_size < 1e100 && size < 1e300)) {
    fail(Status::kInvalidArgument,
         "the coefficients (about %g) or the solution (about %g) are out of range; rescale them",
         operator_size, size);
  }
  const double scale = size > 1e-300 ? std::ldexp(1.0, std::ilogb(size)) : 1;
  units_.value.scale = scale;
  units_.energy.scale = square(scale);
  for (Panel& panel : panels_.list) {
    for (double& coefficient : panel.curves[kSource].coefficients) coefficient /= scale;
    // Where the weight vanishes, the spline still follows u.
    if (is_fit_ && description_.curves[kReaction].function != nullptr) {
      panel.curves[kReaction].coefficients[0] += 1e-14 * mean_reaction_;
    }
  }
}

void IntegralFunctional::set_up_ends() {
  const std::array<End, 2>& ends = description_.ends;
  for (int side = 0; side < 2; ++side) {
    const End& end = ends[side].is_dirichlet() ? ends[side] : ends[1 - side];
    lift_[side] = end.is_dirichlet() ? units_.value.from_user(end.value / end.alpha) : 0;
  }
  lift_slope_ = (lift_[1] - lift_[0]) / (description_.upper - description_.lower);
  for (int side = 0; side < 2; ++side) {
    const End& end = ends[side];
    const double outward = side == 0 ? -1 : 1;
    ends_[side] = {kInfinity, -outward * mean_diffusion_ * lift_slope_};
    if (end.is_dirichlet()) continue;
    const Panel& panel = side == 0 ? panels_.list.front() : panels_.list.back();
    const double flux = outward * std::max(0.0, panel.curves[kDiffusion](outward)) / end.beta;
    ends_[side] = {flux * end.alpha,
                   flux * (units_.value.from_user(end.value) - end.alpha * lift_[side])};
  }
  if (ends_[0].stiffness == 0 && ends_[1].stiffness == 0 && mean_reaction_ == 0) {
    fail(Status::kInvalidArgument,
         "with Neumann conditions at both ends and r = 0 the solution is not unique; prescribe u "
         "at one end");
  }
}

void IntegralFunctional::evaluate_with_penalty(Spline& spline, Values values, double penalty) {
  const double span = description_.upper - description_.lower;
  admit(spline);
  fill(spline, values, penalty * (mean_diffusion_ / span + mean_reaction_ * span), workspace_);
}

// Two bubbles miss what is finer than an element, so an equation is solved again with a knot at
// every edge of a panel: the fall in energy is error that is known exactly.
double IntegralFunctional::relative_error(const Spline& spline) const {
  Spline fine;
  std::ranges::set_union(spline.knots, panels_.edges(), std::back_inserter(fine.knots));
  fine.resize_to_knots();
  Workspace work;
  fill(fine, Values::kOptimal, ends_[1].stiffness, work);
  double error = spline.error;
  if (!is_fit_ && spline.noise + fine.noise < 0.01 * error) {
    error = std::max(error / 4, spline.energy - fine.energy + fine.error);
  }
  const double norm = work.squared_norm + 2 * fine.error;
  return std::hypot(norm > 0 ? std::sqrt(2 * error / norm) : 0, panels_.uncertainty);
}

}  // namespace rootward::knots
