#include "models/collocation/points.h"

#include <numbers>
#include <numeric>

#include "linalg/vectors.h"

namespace rootward::collocation {
namespace {

constexpr Index kHeldOutShare = 8;

// Chebyshev points along each axis, for twice as many in all as there are neurons. The count is
// even, and validation's is odd: such grids share no point.
Index points_per_axis(Index dimension, Index neurons) {
  const double root =
      std::pow(2.0 * static_cast<double>(neurons), 1.0 / static_cast<double>(dimension));
  return 2 * std::max<Index>(2, static_cast<Index>(std::ceil(root / 2 - 1e-9)));
}

// A narrow network whose every weight is trained needs more points than its width suggests.
Index training_width(Index dimension, Index neurons) {
  constexpr std::array<Index, kMostDimensions> kNarrowest{128, 288, 500};
  return std::max(neurons, kNarrowest[dimension - 1]);
}

// Adds the tensor grid of the box, or of one face. It leaves out the ends, where equations may be
// singular and normals are ambiguous.
void add_grid(const Box& box, Index count, Index face, const Grading& grading, PointSet& set) {
  Values nodes(count);
  Values weights(count);
  for (Index i = 0; i < count; ++i) {
    const double angle =
        std::numbers::pi * (static_cast<double>(i) + 0.5) / static_cast<double>(count);
    const double share = square(std::sin(angle / 2));
    nodes[i] = grading.position(share);
    weights[i] = std::sin(angle) * grading.spacing(share);
  }
  scale(1 / std::accumulate(weights.begin(), weights.end(), 0.0), weights, weights);

  Index total = 1;
  for (Index j = face < 0 ? 0 : 1; j < box.dimension; ++j) total *= count;
  for (Index point = 0; point < total; ++point) {
    double share = 1;
    for (Index j = 0, rest = point; j < box.dimension; ++j) {
      if (face >= 0 && j == face / 2) {
        set.z.push_back(face % 2 == 0 ? box.lower[j] : box.upper[j]);
        set.normals.push_back(face % 2 == 0 ? -1 : 1);
        continue;
      }
      const double z = box.lower[j] + box.extent(j) * nodes[rest % count];
      set.z.push_back(std::clamp(z, std::nextafter(box.lower[j], kInfinity),
                                 std::nextafter(box.upper[j], -kInfinity)));
      set.normals.push_back(0);
      share *= weights[rest % count];
      rest /= count;
    }
    set.shares.push_back(share);
  }
}

// Has add(part, set) add the interior, which is part -1, and then the part of each condition.
template <class Add>
PointSet assemble(const Description& description, Add add) {
  PointSet set;
  add(-1, set);
  set.interior = set.size();
  for (const Condition& condition : description.conditions) {
    const Index first = set.size();
    add(condition.part, set);
    const bool has_normals =
        description.is_box() || !description.parts[condition.part].normals.empty();
    set.runs.push_back({condition, first, set.size() - first, has_normals});
  }
  const Vector shares = set.shares;
  for (const Vector part : {shares.first(set.interior), shares.subspan(set.interior)}) {
    scale(1 / std::accumulate(part.begin(), part.end(), 0.0), part, part);
  }
  set.unit = PointTable(set.size(), description.dimension());
  description.box.to_unit(set.z.data(), set.unit.all());
  return set;
}

PointSet grid_points(const Description& description, Index count, const Grading& grading) {
  return assemble(description, [&](Index face, PointSet& set) {
    add_grid(description.box, count, face, grading, set);
  });
}

// Up to `most` points of each cloud: those for fitting, or those that are held out.
PointSet own_points(const Description& description, bool is_held_out, Index most) {
  const Index dimension = description.dimension();
  const bool has_validation = description.validation.count > 0;
  return assemble(description, [&](Index part, PointSet& set) {
    const Cloud& inside =
        is_held_out && has_validation ? description.validation : description.interior;
    const Cloud& cloud = part < 0 ? inside : description.parts[part];
    const Index held = has_validation ? 0 : cloud.count / kHeldOutShare;
    const Index first = is_held_out && held > 0 ? cloud.count - held : 0;
    const Index end = is_held_out ? cloud.count : std::min(cloud.count - held, most);
    for (Index k = first * dimension; k < end * dimension; ++k) {
      set.z.push_back(cloud.z[k]);
      set.normals.push_back(cloud.normals.empty() ? 0 : cloud.normals[k]);
    }
    set.shares.insert(set.shares.end(), end - first, 1.0);
  });
}

}  // namespace

PointSet fitting_points(const Description& description, Index neurons, const Grading& grading) {
  if (!description.is_box()) return own_points(description, false, 4 * neurons);
  return grid_points(description, points_per_axis(description.dimension(), neurons), grading);
}

PointSet training_points(const Description& description, Index neurons) {
  if (!description.is_box()) return own_points(description, false, kMaxDimension);
  return fitting_points(description, training_width(description.dimension(), neurons));
}

PointSet validation_points(const Description& description, Index neurons, const Grading& grading) {
  if (!description.is_box()) return own_points(description, true, kMaxDimension);
  const Index dimension = description.dimension();
  return grid_points(description,
                     points_per_axis(dimension, training_width(dimension, neurons)) + 1, grading);
}

}  // namespace rootward::collocation
