#include "problem/differences.h"

#include "linalg/simd.h"

namespace rootward {
namespace {

// A step should change F by this share of its terms; between the limits it is left alone.
constexpr double kShare = 0x1p-26;
constexpr double kTooFaint = 1e-10;
constexpr double kTooStrongForFits = 1e-6;
constexpr double kTooStrongForRoots = 1e-4;
constexpr double kLargestChange = 0x1p20;

// Adding a power of two to x is mostly exact, and so are differences of linear terms.
double power_of_two_below(double value) {
  constexpr std::uint64_t kExponent = 0x7ff0'0000'0000'0000;
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & kExponent);
}

double usual_step(double x) { return power_of_two_below(1.5 * kShare * std::abs(x)); }

}  // namespace

Differences::Differences(const Problem& problem, const Spaces& spaces, const Bounds& bounds,
                         Evaluator& evaluator)
    : spaces_(spaces),
      bounds_(bounds),
      evaluator_(evaluator),
      is_fit_(problem.kind == kLeastSquares),
      remembered_(problem.n),
      steps_(problem.n),
      responses_(problem.n),
      trial_steps_(problem.n),
      point_(problem.n),
      ahead_(problem.m),
      behind_(problem.m),
      row_weights_(problem.m) {}

bool Differences::evaluate(ConstVector x, ConstVector f, Accuracy accuracy,
                           const ColumnLayout& jacobian) {
  ++evaluator_.counts.jacobians;
  x_ = x;
  f_ = f;
  jacobian_ = jacobian;
  copy(x, point_);
  for (Index j = 0; j < length(x); ++j) {
    const double step = std::max(usual_step(x[j]), is_informed_ ? remembered_[j] : 0);
    steps_[j] = step > 0 ? step : kShare;
  }
  for (Index group = 0; group < jacobian.period; ++group) {
    if (!first_estimate(group)) return false;
  }
  weigh_rows();
  for (Index group = 0; group < jacobian.period; ++group) adapt(group);
  if (is_fit_ && jacobian.period == jacobian.columns) shorten_for_offsets();
  for (Index group = 0; group < jacobian.period && accuracy == Accuracy::kCentral; ++group)
    refine_centrally(group);
  if (!is_fit_) revive_unmoved_rows();
  for (Index j = 0; j < length(x); ++j) {
    const bool is_enlarged = steps_[j] > usual_step(x[j]) && responses_[j] >= kTooFaint;
    remembered_[j] = is_enlarged ? steps_[j] : 0;
  }
  is_informed_ = true;
  return true;
}

// Evaluates with the group's unknowns moved by about sign * trial_steps_, and leaves there the
// steps as they were taken.
bool Differences::probe(Index group, double sign, Vector values) {
  for_group(group, [&](Index j) {
    point_[j] = bounds_.clamp(j, x_[j] + bounds_.step_inside(j, x_[j], sign * trial_steps_[j]));
  });
  const bool is_defined = evaluator_.residual(point_, values) < kInfinity;
  for_group(group, [&](Index j) {
    if (is_defined) trial_steps_[j] = point_[j] - x_[j];
    point_[j] = x_[j];
  });
  return is_defined;
}

bool Differences::probe_either_side(Index group) {
  return probe(group, 1, ahead_) || probe(group, -1, ahead_);
}

void Differences::store_forward(Index j) {
  const double inverse = trial_steps_[j] != 0 ? 1 / trial_steps_[j] : 0;
  double* column = jacobian_.column(j);
  for (Index i = jacobian_.first_row(j), end = jacobian_.end_row(j); i < end; ++i) {
    column[i] = (ahead_[i] - f_[i]) * inverse;
  }
}

bool Differences::first_estimate(Index group) {
  for (int attempt = 0; attempt < 4; ++attempt) {
    for_group(group, [&](Index j) { trial_steps_[j] = steps_[j]; });
    if (probe_either_side(group)) {
      for_group(group, [&](Index j) { store_forward(j); });
      return true;
    }
    for_group(group, [&](Index j) {
      steps_[j] = std::max(steps_[j] * 0x1p-13, 0x1p-25 * usual_step(x_[j]));
    });
  }
  return false;
}

