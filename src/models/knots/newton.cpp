#include "models/knots/newton.h"

#include "iteration/acceptance.h"
#include "linalg/simd.h"

namespace rootward::knots {
namespace {

constexpr double kLightDamping = 1e-2;
constexpr int kMaxFactorizations = 40;

double raised(double damping, double factor) { return std::max(factor * damping, 1e-6); }

// The damping charges the squared relative change of each width, in units of an element's error.
double charge_for(const Spline& spline, double damping) {
  return damping * spline.movable_error / static_cast<double>(spline.element_count());
}

}  // namespace

// A knot beside an element that rounding hardly resolves stays where it is.
void Newton::find_free_knots(const Spline& spline) {
  const double span = spline.knots.back() - spline.knots.front();
  is_free_.assign(spline.knots.size(), 0);
  for (Index j = 1; j < spline.element_count(); ++j) {
    const double x = spline.knots[j];
    is_free_[j] = static_cast<char>(std::min(spline.width(j - 1), spline.width(j)) >
                                        8 * least_width(x, span) &&
                                    !is_pinned(pins_, x));
  }
}

// Block Cholesky, assembled as it goes. The unknowns at a node are the move d of the knot and
// w = (change of value) - (mean slope) d. False unless the matrix is positive definite.
bool Newton::eliminate(const Spline& spline, double charge) {
  const Index last = spline.element_count();
  eliminated_.resize(last + 1);
  double ww = spline.end_stiffness[0], wd = 0, dd = 0, w_load = 0, d_load = 0;
  for (Index j = 0; j <= last; ++j) {
    const Node& node = spline.nodes[j];
    // The coupling of this node's (w, d), by rows, to the next one's; and the next one's block.
    std::array<std::array<double, 2>, 2> coupling{};
    double next_ww = 0, next_wd = 0, next_dd = 0;
    if (j < last) {
      const Element& element = spline.elements[j];
      const Node& next = spline.nodes[j + 1];
      const double inverse = 1 / spline.width(j), damping = charge * inverse * inverse;
      const double free_left = is_free_[j], free_right = is_free_[j + 1];
      const double left = element.stiffness + element.left_mass;
      const double cross = element.cross_mass - element.stiffness;
      const double right = element.stiffness + element.right_mass;
      const double shift_left = -free_left * node.bend / 2,
                   shift_right = free_right * next.bend / 2;
      const double flux_left = (free_left * node.imbalance - node.diffusion * shift_left) * inverse;
      const double flux_right =
          (next.diffusion * shift_right - free_right * next.imbalance) * inverse;
      ww += left;
      wd += left * shift_left + flux_left;
      dd += (left * shift_left + 2 * flux_left) * shift_left + damping;
      coupling = {{{cross, cross * shift_right + flux_right},
                   {cross * shift_left - flux_left, (cross * shift_left - flux_left) * shift_right +
                                                        shift_left * flux_right -
                                                        free_left * free_right * damping}}};
      next_ww = right;
      next_wd = right * shift_right - flux_right;
      next_dd = (right * shift_right - 2 * flux_right) * shift_right + damping;
    } else {
      ww += spline.end_stiffness[1];
    }
    // An infinite pivot holds its unknown at zero.
    dd = is_free_[j] ? dd + node.bend * node.residual : kInfinity;
    d_load += node.bend * node.imbalance;
    const double w_inverse = 1 / ww, ratio = wd * w_inverse, d_pivot = dd - ratio * wd;
    if (!(ww > 0 && d_pivot > 0)) return false;
    const double d_inverse = 1 / d_pivot;
    const auto solve = [&](double w, double d) {
      const double move = (d - ratio * w) * d_inverse;
      return std::array{w * w_inverse - ratio * move, move};
    };
    const auto through = [&](int column, const std::array<double, 2>& solved) {
      return coupling[0][column] * solved[0] + coupling[1][column] * solved[1];
    };
    const Eliminated own{
        solve(w_load, d_load),
        {solve(coupling[0][0], coupling[1][0]), solve(coupling[0][1], coupling[1][1])}};
    eliminated_[j] = own;
    ww = next_ww - through(0, own.gain[0]);
    wd = next_wd - through(0, own.gain[1]);
    dd = next_dd - through(1, own.gain[1]);
    w_load = -through(0, own.offset);
    d_load = -through(1, own.offset);
  }
  return true;
}

Newton::Direction Newton::substitute(const Spline& spline, double charge) {
  const Index last = spline.element_count();
  moves_.resize(last + 1);
  moves_[last] = 0;
  double w = eliminated_[last].offset[0], d = 0, decrease = 0, squares = 0, shrinkage = 0.8;
  for (Index j = last - 1; j >= 0; --j) {
    const auto& [offset, gain] = eliminated_[j];
    const double move = offset[1] - gain[0][1] * w - gain[1][1] * d;
    const double shrink = (move - d) / spline.width(j);
    w = offset[0] - gain[0][0] * w - gain[1][0] * d;
    moves_[j] = d = move;
    decrease += spline.nodes[j].bend * spline.nodes[j].imbalance * move;
    squares += square(shrink);
    shrinkage = std::max(shrinkage, shrink);
  }
  return {decrease, charge * squares, 0.8 / shrinkage};
}

bool Newton::step(Spline& spline, double& damping, double tolerance) {
  if (spline.is_exact) return false;
  find_free_knots(spline);
  double trial_damping = damping;
  bool was_raised = false;
  int evaluations = 0;
  for (int round = 0; round < kMaxFactorizations && evaluations < attempts_; ++round) {
    const double charge = charge_for(spline, trial_damping);
    if (!vectorized([&] { return eliminate(spline, charge); })) {
      trial_damping = raised(trial_damping, 4);
      was_raised = true;
      continue;
    }
    const auto [decrease, damped, length] = substitute(spline, charge);
    if (decrease <= std::max(tolerance * spline.movable_error, spline.noise)) {
      // A short step says little while it is the damping that keeps it short.
      if (trial_damping <= kLightDamping || was_raised || evaluations > 0) break;
      trial_damping = kLightDamping;
      continue;
    }
    trial_.knots.resize(spline.knots.size());
    for (Index j = 0; j <= spline.element_count(); ++j) {
      trial_.knots[j] = spline.knots[j] + length * moves_[j];
    }
    functional_.evaluate(trial_);
    ++evaluations;
    const double predicted = length * (decrease - length * (decrease - damped) / 2);
    const double ratio = gain_ratio(spline.energy - trial_.energy, predicted);
    if (ratio > 1e-4) {
      std::swap(spline, trial_);
      const bool is_poor = ratio < 0.25 || length < 1;
      damping =
          is_poor ? raised(trial_damping, 2) : trial_damping / (ratio > kVerySuccessful ? 5 : 1);
      return true;
    }
    trial_damping = raised(trial_damping, 4);
  }
  return false;
}

void Newton::minimise(Spline& spline, int steps, double tolerance, double damping) {
  for (int k = 0; k < steps && step(spline, damping, tolerance); ++k) {
  }
}

bool Newton::is_minimum(const Spline& spline, double tolerance) {
  if (spline.is_exact) return true;
  find_free_knots(spline);
  const double charge = charge_for(spline, 1e-6);
  return eliminate(spline, charge) && substitute(spline, charge).decrease <=
                                          std::max(tolerance * spline.movable_error, spline.noise);
}

}  // namespace rootward::knots
