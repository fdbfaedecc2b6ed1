#include "models/knots/sweep.h"

#include "linalg/simd.h"

namespace rootward::knots {
namespace {

// The normal equations of a line in t, for every split of the points. t runs from 0 at the line's
// own knot to 1 at the other.
struct Sums {
  double *w, *t, *tt, *y, *ty;
};
constexpr Index kSumCount = 5;
constexpr int kAttempts = 6;

Sums sums_in(double* storage, Index size) {
  return {storage, storage + size, storage + 2 * size, storage + 3 * size, storage + 4 * size};
}

struct Line {
  double centre, value, slope;  // The value is at the centre.
  double value_variance, slope_variance;
  double explained;  // The fall in the sum of squares.

  Line(const Sums& sums, Index i, double ridge) {
    value_variance = 1 / sums.w[i];
    centre = sums.t[i] * value_variance;
    value = sums.y[i] * value_variance;
    const double moment = std::abs(sums.tt[i] - sums.t[i] * centre) + 1e-14 * sums.tt[i] + ridge;
    const double cross = sums.ty[i] - centre * sums.y[i];
    slope_variance = 1 / moment;
    slope = cross * slope_variance;
    explained = value * sums.y[i] + slope * cross;
  }
  double at(double t) const { return value + slope * (t - centre); }
  double covariance(double s, double t) const {
    return value_variance + slope_variance * (s - centre) * (t - centre);
  }
  double variance_at(double t) const { return covariance(t, t); }
};

// Two lines, one for each side of a split, and the gap between the points there.
struct Split {
  Line left, right;

