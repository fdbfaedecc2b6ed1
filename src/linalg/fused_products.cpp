#include "linalg/fused_products.h"

#include "linalg/simd.h"
#include "linalg/vectors.h"

namespace rootward {
namespace {

// Columns that are streamed together.
constexpr Index kWidth = 4;
using Panel = std::array<const double*, kWidth>;
using Factors = std::array<double, kWidth>;

// Past the last column it repeats that one, which the caller gives a factor of zero.
Panel panel_at(ConstMatrix a, Index first) {
  Panel panel{};
  for (Index k = 0; k < kWidth; ++k) panel[k] = &a(0, std::min(first + k, a.columns - 1));
  return panel;
}

// out += done * factors, while `next` streams in; returns next' v.
Factors add_and_dot(Index count, Panel done, Factors factors, double* out, Panel next,
                    const double* v) {
  double first = 0;
  double second = 0;
  double third = 0;
  double fourth = 0;
#pragma omp simd reduction(+ : first, second, third, fourth)
  for (Index i = 0; i < count; ++i) {
    const double entry = v[i];
    first += next[0][i] * entry;
    second += next[1][i] * entry;
    third += next[2][i] * entry;
    fourth += next[3][i] * entry;
    out[i] += (done[0][i] * factors[0] + done[1][i] * factors[1]) +
              (done[2][i] * factors[2] + done[3][i] * factors[3]);
  }
  return {first, second, third, fourth};
}

}  // namespace

void multiply_by_gram(ConstMatrix a, ConstVector weights, ConstVector v, Vector out) {
  fill(out, 0);
  vectorized([=] {
    Panel done = panel_at(a, 0);
    Factors factors{};
    for (Index j = 0; j < a.columns + kWidth; j += kWidth) {
      const Panel next = panel_at(a, j);
      factors = add_and_dot(a.rows, done, factors, out.data(), next, v.data());
      for (Index k = 0; k < kWidth; ++k) {
        if (j + k >= a.columns) {
          factors[k] = 0;
        } else if (!weights.empty()) {
          factors[k] = factors[k] * weights[j + k] * weights[j + k];
        }
      }
      done = next;
    }
  });
}

void multiply_with_terms(ConstMatrix a, Op op, ConstVector v, Vector product, Vector terms) {
  if (op == Op::kTranspose) {
    vectorized([=] {
      for (Index j = 0; j < a.columns; ++j) {
        const double* column = &a(0, j);
        product[j] = fold(a.rows, kAdd, [=](Index i) { return column[i] * v[i]; });
        terms[j] = fold(a.rows, kAdd, [=](Index i) { return std::abs(column[i] * v[i]); });
      }
    });
    return;
  }
  fill(product, 0);
  fill(terms, 0);
  vectorized([=] {
    for (Index j = 0; j < a.columns; j += kWidth) {
      const Panel panel = panel_at(a, j);
      Factors factors{};
      for (Index k = 0; k < std::min(kWidth, a.columns - j); ++k) factors[k] = v[j + k];
#pragma omp simd
      for (Index i = 0; i < a.rows; ++i) {
        const double first = panel[0][i] * factors[0];
        const double second = panel[1][i] * factors[1];
        const double third = panel[2][i] * factors[2];
        const double fourth = panel[3][i] * factors[3];
        product[i] += (first + second) + (third + fourth);
        terms[i] += (std::abs(first) + std::abs(second)) + (std::abs(third) + std::abs(fourth));
      }
    }
  });
}

void sum_row_squares(ConstMatrix a, Op op, Vector out) {
  fill(out, 0);
  vectorized([=] {
    for (Index j = 0; j < a.columns; ++j) {
      const double* column = &a(0, j);
      if (op == Op::kTranspose) {
        out[j] = fold(a.rows, kAdd, [=](Index i) { return square(column[i]); });
        continue;
      }
#pragma omp simd
      for (Index i = 0; i < a.rows; ++i) out[i] += square(column[i]);
    }
  });
}

}  // namespace rootward
