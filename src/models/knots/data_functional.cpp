#include "models/knots/data_functional.h"

#include "linalg/simd.h"

namespace rootward::knots {
namespace {

Run summarise_points(const double* x, const double* y, const double* w, Index count) {
  if (count == 0) return {};
  if (count == 1) return {w[0], x[0], y[0]};
  double weight = 0, x_sum = 0, y_sum = 0;
#pragma omp simd reduction(+ : weight, x_sum, y_sum)
  for (Index i = 0; i < count; ++i) {
    weight += w[i];
    x_sum += w[i] * (x[i] - x[0]);
    y_sum += w[i] * (y[i] - y[0]);
  }
  const double x_mean = x[0] + x_sum / weight, y_mean = y[0] + y_sum / weight;
  // Residuals are taken from the chord, so that a near-exact fit keeps its digits.
  const double chord = (y[count - 1] - y[0]) / (x[count - 1] - x[0]);
  double moment = 0, cross = 0, squares = 0;
#pragma omp simd reduction(+ : moment, cross, squares)
  for (Index i = 0; i < count; ++i) {
    const double offset = x[i] - x_mean, residual = y[i] - y_mean - chord * offset;
    moment += w[i] * offset * offset;
    cross += w[i] * offset * residual;
    squares += w[i] * residual * residual;
  }
  const double tilt = cross / moment;
  return {weight, x_mean, y_mean, moment, chord + tilt, std::max(0.0, squares - tilt * cross)};
}

Belief belief_at(const Run& run, double x) {
  const double lever = x - run.x;
  return {run.weight * run.moment / (run.moment + run.weight * square(lever)),
          run.y + run.slope * lever};
}

}  // namespace

Index DataFunctional::locate(double knot, Index first) const {
  const Points& x = samples_.x;
  if (knot >= x.back()) return length(x);
  Index reach = 1;
  for (; first + reach < length(x) && x[first + reach] < knot; reach *= 4) first += reach;
  // Bisection without branches, which would be mispredicted half of the time.
  for (reach = std::min(reach, length(x) - 1 - first); reach > 1; reach -= reach / 2) {
    first += x[first + reach / 2] < knot ? reach / 2 : 0;
  }
  return first + (x[first] < knot ? 1 : 0);
}

Run DataFunctional::summarise(Index first, Index end) const {
  const double *x = samples_.x.data() + first, *y = samples_.y.data() + first;
  const double* weight = samples_.weight.data() + first;
  return vectorized([=] { return summarise_points(x, y, weight, end - first); });
}

Run DataFunctional::joined(const Belief& belief, double from, double to, const Run& run,
                           double rest) const {
  const double ridge = samples_.ridge * square(to - from);
  if (run.weight == 0) return {belief.precision, from, belief.mean, ridge, rest};
  const double weight = run.weight + belief.precision;
  const double share = belief.precision / weight, lever = run.x - from, rise = run.y - belief.mean;
  const double moment = run.moment + ridge + share * run.weight * square(lever);
  // The centre is measured from the heavier part.
  const double own_share = run.weight / weight;
  return {weight, share < 0.5 ? run.x - share * lever : from + own_share * lever,
          share < 0.5 ? run.y - share * rise : belief.mean + own_share * rise, moment,
          (run.moment * run.slope + ridge * rest + share * run.weight * lever * rise) / moment};
}

Belief DataFunctional::carry(const Belief& belief, double from, double to, const Run& run) const {
  return belief_at(joined(belief, from, to, run, 0), to);
}

void DataFunctional::complete(Spline& spline, Values values) {
  runs_.resize(spline.elements.size());
  for (Index e = 0, first = 0; e < spline.element_count(); ++e) {
    const Index end = locate(spline.knots[e + 1], first);
    runs_[e] = summarise(first, end);
    runs_[e].count = end - first;
    first = end;
  }
  if (values == Values::kOptimal) solve_values(spline, false);
  measure(spline);
  if (values == Values::kOptimal && spline.error < 1e-18 * samples_.spread) {
    solve_values(spline, true);
    measure(spline);
  }
}

void DataFunctional::solve_values(Spline& spline, bool is_again) {
  const Index last = spline.element_count();
  joined_.resize(last);
  Belief belief;
  for (Index e = 0; e < last; ++e) {
    joined_[e] = joined(belief, spline.knots[e], spline.knots[e + 1], runs_[e],
                        is_again ? spline.elements[e].slope : 0);
    belief = belief_at(joined_[e], spline.knots[e + 1]);
  }
  spline.values[last] = belief.mean;
  for (Index e = last - 1; e >= 0; --e) {
    // The best line through the right knot's value.
    const Run& run = joined_[e];
    const double lever = spline.knots[e + 1] - run.x, value = spline.values[e + 1];
    const double slope = (run.moment * run.slope + run.weight * lever * (value - run.y)) /
                         (run.moment + run.weight * square(lever));
    spline.values[e] = value - slope * spline.width(e);
  }
}

void DataFunctional::measure(Spline& spline) const {
  const Index last = spline.element_count();
  double squares = 0, movable = 0, spikes = 0;
  for (Index e = 0; e < last; ++e) {
    const Run& run = runs_[e];
    const double inverse = 1 / spline.width(e), rise = spline.values[e + 1] - spline.values[e];
    const double right = (run.x - spline.knots[e]) * inverse;
    const double left = (spline.knots[e + 1] - run.x) * inverse;
    const double moment = run.moment * inverse * inverse;
    const double shift = spline.values[e] + rise * right - run.y;
    const double tilt = rise - run.slope * spline.width(e);
    squares += run.misfit + run.weight * square(shift) + moment * square(tilt);
    spline.elements[e] = {samples_.ridge,
                          run.weight * left * left + moment,
                          run.weight * left * right - moment,
                          run.weight * right * right + moment,
                          run.weight * left * shift - moment * tilt,
                          run.weight * right * shift + moment * tilt,
                          rise * inverse,
                          0,
                          0};
    if (e == 0) continue;
    const Element &before = spline.elements[e - 1], &after = spline.elements[e];
    const double bend = after.slope - before.slope;
    spline.nodes[e] = {bend, (after.left_residual - before.right_residual) / 2, 0, 0};
    spikes +=
        square(samples_.spike(spline.values[e], std::min(runs_[e - 1].count, run.count), last - 1));
    // The error of a parabola that turns by this bend over the two elements.
    movable += square(bend * spline.width(e - 1) * spline.width(e) /
                      (spline.width(e - 1) + spline.width(e))) *
               (before.mass() + after.mass()) / 720;
  }
  spline.error = squares / 2;
  spline.surcharge = spline.error * std::min(spikes, 1e3);
  spline.energy = std::isnan(squares) ? kInfinity : spline.error + spline.surcharge;
  spline.movable_error = std::min(movable, spline.error);
  spline.noise =
      4 * kEpsilon * (squares + std::sqrt(squares * samples_.spread / static_cast<double>(last)));
  spline.is_exact = squares <= 1e-27 * samples_.spread + square(kEpsilon) * samples_.norm;
}

double DataFunctional::relative_error(const Spline& spline) const {
  return samples_.norm > 0 ? std::sqrt((2 * spline.error + samples_.scatter) / samples_.norm) : 0;
}

}  // namespace rootward::knots
