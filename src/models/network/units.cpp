#include "models/network/units.h"

#include "base/buffer.h"
#include "linalg/simd.h"
#include "linalg/vectors.h"

namespace rootward {
namespace {

// Entries are divided by the largest, so that nothing overflows.
double root_mean_square(ConstVector values, double centre) {
  const double largest = max_abs(values);
  if (largest == 0) return 0;
  const double total = sum_over(
      length(values), [=](Index i) { return square(values[i] / largest - centre / largest); });
  return largest * std::sqrt(total / static_cast<double>(values.size()));
}

}  // namespace

Units::Units(const Table& table, bool is_centred) : Units(table.columns) {
  Buffer values(table.rows);
  const double share = 1 / static_cast<double>(table.rows);
  for (Index column = 0; column < table.columns; ++column) {
    for (Index row = 0; row < table.rows; ++row) values[row] = table(row, column);
    const double* data = values.data();
    const auto mean_about = [&](double centre) {
      return centre +
             sum_over(table.rows, [=](Index i) { return share * data[i] - share * centre; });
    };
    const double mean = is_centred ? mean_about(data[0]) : 0;
    const double spread = root_mean_square(values, mean);
    shift[column] = mean;
    // What varies by rounding alone is a constant, and must not be magnified.
    const double size = spread > 4 * kEpsilon * std::abs(mean) ? spread : std::abs(mean);
    scale[column] = std::isnormal(size) ? size : 1;
  }
}

void Units::standardize(const Table& table, Index first_row, Matrix standard) const {
  constexpr Index kRowsInCache = 128;
  for (Index start = 0; start < standard.rows; start += kRowsInCache) {
    const Index end = std::min(standard.rows, start + kRowsInCache);
    for (Index column = 0; column < standard.columns; ++column) {
      const double centre = shift[column];
      const double factor = 1 / scale[column];
      for (Index row = start; row < end; ++row) {
        standard(row, column) = (table(first_row + row, column) - centre) * factor;
      }
    }
  }
}

double Units::mean_scale() const { return root_mean_square(scale, 0); }

}  // namespace rootward
