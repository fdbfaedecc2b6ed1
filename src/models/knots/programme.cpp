#include "models/knots/programme.h"

#include "linalg/simd.h"

namespace rootward::knots {
namespace {

// The sum of squares of one element, in its left and right values l and r:
// ll l^2 + 2 lr l r + rr r^2 - 2 yl l - 2 yr r + yy. One entry for each choice of left knot.
struct Segments {
  explicit Segments(Index size) : ll(size), lr(size), rr(size), yl(size), yr(size), yy(size) {}
  Points ll, lr, rr, yl, yr, yy;
};

// The least sum of squares so far, as a v^2 - 2 b v + c in the last value v. One for each knot.
struct Parabolas {
  explicit Parabolas(Index size) : a(size), b(size), c(size, kInfinity), previous(size) {}
  Points a, b, c;
  std::vector<Index> previous;
};

void fill_segments(const std::vector<Run>& runs, const Points& grid, Index first, Index end,
                   double ridge, Segments& out) {
  double w = 0, d = 0, dd = 0, y = 0, dy = 0, yy = 0;  // d is the distance back from the end.
  for (Index i = end - 1; i >= first; --i) {
    const Run& run = runs[i];
    const double distance = grid[end] - run.x, inverse = 1 / (grid[end] - grid[i]);
    w += run.weight;
    d += run.weight * distance;
    dd += run.weight * square(distance) + run.moment;
    y += run.weight * run.y;
    dy += run.weight * distance * run.y - run.moment * run.slope;
    yy += run.weight * square(run.y) + run.moment * square(run.slope) + run.misfit;
    const double ll = dd * inverse * inverse, lr = d * inverse - ll;
    out.ll[i] = ll + ridge;
    out.lr[i] = lr - ridge;
    out.rr[i] = std::max(0.0, w - ll - 2 * lr) + ridge;
    out.yl[i] = dy * inverse;
    out.yr[i] = y - dy * inverse;
    out.yy[i] = yy;
  }
}

// Extends the best of the states `from[first..last]` by one element, into `to[end]`.
void extend(const Parabolas& from, const Segments& s, Index first, Index last, Index end,
            double ridge, Points& minima, Parabolas& to) {
  const auto extended = [&, ridge](Index i) {
    const double inverse = 1 / (from.a[i] + s.ll[i]), pull = from.b[i] + s.yl[i];
    return std::array{std::abs(s.rr[i] - square(s.lr[i]) * inverse) + ridge,
                      s.yr[i] - s.lr[i] * pull * inverse,
                      from.c[i] + s.yy[i] - square(pull) * inverse};
  };
  double* const lowest = minima.data();
  const double least = vectorized([=] {
    double result = kInfinity;

    for (Index i = first; i <= last; ++i) {
      const auto [a, b, c] = extended(i);
      lowest[i] = c - b * b / a;
    }
#pragma omp simd reduction(min : result)
    for (Index i = first; i <= last; ++i) result = lowest[i] < result ? lowest[i] : result;
    return result;
  });
  const Index best = std::find(lowest + first, lowest + last, least) - lowest;
  const auto [a, b, c] = extended(best);
  to.a[end] = a, to.b[end] = b, to.c[end] = c;
  to.previous[end] = best;
}

}  // namespace

Points choose_by_programme(const DataFunctional& functional, const Points& candidates,
                           const Points& pins, Index count) {
  const Index size = length(candidates), elements = count + 1;
  std::vector<Run> runs(size - 1);
  double weight = 0;
  for (Index i = 0, first = 0; i + 1 < size; ++i) {
    const Index end = functional.locate(candidates[i + 1], first);
    runs[i] = functional.summarise(first, end);
    weight += runs[i].weight;
    first = end;
  }
  const double ridge = 1e-11 * weight / static_cast<double>(size);
  std::vector<Parabolas> states(elements + 1, Parabolas(size));
  states[0].c[0] = 0;
  Segments segments(size);
  Points minima(size);
  for (Index end = 1, barrier = 0; end < size; ++end) {
    fill_segments(runs, candidates, barrier, end, ridge, segments);
    const Index fewest = std::max<Index>(1, elements - (size - 1 - end));
    for (Index used = fewest; used <= std::min(end, elements - (end + 1 < size ? 1 : 0)); ++used) {
      const Index first = std::max(barrier, used - 1);
      extend(states[used - 1], segments, first, used == 1 ? first : end - 1, end, ridge, minima,
             states[used]);
    }
    if (is_pinned(pins, candidates[end])) barrier = end;
  }
  if (!std::isfinite(states[elements].c[size - 1])) return {};
  Points knots(elements + 1);
  for (Index used = elements, at = size - 1; used >= 0; at = states[used--].previous[at]) {
    knots[used] = candidates[at];
  }
  return knots;
}

}  // namespace rootward::knots
