#include "models/collocation/collocation.h"

#include "linalg/space.h"

namespace rootward::collocation {
namespace {

// A gentle solution's derivatives grow by about this with each order, in unit coordinates.
constexpr double kGentleFrequency = 10;

}  // namespace

Collocation::Collocation(Callbacks& callbacks, PointSet points)
    : callbacks_(callbacks),
      points_(std::move(points)),
      equation_(callbacks, points_.z.data(), points_.interior),
      partials_(size(), jet_size(callbacks.description.dimension())),
      scratch_(make_jets()),
      boundary_values_(size()),
      residual_(size()) {
  for (const PointSet::Run& run : points_.runs) read_condition(run);
}

void Collocation::read_condition(const PointSet::Run& run) {
  const Box& box = callbacks_.description.box;
  const double* z = &points_.z[run.first * box.dimension];
  const Vector values = view(&boundary_values_[run.first], run.count);
  const Vector alpha = view(&partials_(run.first, 0), run.count);
  Values beta(run.count);
  fill(alpha, 1);
  const auto invoke = [&] {
    return run.condition.function(run.count, box.dimension, z, values.data(), alpha.data(),
                                  beta.data(), callbacks_.user);
  };
  if (run.condition.function != nullptr && !(callbacks_.call("boundary value", z, values, invoke) &&
                                             callbacks_.accepts("boundary's alpha", 0, z, alpha) &&
                                             callbacks_.accepts("boundary's beta", 0, z, beta))) {
    callbacks_.give_up("a condition must be finite on all of its part of the boundary");
  }
  for (Index i = 0; i < run.count; ++i) {
    if (beta[i] != 0 && !run.has_normals) {
      fail(Status::kInvalidArgument,
           "a condition on part %" PRId64
           " of the boundary involves du/dn, but that part has no normals",
           run.condition.part);
    }
    if (alpha[i] == 0 && beta[i] == 0 && values[i] != 0) {
      fail(Status::kInvalidArgument,
           "a condition on part %" PRId64
           " of the boundary reads 0 = %g: alpha and beta are both zero",
           run.condition.part, values[i]);
    }
    for (Index j = 0; j < box.dimension; ++j) {
      partials_(run.first + i, 1 + j) =
          beta[i] * points_.normals[(run.first + i) * box.dimension + j] / box.extent(j);
    }
  }
}

double Collocation::mean_boundary_value() const {
  const Values scales = row_scales();
  double mean = 0;
  double total = 0;
  for (Index i = points_.interior; i < size(); ++i) {
    const double weight = points_.shares[i] * square(partials_(i, 0) / scales[i]);
    if (weight == 0) continue;
    total += weight;
    mean += weight / total * (boundary_values_[i] / partials_(i, 0) - mean);
  }
  return mean;
}

bool Collocation::evaluate(const PointTable& jets) {
  for (Index i = points_.interior; i < size(); ++i) {
    residual_[i] = partials_(i, 0) * jets(i, 0) - boundary_values_[i];
    for (Index k = 1; k <= callbacks_.description.dimension(); ++k)
      residual_[i] += partials_(i, k) * jets(i, k);
  }
  return equation_.evaluate(jets.top(points_.interior), Vector(residual_).first(points_.interior));
}

bool Collocation::linearize(const PointTable& jets) {
  const Index interior = points_.interior;
  return evaluate(jets) && equation_.differentiate(jets.top(interior), residual().first(interior),
                                                   partials_.top(interior));
}

// The size of each row's operator. One that all but vanishes at a point is not blown up there.
Values Collocation::row_scales() const {
  const Index interior = points_.interior;
  Values scales(size());
  for (Index k = 0; k < partials_.all().columns; ++k) {
    const Index order = jet_entry(callbacks_.description.dimension(), k).order();
    const double inside = std::pow(kGentleFrequency, order - 2);
    for (Index i = 0; i < size(); ++i)
      scales[i] = std::max(scales[i], std::abs(partials_(i, k)) * (i < interior ? inside : 1));
  }
  Values sample;
  for (Index i = 0; i < interior; i += 1 + interior / 64) {
    if (scales[i] > 0) sample.push_back(scales[i]);
  }
  const auto middle = sample.begin() + length(sample) / 2;
  std::ranges::nth_element(sample, middle);
  const double least = sample.empty() ? 0 : 1e-2 * *middle;
  for (Index i = 0; i < size(); ++i) {
    if (i < interior) scales[i] = std::max(scales[i], least);
    if (scales[i] == 0) scales[i] = 1;
  }
  return scales;
}

Values Collocation::row_weights(double boundary_weight) const {
  Values weights = row_scales();
  for (Index i = 0; i < size(); ++i) {
    weights[i] =
        (i < points_.interior ? 1 : boundary_weight) * std::sqrt(points_.shares[i]) / weights[i];
  }
  return weights;
}

void Collocation::jacobian(const ShallowNetwork& network, ConstVector weights, Matrix out) {
  const Matrix weighted = scratch_.all();
  for (Index k = 0; k < weighted.columns; ++k)
    multiply_entries(weights, partials_.all().column(k), weighted.column(k));
  network.differentiate(points_.unit.all(), weighted, out);
}

// Inside, the mean magnitude is what bounds the error, since up to three dimensions a Green's
// function is square-integrable; and a corner or a jump in the data does not dominate it.
// The data are the right-hand side of the linearised equation. The sizes of its terms would not do:
// an equation with no solution can be met to any share of those, by a u that is large enough.
double Collocation::relative_residual(const ShallowNetwork& network) {
  PointTable& jets = scratch_;
  network.evaluate(points_.unit.all(), jets.all());
  if (!linearize(jets)) return kInfinity;
  const Index interior = points_.interior;
  const ConstVector u = jets.top(interior).column(0);
  const double mean = dot(u, ConstVector(points_.shares).first(interior));

  // Each over the rows inside and on the boundary.
  using Sizes = std::array<double, 2>;
  const Values weights = row_weights(1);
  Values weighted(size());
  const auto sizes_of = [&](auto entry) {
    double inside = 0;
    for (Index i = 0; i < size(); ++i) weighted[i] = weights[i] * entry(i);
    for (Index i = 0; i < interior; ++i)
      inside += std::sqrt(points_.shares[i]) * std::abs(weighted[i]);
    return Sizes{inside, norm(Vector(weighted).subspan(interior))};
  };
  Values data = residual_;
  for (Index k = 0; k < jets.all().columns; ++k) {
    for (Index i = 0; i < size(); ++i) data[i] -= partials_(i, k) * jets(i, k);
  }
  const Sizes misses = sizes_of([&](Index i) { return residual_[i]; });
  const Sizes whole = sizes_of([&](Index i) { return data[i]; });
  // An offset in u counts for nothing, but for the rounding that it brings.
  const Sizes centred = sizes_of([&](Index i) { return data[i] + partials_(i, 0) * mean; });
  const Sizes offsets = sizes_of([&](Index i) { return partials_(i, 0) * mean; });
  const Sizes given{std::min(whole[0], centred[0]), std::min(whole[1], centred[1])};

  for (Index i = 0; i < interior; ++i) weighted[i] = std::sqrt(points_.shares[i]) * (u[i] - mean);
  const double variation = std::min(norm(Vector(weighted).first(interior)), given[0] + given[1]);
  const double unit =
      std::max({variation, given[1], 1e-8 * std::min(std::abs(mean), whole[0] + whole[1])});
  // An equation that does not respond to u here has no units in common with it.
  bool responds = false;
  for (Index k = 0; k < jets.all().columns; ++k)
    responds |= max_abs(partials_.top(interior).column(k)) > 0;
  const Sizes scales{std::max(given[0], responds ? kGentleFrequency * unit : 0), unit};
  double worst = 0;
  for (const int side : {0, 1}) {
    const double excess = misses[side] - 4 * kEpsilon * std::min(offsets[side], whole[side]);
    if (!(excess < kInfinity)) return kInfinity;
    if (excess > 0) worst = std::max(worst, excess / scales[side]);
  }
  return worst;
}

}  // namespace rootward::collocation
