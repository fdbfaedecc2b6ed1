#include "linalg/column_basis.h"

#include "linalg/vectors.h"

namespace rootward {
namespace {

// An entry this small beside the numbers that made it is a zero.
constexpr double kNoise = 1e-12;

}  // namespace

void ColumnBasis::prefer_heavy_columns(ConstVector weights) {
  constexpr int kMostSweeps = 8;
  const Index rank = dependence.rows;
  for (Index j = 0; j < dependence.columns; ++j) {
    const double level = kNoise * max_abs(dependence.column(j));
    for (double& entry : dependence.column(j)) entry = std::abs(entry) > level ? entry : 0;
  }
  bool has_changed = true;
  for (int sweep = 0; sweep < kMostSweeps && std::exchange(has_changed, false); ++sweep) {
    for (Index j = 0; j < dependence.columns; ++j) {
      const auto leaning = [&](Index k) { return std::abs(dependence(k, j)) / weights[order[k]]; };
      Index lightest = 0;
      for (Index k = 1; k < rank; ++k) lightest = leaning(k) > leaning(lightest) ? k : lightest;
      if (leaning(lightest) * weights[order[rank + j]] <= 16) continue;
      exchange(lightest, j);
      has_changed = true;
    }
  }
}

void ColumnBasis::exchange(Index row, Index column) {
  const Vector entering = dependence.column(column);
  const double pivot = entering[row];
  for (Index j = 0; j < dependence.columns; ++j) {
    const Vector other = dependence.column(j);
    const double factor = other[row] / pivot;
    if (j == column || factor == 0) continue;
    for (Index k = 0; k < dependence.rows; ++k) {
      const double rest = other[k] - factor * entering[k];
      other[k] = std::abs(rest) > kNoise * std::abs(other[k]) ? rest : 0;
    }
    other[row] = factor;
  }
  scale(-1 / pivot, entering, entering);
  entering[row] = 1 / pivot;
  std::swap(order[row], order[dependence.rows + column]);
}

void ColumnBasis::multiply(ConstVector x, Vector out) const {
  for (Index k = 0; k < dependence.rows; ++k) out[k] = x[order[k]];
  for (Index j = 0; j < dependence.columns; ++j) {
    add_scaled(x[order[dependence.rows + j]], dependence.column(j), out);
  }
}

void ColumnBasis::write_transposed(Matrix out) const {
  for (Index k = 0; k < dependence.rows; ++k) {
    fill(out.column(k), 0);
    out(order[k], k) = 1;
    for (Index j = 0; j < dependence.columns; ++j)
      out(order[dependence.rows + j], k) = dependence(k, j);
  }
}

}  // namespace rootward
