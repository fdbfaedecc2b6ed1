#include "linalg/space.h"

#include "base/failure.h"
#include "base/random.h"
#include "linalg/simd.h"

namespace rootward {

void Group::reduce(Vector values, Reduction operation) {
  ++reductions;
  bytes += static_cast<Index>(values.size_bytes());
  const std::int32_t code =
      function(length(values), values.data(), static_cast<std::int32_t>(operation), context);
  if (code != 0) fail(Status::kInternalError, "the reduction callback returned %d", code);
}

double Space::join(double local, Reduction operation) const {
  // MPI leaves the maximum of NaN open, so ranks might get different answers.
  if (operation == Reduction::kMax && std::isnan(local)) local = kInfinity;
  group_->reduce({&local, 1}, operation);
  return local;
}

void Space::sum_upper_triangle(Matrix a) const {
  if (!is_split()) return;
  const auto packed = [&](Index j) { return a.data + j * (j + 1) / 2; };
  for (Index j = 1; j < a.columns; ++j) std::copy_n(&a(0, j), j + 1, packed(j));
  reduce({a.data, packed(a.columns)}, Reduction::kSum);
  for (Index j = a.columns - 1; j > 0; --j)
    std::copy_backward(packed(j), packed(j + 1), &a(j, j) + 1);
}

double Space::rescaled_norm(ConstVector values) const {
  const double peak = max(all_finite(values) ? max_abs(values) : kInfinity);
  if (peak == 0 || peak == kInfinity) return peak;
  return peak * std::sqrt(sum(
                    sum_over(length(values), [=](Index i) { return square(values[i] / peak); })));
}

void fill_with_pattern(const Space& space, std::uint64_t seed, Vector values) {
  const auto kernel = [random = RandomStream(seed), offset = space.offset(), values] {
    for (Index i = 0; i < length(values); ++i) values[i] = random.pattern(offset + i);
  };
  length(values) < kShortVector ? kernel() : vectorized(kernel);
}

}  // namespace rootward
