#include "linalg/narrow_gram.h"

#include <cstring>

#include "linalg/simd.h"

namespace rootward {
namespace {

// The columns of A, and then f. Entries past the end repeat the last, and their sums are dropped.
struct Columns {
  std::array<const double*, kNarrowGram + 4> data;
  Index count;
  Index rows;
  Matrix gram;
  Vector gradient;

  void add(Index i, Index j, double sum) const {
    if (j < gram.rows) {
      gram(i, j) += sum;
    } else if (j < count && i < j) {
      gradient[i] += sum;
    }
  }
};

// The products of Size columns from `left` with Size columns from `right`, summed in registers.
template <int Lanes, int Size, bool IsDiagonal>
void add_block(const Columns& columns, Index left, Index right) {
  using Pack = typename PackOf<Lanes>::Type;
  Pack sums[Size][Size] = {};
  const auto accumulate = [&](Index row, const Pack& mask, bool is_masked) {
    Pack first[Size];
    Pack second[Size];
#pragma GCC unroll 8
    for (int k = 0; k < Size; ++k) {
      std::memcpy(&first[k], columns.data[left + k] + row, sizeof(Pack));
      std::memcpy(&second[k], columns.data[(IsDiagonal ? left : right) + k] + row, sizeof(Pack));
      if (is_masked) second[k] *= mask;
    }
#pragma GCC unroll 8
    for (int j = 0; j < Size; ++j) {
#pragma GCC unroll 8
      for (int i = 0; i < (IsDiagonal ? j + 1 : Size); ++i) sums[i][j] += first[i] * second[j];
    }
  };
  Pack mask = {};
  Index row = 0;
  for (; row + Lanes <= columns.rows; row += Lanes) accumulate(row, mask, false);
  if (row < columns.rows) {
    // The last pack overlaps rows that are already counted.
    static constexpr std::array<double, 16> kMasks{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
    std::memcpy(&mask, kMasks.data() + 8 - Lanes + (columns.rows - row), sizeof(Pack));
    accumulate(columns.rows - Lanes, mask, true);
  }
#pragma GCC unroll 8
  for (int j = 0; j < Size; ++j) {
#pragma GCC unroll 8
    for (int i = 0; i < (IsDiagonal ? j + 1 : Size); ++i)
      columns.add(left + i, right + j, sum_of_lanes<Lanes>(sums[i][j]));
  }
}

template <int Lanes>
void add_blocks(const Columns& columns) {
  if (columns.count == 4 || columns.count == 5) return add_block<Lanes, 5, true>(columns, 0, 0);
  for (Index left = 0; left < columns.count; left += 3) {
    add_block<Lanes, 3, true>(columns, left, left);
    for (Index right = left + 3; right < columns.count; right += 3)
      add_block<Lanes, 3, false>(columns, left, right);
  }
}

}  // namespace

void add_narrow_gram(ConstMatrix a, ConstVector f, Matrix gram, Vector gradient) {
  Columns columns;
  columns.count = a.columns + (f.empty() ? 0 : 1);
  columns.rows = a.rows;
  columns.gram = gram;
  columns.gradient = gradient;
  for (Index j = 0; j < a.columns; ++j) columns.data[j] = a.column(j).data();
  for (Index j = a.columns; j < a.columns + 4; ++j) columns.data[j] = f.empty() ? a.data : f.data();
  if (a.rows >= 8) return vectorized_by_lanes([&](auto lanes) { add_blocks<lanes()>(columns); });
  for (Index j = 0; j < columns.count; ++j) {
    for (Index i = 0; i <= j; ++i) {
      columns.add(
          i, j, sum_over(a.rows, [&](Index k) { return columns.data[i][k] * columns.data[j][k]; }));
    }
  }
}

}  // namespace rootward
