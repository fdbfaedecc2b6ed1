#include "models/knots/samples.h"

#include <tuple>

#include "base/failure.h"

namespace rootward::knots {
namespace {

struct Row {
  double x, y, weight;
};

std::vector<Row> sorted_rows(ConstVector x, ConstVector y, ConstVector weights) {
  const auto require_finite = [](const char* name, Index i, double value) {
    if (std::isfinite(value)) return;
    fail(Status::kInvalidArgument,
         "%s[%" PRId64 "] is %s; remove the point or give it a weight of zero", name, i,
         std::isnan(value) ? "NaN" : "infinite");
  };
  std::vector<Row> rows;
  rows.reserve(x.size());
  for (Index i = 0; i < length(x); ++i) {
    const double weight = weights.empty() ? 1 : weights[i];
    if (!(weight >= 0 && weight < kInfinity)) {
      fail(Status::kInvalidArgument,
           "weights[%" PRId64 "] = %g; a weight must not be negative, infinite or NaN", i, weight);
    }
    if (weight == 0) continue;
    require_finite("x", i, x[i]);
    require_finite("y", i, y[i]);
    rows.push_back({x[i], y[i], weight});
  }
  // Ties are ordered too, so that the order of the input leaves no trace, even in rounding.
  const auto precedes = [](const Row& a, const Row& b) {
    return std::tie(a.x, a.y, a.weight) < std::tie(b.x, b.y, b.weight);
  };
  if (!std::ranges::is_sorted(rows, precedes)) std::ranges::sort(rows, precedes);
  if (rows.empty() || rows.front().x == rows.back().x) {
    fail(Status::kInvalidArgument,
         "a fit needs at least two distinct x with weights above zero, but the data have %d",
         rows.empty() ? 0 : 1);
  }
  return rows;
}

// Brings y and the weights to order 1, and returns the units that undo it.
Units normalise(std::vector<Row>& rows) {
  constexpr double kLeastWeight = 1e-60;
  double heaviest = 0, lowest = kInfinity, highest = -kInfinity;
  for (const Row& row : rows) {
    heaviest = std::max(heaviest, row.weight);
    lowest = std::min(lowest, row.y);
    highest = std::max(highest, row.y);
  }
  Units units;
  units.x = {rows.front().x, rows.back().x - rows.front().x};
  units.value = {lowest, highest > lowest ? highest - lowest : 1};
  if (!std::isfinite(units.x.scale) || !std::isfinite(units.value.scale)) {
    fail(Status::kInvalidArgument, "the range of x or y overflows; rescale the data");
  }
  double total = 0, moment = 0;
  for (Row& row : rows) {
    row = {units.x.from_user(row.x), units.value.from_user(row.y),
           std::max(square(row.weight / heaviest), kLeastWeight)};
    total += row.weight;
    moment += row.weight * row.y;
  }
  const double mean = moment / total;
  for (Row& row : rows) row.y -= mean;
  units.value.origin = units.value.to_user(mean);
  units.energy.scale = square(heaviest * units.value.scale);
  return units;
}

}  // namespace

Samples clean_samples(ConstVector x, ConstVector y, ConstVector weights) {
  std::vector<Row> rows = sorted_rows(x, y, weights);
  Samples samples;
  samples.upper = rows.back().x;
  samples.units = normalise(rows);
  for (Points* column : {&samples.x, &samples.y, &samples.weight}) column->reserve(rows.size());
  const double zero = samples.units.value.from_user(0);
  double lightest = kInfinity;
  for (const Row& row : rows) {
    samples.spread += row.weight * square(row.y);
    samples.norm += row.weight * square(row.y - zero);
    lightest = std::min(lightest, row.weight);
    if (samples.x.empty() || row.x - samples.x.back() > least_width(row.x, 1e30)) {
      samples.x.push_back(row.x);
      samples.y.push_back(row.y);
      samples.weight.push_back(row.weight);
      continue;
    }
    const double share = row.weight / (samples.weight.back() + row.weight);
    const double offset = row.y - samples.y.back();
    samples.scatter += share * samples.weight.back() * square(offset);
    samples.y.back() += share * offset;
    samples.weight.back() += row.weight;
  }
  samples.x.back() = 1;
  samples.middle = std::ranges::min(rows, {}, &Row::y).y + 0.5;
  samples.ridge = 1e-12 * std::max(lightest, 1e-16);
  samples.units.energy.origin = samples.units.energy.scale * samples.scatter / 2;
  return samples;
}

Samples binned(const Samples& samples, Index bins) {
  Samples coarse;
  coarse.spread = samples.spread;
  coarse.norm = samples.norm;
  coarse.ridge = samples.ridge;
  coarse.middle = samples.middle;
  const Index last = samples.size() - 1;
  const Index run = std::max<Index>(1, last / bins);
  const double widest = 4.0 / static_cast<double>(bins);  // Sparse points stay apart.
  for (Index first = 0, end = 0; first <= last; first = end) {
    const Index limit = first == 0 || first == last ? first + 1 : std::min(first + run, last);
    double weight = 0, x = 0, y = 0;
    for (; end < limit && samples.x[end] - samples.x[first] <= widest; ++end) {
      weight += samples.weight[end];
      x += samples.weight[end] * (samples.x[end] - samples.x[first]);
      y += samples.weight[end] * samples.y[end];
    }
    coarse.x.push_back(samples.x[first] + x / weight);
    coarse.y.push_back(y / weight);
    coarse.weight.push_back(weight);
  }
  return coarse;
}

Points quantiles(const Samples& samples, Index count) {
  const Index last = samples.size() - 1;
  const Index elements = std::min(count + 1, last);
  Points knots(elements + 1);
  for (Index j = 0; j <= elements; ++j) knots[j] = samples.x[(j * last + elements / 2) / elements];
  return knots;
}

}  // namespace rootward::knots