// The inverse of the size of each row's terms, |F| + |J||x|. A fit has one size for all rows.
void Differences::weigh_rows() {
  const Vector sizes = is_fit_ ? ahead_ : row_weights_;
  for (Index i = 0; i < length(sizes); ++i) sizes[i] = std::abs(f_[i]);
  for (Index j = 0; j < jacobian_.columns; ++j) {
    const double* column = jacobian_.column(j);
    const double x = x_[j];
    for (Index i = jacobian_.first_row(j), end = jacobian_.end_row(j); i < end; ++i) {
      sizes[i] += std::abs(column[i] * x);
    }
  }
  const auto inverse = [](double size) { return size > 1e-300 ? 1 / size : 0; };
  if (is_fit_) {
    fit_weight_ = inverse(spaces_.residuals.max(max_abs(sizes)));
  } else {
    for (double& size : sizes) size = inverse(size);
  }
}

// The largest of |change(i)| over column j's rows, as a share of that row's terms.
template <class Change>
double Differences::response(Index j, Change change) const {
  const Index first = jacobian_.first_row(j);
  const Index count = jacobian_.end_row(j) - first;
  const double* weights = row_weights_.data();
  return spaces_.residuals.max(
      is_fit_ ? fit_weight_ * max_over(count, [=](Index k) { return std::abs(change(first + k)); })
              : max_over(count, [=](Index k) {
                  return std::abs(change(first + k)) * weights[first + k];
                }));
}

// A better step for column j, or 0. A step that has had to shrink does not grow again.
double Differences::next_step(Index j, bool may_grow) const {
  const double factor = std::clamp(kShare / responses_[j], 1 / kLargestChange, kLargestChange);
  if (responses_[j] < kTooFaint && may_grow && !bounds_.is_fixed(j))
    return power_of_two_below(steps_[j] * factor);
  if (responses_[j] <= (is_fit_ ? kTooStrongForFits : kTooStrongForRoots) ||
      steps_[j] <= usual_step(x_[j]))
    return 0;
  return std::max(usual_step(x_[j]), power_of_two_below(steps_[j] * factor));
}

void Differences::adapt(Index group) {
  bool is_needed = false;
  for_group(group, [&](Index j) {
    const double* column = jacobian_.column(j);
    responses_[j] = steps_[j] * response(j, [=](Index i) { return column[i]; });
    trial_steps_[j] = next_step(j, true);
    is_needed = is_needed || trial_steps_[j] != 0;
  });
  for (int round = 0; round < 4 && is_needed && probe_either_side(group); ++round) {
    is_needed = false;
    for_group(group, [&](Index j) {
      const double step = std::abs(trial_steps_[j]);
      if (step == 0) return;
      const double measured =
          response(j, [ahead = ahead_.data(), f = f_](Index i) { return ahead[i] - f[i]; });
      const bool grew = step > steps_[j];
      // A longer step must still see a straight line, and a shorter one must still see something.
      const double proportion = measured / responses_[j] * steps_[j] / step;
      const bool is_better = grew ? responses_[j] <= 1e-14 || (proportion > 0.5 && proportion < 2)
                                  : measured > 0 && step < steps_[j];
      if (is_better) {
        store_forward(j);
        steps_[j] = step;
        responses_[j] = measured;
      }
      trial_steps_[j] = is_better ? next_step(j, grew) : 0;
      is_needed = is_needed || trial_steps_[j] != 0;
    });
  }
}

// A parameter whose term |J_j x_j| dwarfs the others may be a position far from the origin, such as
// a time stamp, and a share of it far too long a step. A much shorter one shows whether it is.
void Differences::shorten_for_offsets() {
  const Index n = jacobian_.columns;
  const auto term = [&](Index j) { return responses_[j] / steps_[j] * std::abs(x_[j]); };
  for (Index j = 0; j < n; ++j) trial_steps_[j] = term(j);
  std::nth_element(trial_steps_.begin(), trial_steps_.begin() + (n - 1) / 2, trial_steps_.end());
  const double ordinary = trial_steps_[(n - 1) / 2];
  for (Index j = 0; j < n; ++j) {
    if (!(term(j) > 1e4 * ordinary) || steps_[j] > usual_step(x_[j])) continue;
    trial_steps_[j] =
        power_of_two_below(steps_[j] * std::max(0x1p-16, std::sqrt(ordinary / term(j))));
    if (!probe_either_side(j) || trial_steps_[j] == 0) continue;
    const double step = trial_steps_[j];
    const double* column = jacobian_.column(j);
    const double gap = response(j, [&](Index i) { return (ahead_[i] - f_[i]) / step - column[i]; });
    // Rounding alone accounts for a gap of epsilon / step.
    if (gap * std::abs(step) <= 16 * kEpsilon) continue;
    store_forward(j);
    steps_[j] = std::abs(step);
  }
}