  double mismatch(double t) const { return left.at(t) - right.at(1 - t); }
  // The values at the left knot, at t and at the right knot, when the lines must meet at t.
  std::array<double, 3> values(double t) const {
    const double force = mismatch(t) / (left.variance_at(t) + right.variance_at(1 - t));
    return {left.at(0) - force * left.covariance(0, t), left.at(t) - force * left.variance_at(t),
            right.at(0) + force * right.covariance(0, 1 - t)};
  }
  // The fall in the sum of squares when the lines must meet at t.
  double explained(double t) const {
    return left.explained + right.explained -
           square(mismatch(t)) / (left.variance_at(t) + right.variance_at(1 - t));
  }
};

}  // namespace

// Within a gap the best knot is where the two free lines cross, or else at an end of the gap.
Sweep::Place Sweep::best_place(const Side& left, const Side& right, Index knots) {
  const Samples& samples = functional_.samples();
  const Index count = right.point - left.point, size = count + 2;
  if (count == 0) return {kNaN, 0};
  work_.resize((2 * kSumCount + 2) * size);
  const Sums before = sums_in(work_.data(), size);
  const Sums after = sums_in(work_.data() + kSumCount * size, size);
  double* const edges = work_.data() + 2 * kSumCount * size;
  double* const scores = edges + size;
  const double *x = &samples.x[left.point], *y = &samples.y[left.point];
  const double* w = &samples.weight[left.point];
  const double inverse = 1 / (right.x - left.x), ridge = samples.ridge;

  vectorized([=] {
    // y is taken from the chord, which keeps the sums small.
    const auto accumulate = [=](const Sums& sums, const Side& own, const Side& other, Index step) {
      double sw = own.belief.precision + ridge, st = 0, stt = 0, sty = 0;
      double sy = own.belief.precision * (own.belief.mean - own.value);
      const double to_t = inverse * static_cast<double>(step), rise = other.value - own.value;
      for (Index k = 0, split = step > 0 ? 0 : count;; ++k, split += step) {
        sums.w[split] = sw, sums.t[split] = st, sums.tt[split] = stt;
        sums.y[split] = sy, sums.ty[split] = sty;
        if (k == count) break;
        const Index i = step > 0 ? split : split - 1;
        const double t = (x[i] - own.x) * to_t, wt = w[i] * t;
        const double residual = y[i] - own.value - rise * t;
        sw += w[i], st += wt, stt += wt * t, sy += w[i] * residual, sty += wt * residual;
      }
    };
    accumulate(before, left, right, 1);
    accumulate(after, right, left, -1);
    edges[0] = 0;
    for (Index i = 0; i < count; ++i) edges[i + 1] = (x[i] - left.x) * inverse;
    edges[count + 1] = 1;
#pragma omp simd
    for (Index i = 0; i <= count; ++i) {
      const Split split{Line(before, i, ridge), Line(after, i, ridge)};
      const double from = edges[i], to = edges[i + 1];
      const double crossed = split.left.explained + split.right.explained;
      const double at_point = split.explained(from);
      // Selection by arithmetic: a branch here would stop vectorisation.
      const double crosses = split.mismatch(from) * split.mismatch(to) < 0 ? 1 : 0;
      const double is_outside = from * (1 - from) > 0 ? 0 : 1;
      scores[i] = crosses * crossed + (1 - crosses) * (at_point - is_outside * 1e300);
    }
  });

  // The place that a split offers, unless it is too near another knot or makes a spike.
  const auto place_of = [&](Index i) {
    const Split split{Line(before, i, ridge), Line(after, i, ridge)};
    const double at_from = split.mismatch(edges[i]), at_to = split.mismatch(edges[i + 1]);
    const double from = i > 0 ? x[i - 1] : left.x, to = i < count ? x[i] : right.x;
    const double place =
        at_from * at_to < 0 ? std::lerp(from, to, at_from / (at_from - at_to)) : from;
    const double t = (place - left.x) * inverse;
    const auto [at_left, at_place, at_right] = split.values(t);
    const auto worsens = [&](const Side& side, double change, Index support) {
      return samples.spike(side.value + change, support, knots) >
             samples.spike(side.value, support, knots);
    };
    const bool is_spike = worsens(left, at_left, i) || worsens(right, at_right, count - i) ||
                          samples.spike(std::lerp(left.value, right.value, t) + at_place,
                                        std::min(i, count - i), knots) > 0;
    return !is_spike && std::min(place - left.x, right.x - place) > least_width(place, 1) ? place
                                                                                          : kNaN;
  };
  Index best = 0;
  double place = kNaN;
  for (int attempt = 0; std::isnan(place); ++attempt) {
    if (attempt > 0) scores[best] = -kInfinity;
    best = std::max_element(scores, scores + count + 1) - scores;
    if (attempt == kAttempts || !(scores[best] > -1e299)) return {kNaN, 0};
    place = place_of(best);
  }

  // With no knot, the belief on the right is one more point of the left line.
  const double precision = after.w[count], pull = after.y[count];
  before.w[count] += precision, before.t[count] += precision, before.tt[count] += precision;
  before.y[count] += pull, before.ty[count] += pull;
  return {place, (scores[best] - Line(before, count, ridge).explained) / 2};
}

void Sweep::gather_from_right(const Spline& spline) {
  const Index last = spline.element_count();
  points_.assign(last + 1, 0);
  from_right_.assign(last + 1, {});
  for (Index j = 1; j <= last; ++j)
    points_[j] = functional_.locate(spline.knots[j], points_[j - 1]);
  for (Index j = last - 1; j > 0; --j) {
    from_right_[j] = functional_.carry(from_right_[j + 1], spline.knots[j + 1], spline.knots[j],
                                       functional_.summarise(points_[j], points_[j + 1]));
  }
}

Sweep::Side Sweep::advance(const Side& left, double x, double value) const {
  const Index point = functional_.locate(x, left.point);
  const Run run = functional_.summarise(left.point, point);
  return {x, value, functional_.carry(left.belief, left.x, x, run), point};
}

void Sweep::improve(Spline& spline) {
  if (spline.is_exact) return;
  gather_from_right(spline);
  trial_.knots = spline.knots;
  Side left{spline.knots[0], spline.values[0], {}, 0};
  for (Index j = 1; j < spline.element_count(); ++j) {
    double& knot = trial_.knots[j];
    if (!is_pinned(pins_, knot)) {
      const double place = best_place(left, right_side(spline, j + 1), spline.interior_count()).x;
      if (!std::isnan(place)) knot = place;
    }
    left = advance(left, knot, spline.values[j]);
  }
  functional_.evaluate(trial_);
  if (trial_.energy <= spline.energy + spline.noise) std::swap(spline, trial_);
}

void Sweep::price_insertions(Spline& spline) {
  gather_from_right(spline);
  Side left{spline.knots[0], spline.values[0], {}, 0};
  for (Index e = 0; e < spline.element_count(); ++e) {
    const Place place = best_place(left, right_side(spline, e + 1), spline.interior_count());
    spline.elements[e].gain = place.gain;
    spline.elements[e].split = std::isnan(place.x) ? left.x : place.x;
    left = advance(left, spline.knots[e + 1], spline.values[e + 1]);
  }
}

}  // namespace rootward::knots
