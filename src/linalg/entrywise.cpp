#include "linalg/entrywise.h"

#include "linalg/simd.h"

namespace rootward {
namespace {

// Transposing a strip this high keeps both sides in cache.
constexpr Index kTile = 32;

// out_i = join over j of |op(A)_ij v_j|.
template <class Join>
void fold_rows(ConstMatrix a, Op op, ConstVector v, Vector out, Join join) {
  if (op == Op::kPlain) fill(out, 0);
  vectorized([=] {
    for (Index j = 0; j < a.columns; ++j) {
      const double* column = a.column(j).data();
      if (op == Op::kTranspose) {
        out[j] = fold(a.rows, join, [=](Index i) { return std::abs(column[i] * v[i]); });
        continue;
      }
      const double factor = v[j];
#pragma omp simd
      for (Index i = 0; i < a.rows; ++i) out[i] = join(out[i], std::abs(column[i] * factor));
    }
  });
}

template <class T>
void copy_scaled(const ScaledMatrix& source, Index row, Index column, MatrixView<T> out) {
  if (out.rows == 0) return;  // A rank that owns nothing has no storage to point into.
  vectorized([&source, row, column, out] {
    for (Index j = 0; j < out.columns; ++j) {
      const double* from = &source.matrix(row, column + j);
      T* to = &out(0, j);
      const double factor = source.columns[column + j];
      if (source.rows.is_uniform()) {
        const double weight = source.rows.value();
#pragma omp simd
        for (Index i = 0; i < out.rows; ++i) to[i] = static_cast<T>(from[i] * factor * weight);
      } else {
        const double* weights = source.rows.entries().data() + row;
#pragma omp simd
        for (Index i = 0; i < out.rows; ++i) to[i] = static_cast<T>(from[i] * factor * weights[i]);
      }
    }
  });
}

}  // namespace

void multiply_magnitudes(ConstMatrix a, Op op, ConstVector v, Vector out) {
  fold_rows(a, op, v, out, kAdd);
}

void weighted_row_peaks(ConstMatrix a, Op op, ConstVector weights, Vector out) {
  fold_rows(a, op, weights, out, kLarger);
}

void transpose(ConstMatrix a, Matrix out) {
  constexpr Index kRun = 8;
  Index first = 0;
  for (; first + kRun <= a.columns; first += kRun) {
    for (Index i = 0; i < a.rows; ++i) {
      std::array<double, kRun> run;
      for (Index k = 0; k < kRun; ++k) run[k] = a(i, first + k);
      std::ranges::copy(run, &out(first, i));
    }
  }
  for (; first < a.columns; ++first) {
    for (Index i = 0; i < a.rows; ++i) out(first, i) = a(i, first);
  }
}

void mirror_triangle(Matrix a, Triangle from, ConstVector scales) {
  for (Index first = 0; first < a.rows; first += kTile) {
    for (Index j = 0; j < std::min(a.rows, first + kTile); ++j) {
      for (Index i = std::max(first, j); i < std::min(a.rows, first + kTile); ++i) {
        double& lower = a(i, j);
        double& upper = a(j, i);
        (from == Triangle::kUpper ? lower : upper) =
            (from == Triangle::kUpper ? upper : lower) * scales[i] * scales[j];
      }
    }
  }
}

void ScaledMatrix::copy_block(Index row, Index column, Matrix out) const {
  copy_scaled(*this, row, column, out);
}

void ScaledMatrix::copy_block(Index row, Index column, MatrixView<float> out) const {
  copy_scaled(*this, row, column, out);
}

void ScaledMatrix::copy_transposed(Matrix out) const {
  for (Index first = 0; first < matrix.rows; first += kTile) {
    const Index last = std::min(matrix.rows, first + kTile);
    for (Index j = 0; j < matrix.columns; ++j) {
      for (Index i = first; i < last; ++i) out(j, i) = matrix(i, j) * columns[j] * rows[i];
    }
  }
}

}  // namespace rootward
