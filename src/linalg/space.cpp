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
  group_->reduce({&local, 1}, operation);
  return local;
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