// A row that no step has moved may only be far from its root, so it gets much longer steps.
void Differences::revive_unmoved_rows() {
  const Vector moved = behind_;
  for (const double widening : {0x1p20, 0x1p40, 0x1p60}) {
    fill(moved, 0);
    for (Index j = 0; j < jacobian_.columns; ++j) {
      const double* column = jacobian_.column(j);
      const double step = steps_[j] * std::max(1.0, widening * 0x1p-20);
      for (Index i = jacobian_.first_row(j), end = jacobian_.end_row(j); i < end; ++i) {
        moved[i] += std::abs(column[i]) * step;
      }
    }
    const auto is_unmoved = [&](Index i) { return moved[i] < 1e-13 * std::abs(f_[i]); };
    if (!spaces_.residuals.any_of(is_unmoved)) return;
    for (Index group = 0; group < jacobian_.period; ++group) {
      for_group(group, [&](Index j) { trial_steps_[j] = steps_[j] * widening; });
      if (!probe_either_side(group)) continue;
      for_group(group, [&](Index j) {
        for (Index i = jacobian_.first_row(j); i < jacobian_.end_row(j) && trial_steps_[j] != 0;
             ++i) {
          if (is_unmoved(i)) jacobian_.column(j)[i] = (ahead_[i] - f_[i]) / trial_steps_[j];
        }
      });
    }
  }
}

// Evaluates on both sides, and returns the second difference over the first; infinity if F is not
// defined there or no unknown of the group has room.
double Differences::central_asymmetry(Index group, double widening) {
  central_response_ = kInfinity;
  bool has_room = false;
  for_group(group, [&](Index j) {
    const double step = (x_[j] + steps_[j] * widening) - x_[j];
    const bool fits = bounds_.contains(j, x_[j] + step) && bounds_.contains(j, x_[j] - step);
    trial_steps_[j] = fits ? step : 0;
    has_room = has_room || fits;
  });
  if (!has_room || !probe(group, -1, behind_) || !probe(group, -1, ahead_)) return kInfinity;
  const Index m = length(f_);
  const double bend = max_over(
      m, [&](Index i) { return std::abs(ahead_[i] + behind_[i] - 2 * f_[i]) * weight(i); });
  const double rise =
      max_over(m, [&](Index i) { return std::abs(ahead_[i] - behind_[i]) * weight(i); });
  const double total_rise = spaces_.residuals.max(rise);
  central_response_ = total_rise / (2 * widening);
  return total_rise > 0 ? spaces_.residuals.max(bend) / total_rise : kInfinity;
}

// Both curvature and noise make the two sides differ, so the search for a step that makes them
// agree tries shorter ones and then longer ones.
void Differences::refine_centrally(Index group) {
  constexpr double kUsualWidening = 256;
  constexpr double kGoodEnough = 1e-4;
  double least = kInfinity;
  double response = 0;
  bool is_flattening = false;
  const auto improves = [&](double widening) {
    const double asymmetry = central_asymmetry(group, widening);
    // Beside a root of odd multiplicity the sides agree, but the slope falls with the step.
    is_flattening = !is_fit_ && asymmetry < kInfinity &&
                    (least == kInfinity ? central_response_ > 4 * responses_[group]
                                        : central_response_ < response / 4);
    if (!(asymmetry < least / 2) && !is_flattening) return false;
    least = asymmetry;
    response = central_response_;
    for_group(group, [&](Index j) {
      for (Index i = jacobian_.first_row(j); i < jacobian_.end_row(j) && trial_steps_[j] != 0;
           ++i) {
        jacobian_.column(j)[i] = (ahead_[i] - behind_[i]) / (2 * trial_steps_[j]);
      }
    });
    return true;
  };
  improves(kUsualWidening);
  for (const double factor : {1.0 / 32, 32.0}) {
    int moves = 0;
    for (double widening = kUsualWidening * factor;
         moves < 6 && (least > kGoodEnough || is_flattening) && improves(widening);
         widening *= factor) {
      ++moves;
    }
    if (moves > 0 || least == kInfinity) return;
  }
}

}  // namespace rootward
