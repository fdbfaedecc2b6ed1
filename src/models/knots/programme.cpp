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

// Extends the best of the states `from[first..last]` by one element, into `to[end]`. `beyond` holds
// a and b of what the rest of the data will add.
void extend(const Parabolas& from, const Segments& s, Index first, Index last, Index end,
            double ridge, std::array<double, 2> beyond, Points& minima, Parabolas& to) {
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
      lowest[i] = c - square(b + beyond[1]) / (a + beyond[0]);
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

// The states by the number of elements used. `opposite` are those of the mirrored problem, or none.
std::vector<Parabolas> find_states(const std::vector<Run>& runs, const Points& grid,
                                   const Points& pins, Index elements, double ridge,
                                   const std::vector<Parabolas>& opposite) {
  const Index size = length(grid);
  std::vector<Parabolas> states(elements + 1, Parabolas(size));
  states[0].c[0] = 0;
  Segments segments(size);
  Points minima(size);
  for (Index end = 1, barrier = 0; end < size; ++end) {
    fill_segments(runs, grid, barrier, end, ridge, segments);
    const Index rest = size - 1 - end, fewest = std::max<Index>(1, elements - rest);
    for (Index used = fewest; used <= std::min(end, elements - (rest > 0 ? 1 : 0)); ++used) {
      const Index first = std::max(barrier, used - 1);
      std::array<double, 2> beyond{};
      if (!opposite.empty())
        beyond = {opposite[elements - used].a[rest], opposite[elements - used].b[rest]};
      extend(states[used - 1], segments, first, used == 1 ? first : end - 1, end, ridge, beyond,
             minima, states[used]);
    }
    if (is_pinned(pins, grid[end])) barrier = end;
  }
  return states;
}

Points mirrored(const Points& points) {
  Points result(points.size());
  std::transform(points.rbegin(), points.rend(), result.begin(), std::negate{});
  return result;
}

std::vector<Run> mirrored(const std::vector<Run>& runs) {
  std::vector<Run> result(runs.rbegin(), runs.rend());
  for (Run& run : result) run.x = -run.x, run.slope = -run.slope;
  return result;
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
  // A first pass from the right tells each choice what lies ahead of it.
  const std::vector<Parabolas> states = find_states(
      runs, candidates, pins, elements, ridge,
      find_states(mirrored(runs), mirrored(candidates), mirrored(pins), elements, ridge, {}));
  if (!std::isfinite(states[elements].c[size - 1])) return {};
  Points knots(elements + 1);
  for (Index used = elements, at = size - 1; used >= 0; at = states[used--].previous[at]) {
    knots[used] = candidates[at];
  }
  return knots;
}

}  // namespace rootward::knots
