#include "linalg/small_lu.h"

namespace rootward {
namespace {

template <class Kernel>
void with_width(int width, const Kernel& kernel) {
  const auto run = [&](auto constant) { vectorized([&] { kernel(constant); }); };
  switch (width) {
    case 8:
      return run(std::integral_constant<int, 8>());
    case 16:
      return run(std::integral_constant<int, 16>());
    case 24:
      return run(std::integral_constant<int, 24>());
    case 32:
      return run(std::integral_constant<int, 32>());
    case 48:
      return run(std::integral_constant<int, 48>());
    default:
      return run(std::integral_constant<int, 64>());
  }
}

// Takes each unused row's entry; pivots[k] on are those rows.
void choose_pivot(const double* column, int* pivots, int k, int order) {
  int best = k;
  for (int i = k + 1; i < order; ++i) {
    if (std::abs(column[pivots[i]]) > std::abs(column[pivots[best]])) best = i;
  }
  std::swap(pivots[k], pivots[best]);
}

template <int Width>
void eliminate(double* columns, double* inverses, int* pivots, int order) {
  alignas(64) std::array<double, Width> is_unused, multipliers, index;
#pragma omp simd
  for (int i = 0; i < Width; ++i) {
    is_unused[i] = 1;
    index[i] = i;
  }
  for (int k = 0; k < order; ++k) {
    double* column = columns + k * Width;
    const double limit = kPivotThreshold * std::abs(column[pivots[k]]);
    std::int64_t larger = 0;
#pragma GCC unroll 1
    for (int i = 0; i < Width; ++i)
      larger |= static_cast<std::int64_t>(std::abs(column[i]) * is_unused[i] > limit);
    if (larger != 0) choose_pivot(column, pivots, k, order);

    const int row = pivots[k];
    const double inverse = inverses[k] = 1 / column[row];
#pragma omp simd
    for (int i = 0; i < Width; ++i) {
      const double keeps = index[i] == row ? 0 : 1;
      is_unused[i] *= keeps;
      column[i] = multipliers[i] = column[i] * keeps * inverse;
    }
    for (double* other = column + Width; other < columns + order * Width; other += Width) {
      const double factor = other[row];
#pragma omp simd
      for (int i = 0; i < Width; ++i) other[i] -= factor * multipliers[i];
    }
  }
}

}  // namespace

GaussJordan::GaussJordan(Index order)
    : order_(static_cast<int>(order)),
      width_(order_ <= 32 ? (order_ + 7) / 8 * 8 : (order_ + 15) / 16 * 16),
      columns_(width_ * (order + 1)) {}

void GaussJordan::factor(const double* matrix, bool is_row_major) {
  with_width(width_, [matrix, is_row_major, order = order_, columns = columns_.data(),
                      pivots = pivots_.data()](auto width) {
    for (int j = 0; j < order; ++j) {
      double* column = columns + j * width;
      const double* source = matrix + (is_row_major ? j : j * order);
      pivots[j] = j;
      if (is_row_major) {
        std::fill_n(column, width(), 0.0);
        for (int i = 0; i < order; ++i) column[i] = source[i * order];
        continue;
      }
#pragma omp simd
      for (std::int64_t i = 0; i < width(); ++i) column[i] = i < order ? source[i] : 0;
    }
    eliminate<width()>(columns, columns + order * width, pivots, order);
  });
}

void GaussJordan::solve(const double* rhs, double* solution) const {
  with_width(width_, [rhs, solution, order = order_, columns = columns_.data(),
                      pivots = pivots_.data()](auto width) {
    alignas(64) std::array<double, width()> x;
#pragma omp simd
    for (std::int64_t i = 0; i < width(); ++i) x[i] = i < order ? rhs[i] : 0;
    for (int k = 0; k < order; ++k) {
      const double factor = x[pivots[k]];
      const double* multipliers = columns + k * width;
#pragma omp simd
      for (int i = 0; i < width(); ++i) x[i] -= factor * multipliers[i];
    }
    const double* inverses = columns + order * width;
    for (int k = 0; k < order; ++k) solution[k] = x[pivots[k]] * inverses[k];
  });
}

}  // namespace rootward
