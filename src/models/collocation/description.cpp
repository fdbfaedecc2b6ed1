#include "models/collocation/description.h"

#include <numeric>

#include "base/buffer.h"
#include "base/failure.h"
#include "linalg/space.h"

namespace rootward::collocation {
namespace {

constexpr Index kFewestInteriorPoints = 16;

Cloud make_cloud(const char* name, const Table& points, const double* normals = nullptr) {
  const Index dimension = points.columns;
  if (points.rows == 0) fail(Status::kInvalidArgument, "there are no %s", name);
  require_memory(64 * static_cast<double>(points.rows), "this many points", "give fewer");
  points.require_finite(name);
  const auto point = [&](Index i) { return view(points.data + i * dimension, dimension); };
  const auto normal = [&](Index i) {
    return normals != nullptr ? view(normals + i * dimension, dimension) : ConstVector();
  };
  for (Index i = 0; i < points.rows && normals != nullptr; ++i) {
    if (const double size = norm(normal(i)); size > 0 && size < kInfinity) continue;
    fail(Status::kInvalidArgument, "the normal of boundary point %" PRId64 " is zero or not finite",
         i);
  }

  std::vector<Index> order(points.rows);
  std::iota(order.begin(), order.end(), 0);
  const auto precedes = [&](Index a, Index b) {
    return std::ranges::equal(point(a), point(b))
               ? std::ranges::lexicographical_compare(normal(a), normal(b))
               : std::ranges::lexicographical_compare(point(a), point(b));
  };
  std::ranges::sort(order, precedes);
  const auto repeats = std::unique(order.begin(), order.end(), [&](Index a, Index b) {
    return !precedes(a, b) && !precedes(b, a);
  });
  order.erase(repeats, order.end());

  // Steps of the golden ratio spread any leading share of the points evenly through the sorted
  // ones.
  std::vector<std::pair<double, Index>> scattered;
  scattered.reserve(order.size());
  for (const Index i : order) {
    scattered.emplace_back(std::fmod(std::numbers::phi * static_cast<double>(scattered.size()), 1),
                           i);
  }
  std::ranges::sort(scattered);

  Cloud cloud;
  cloud.count = length(order);
  for (const auto& [key, i] : scattered) {
    cloud.z.insert(cloud.z.end(), point(i).begin(), point(i).end());
    for (const double entry : normal(i)) cloud.normals.push_back(entry / norm(normal(i)));
  }
  return cloud;
}

void require_extent(const Box& box) {
  for (Index j = 0; j < box.dimension; ++j) {
    const double reach = std::max(std::abs(box.lower[j]), std::abs(box.upper[j]));
    if (!(box.extent(j) >= 1e-100 && box.extent(j) <= 1e100 && box.extent(j) >= 1e-12 * reach)) {
      fail(Status::kInvalidArgument,
           "along axis %" PRId64
           " the domain runs from %.17g to %.17g; its extent must be 1e-100 to "
           "1e100, and at least 1e-12 of its ends",
           j, box.lower[j], box.upper[j]);
    }
  }
}

}  // namespace

void require_dimension(Index dimension) {
  if (dimension < 1 || dimension > kMostDimensions) {
    fail(Status::kInvalidArgument, "dimension = %" PRId64 "; it must be 1, 2 or 3", dimension);
  }
}

Description::Description(ConstVector lower, ConstVector upper, rw_pde_equation_fn function)
    : equation(function), box{length(lower)}, parts(2 * lower.size()) {
  copy(lower, box.lower);
  copy(upper, box.upper);
  require_extent(box);
}

Description::Description(const Table& points, rw_pde_equation_fn function)
    : equation(function), box{points.columns}, interior(make_cloud("interior points", points)) {
  if (interior.count < kFewestInteriorPoints) {
    fail(Status::kInvalidArgument,
         "there are %" PRId64 " distinct interior points; at least %" PRId64 " are needed",
         interior.count, kFewestInteriorPoints);
  }
  box.lower.fill(kInfinity);
  box.upper.fill(-kInfinity);
  enclose(points);
}

void Description::enclose(const Table& points) {
  for (Index i = 0; i < points.rows; ++i) {
    for (Index j = 0; j < dimension(); ++j) {
      box.lower[j] = std::min(box.lower[j], points(i, j));
      box.upper[j] = std::max(box.upper[j], points(i, j));
    }
  }
}

void Description::require_matching(const Table& points) const {
  if (points.columns != dimension()) {
    fail(Status::kInvalidArgument,
         "the points have %" PRId64 " coordinates, but the domain has %" PRId64, points.columns,
         dimension());
  }
}

void Description::require_own_points(const Table& points) const {
  if (is_box())
    fail(Status::kInvalidArgument, "a box places its own points; use rw_pde_create_points");
  require_matching(points);
}

void Description::add_part(const Table& points, const double* normals) {
  require_own_points(points);
  parts.push_back(make_cloud("boundary points", points, normals));
  enclose(points);
}

void Description::set_validation(const Table& points) {
  require_own_points(points);
  Cloud cloud = make_cloud("validation points", points);
  const auto sorted_points = [&](const Cloud& source) {
    std::vector<std::array<double, kMostDimensions>> sorted(source.count);
    for (Index i = 0; i < source.count; ++i)
      copy(view(&source.z[i * dimension()], dimension()), sorted[i]);
    std::ranges::sort(sorted);
    return sorted;
  };
  if (std::ranges::includes(sorted_points(interior), sorted_points(cloud))) {
    fail(Status::kInvalidArgument,
         "the validation points are all among the interior points, so they would test nothing");
  }
  validation = std::move(cloud);
}

void Description::add_condition(Index part, rw_pde_condition_fn function) {
  if (parts.empty())
    fail(Status::kInvalidArgument, "there is no boundary yet; call rw_pde_add_boundary");
  if (part < ROOTWARD_WHOLE_BOUNDARY || part >= length(parts)) {
    fail(Status::kInvalidArgument,
         "part = %" PRId64 "; it must be 0 to %" PRId64 ", or ROOTWARD_WHOLE_BOUNDARY", part,
         length(parts) - 1);
  }
  conditions.reserve(conditions.size() + parts.size());
  for (Index each = 0; each < length(parts); ++each) {
    if (part == each || part == ROOTWARD_WHOLE_BOUNDARY) conditions.push_back({each, function});
  }
}

void Description::set_activation(const char* name) {
  const Activation chosen = make_activation(name);
  if (chosen.kind == ActivationKind::kRelu) {
    fail(Status::kInvalidArgument,
         "relu has no second derivative; choose tanh, logistic, bipolar_sigmoid, softplus or sine");
  }
  activation = chosen;
}

void Description::require_complete() const {
  if (conditions.empty())
    fail(Status::kInvalidArgument, "there is no boundary condition; call rw_pde_add_condition");
  require_extent(box);
}

}  // namespace rootward::collocation
