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

// The sums over the rows of term(entry, i), for each column of a panel. visit(i) runs for each row.
template <class Term, class Visit>
Factors sum_columns(Panel panel, Index count, Term term, Visit visit) {
  constexpr Index kLine = 8;
  constexpr std::uintptr_t kBytesAhead = 2048;
  std::array<std::array<double, kLine>, kWidth> lanes{};
  Index start = 0;
  for (; start + kLine <= count; start += kLine) {
#pragma GCC unroll 4
    for (Index k = 0; k < kWidth; ++k) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer must not pass the end of its array.
      __builtin_prefetch(reinterpret_cast<const void*>(
          reinterpret_cast<std::uintptr_t>(panel[k] + start) + kBytesAhead));
#pragma omp simd
      for (Index i = 0; i < kLine; ++i) lanes[k][i] += term(panel[k][start + i], start + i);
    }
#pragma omp simd
    for (Index i = 0; i < kLine; ++i) visit(start + i);
  }
  Factors sums{};
  for (Index k = 0; k < kWidth; ++k) {
    for (const double lane : lanes[k]) sums[k] += lane;
    for (Index i = start; i < count; ++i) sums[k] += term(panel[k][i], i);
  }
  for (; start < count; ++start) visit(start);
  return sums;
}

// Writes those sums for the panel that starts at column `first`.
template <class Term>
void store_column_sums(ConstMatrix a, Index first, Vector out, Term term) {
  const Factors sums = sum_columns(panel_at(a, first), a.rows, term, [](Index) {});
  std::copy_n(sums.begin(), std::min(kWidth, a.columns - first), &out[first]);
}

}  // namespace

void multiply_by_gram(ConstMatrix a, ConstVector weights, ConstVector v, Vector out) {
  fill(out, 0);
  vectorized([=] {
    Panel done = panel_at(a, 0);
    Factors factors{};
    for (Index j = 0; j < a.columns + kWidth; j += kWidth) {
      const Panel next = panel_at(a, j);
      // The panel before is added from cache while this one streams in.
      factors = sum_columns(
          next, a.rows, [v](double entry, Index i) { return entry * v[i]; },
          [out, done, factors](Index i) {
            out[i] += (done[0][i] * factors[0] + done[1][i] * factors[1]) +
                      (done[2][i] * factors[2] + done[3][i] * factors[3]);
          });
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
      for (Index j = 0; j < a.columns; j += kWidth) {
        store_column_sums(a, j, product, [v](double entry, Index i) { return entry * v[i]; });
        store_column_sums(a, j, terms,
                          [v](double entry, Index i) { return std::abs(entry * v[i]); });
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
    for (Index j = 0; j < a.columns; j += kWidth) {
      if (op == Op::kTranspose) {
        store_column_sums(a, j, out, [](double entry, Index) { return square(entry); });
        continue;
      }
      Factors factors{};
      std::fill_n(factors.begin(), std::min(kWidth, a.columns - j), 1);
      const Panel panel = panel_at(a, j);
#pragma omp simd
      for (Index i = 0; i < a.rows; ++i) {
        out[i] += (square(panel[0][i]) + square(panel[1][i] * factors[1])) +
                  (square(panel[2][i] * factors[2]) + square(panel[3][i] * factors[3]));
      }
    }
  });
}

}  // namespace rootward
