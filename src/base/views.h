#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <type_traits>

namespace rootward {

using Index = std::int64_t;
using Vector = std::span<double>;
using ConstVector = std::span<const double>;

inline constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
// The longest vector that LAPACK's 32-bit integers can describe.
inline constexpr Index kMaxDimension = std::numeric_limits<std::int32_t>::max();

inline double square(double value) { return value * value; }

template <class Range>
Index length(const Range& range) {
  return static_cast<Index>(range.size());
}

template <class T>
std::span<T> view(T* data, Index size) {
  return {data, static_cast<std::size_t>(size)};
}

// A column-major matrix in storage that someone else owns.
template <class T>
struct MatrixView {
  T* data = nullptr;
  Index rows = 0;
  Index columns = 0;
  Index stride = std::max<Index>(rows, 1);

  T& operator()(Index row, Index column) const { return data[row + column * stride]; }
  std::span<T> column(Index index) const { return view(data + index * stride, rows); }
  MatrixView block(Index row, Index column, Index height, Index width) const {
    return {data + row + column * stride, height, width, stride};
  }
  template <class Const>
  requires std::is_same_v<Const, const T>
  operator MatrixView<Const>() const { return {data, rows, columns, stride}; }
};

using Matrix = MatrixView<double>;
using ConstMatrix = MatrixView<const double>;

}  // namespace rootward
