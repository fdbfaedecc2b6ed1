#include "methods/multilevel_lm/transfer.h"

namespace rootward::multilevel_lm {
namespace {

Coarsening coarsen(DenseJacobian& jacobian, const Groups& groups, double threshold, Matrix block) {
  const Index count = groups.count();
  require_memory(3 * square(static_cast<double>(count)), "the couplings of this many groups",
                 "form fewer groups, or use the method \"auto\"");
  std::vector<double> sum(count * count);
  std::vector<double> term(count * count);
  const std::vector<double> ones(count, 1);
  std::vector<double> row_sums(count);
  const Matrix gram{term.data(), count, count};
  const Vector entries = view(block.data, block.rows * count);
  for (Index slot = 0; slot < groups.size(); ++slot) {
    for (Index group = 0; group < count; ++group)
      jacobian.column(groups.variable(group, slot), {}, block.column(group));
    const double peak = max_abs(entries);
    if (peak < 1e-300) continue;
    scale(1 / peak, entries, entries);
    gram_update(block, Op::kTranspose, Triangle::kUpper, gram, 0);
    mirror_triangle(gram, Triangle::kUpper, ones);
    multiply_magnitudes(gram, Op::kPlain, ones, row_sums);
    add_scaled(1 / max_abs(row_sums), term, sum);
  }
  return ruge_stueben({sum.data(), count, count}, threshold);
}

}  // namespace

Transfer::Transfer(DenseJacobian& jacobian, const Groups& groups, double threshold,
                   Interpolation interpolation, Matrix scratch) {
  Coarsening coarsening = coarsen(jacobian, groups, threshold, scratch);
  for (Index k = 0; k < length(coarsening.kept); ++k) {
    std::vector<SparseEntry>& column = coarsening.interpolation[k];
    if (interpolation == Interpolation::kInjection) column = {{coarsening.kept[k], 1}};
    double size = 0;
    for (const SparseEntry& entry : column) size = std::hypot(size, entry.value);
    if (interpolation == Interpolation::kDirect) size = 1;
    for (Index slot = 0; slot < groups.size(); ++slot) {
      kept_.push_back(groups.variable(coarsening.kept[k], slot));
      for (SparseEntry& entry : columns_.emplace_back(column))
        entry = {groups.variable(entry.row, slot), entry.value / size};
    }
  }
  for (const Index variable : groups.loose()) {
    kept_.push_back(variable);
    columns_.push_back({{variable, 1}});
  }
  for (const auto& column : columns_) nonzeros_ += length(column);
}

void Transfer::prolong(ConstVector coarse, Vector fine) const {
  fill(fine, 0);
  for (Index k = 0; k < size(); ++k) {
    for (const auto& [row, value] : columns_[k]) fine[row] += value * coarse[k];
  }
}

void Transfer::restrict_gradient(ConstVector fine, Vector coarse) const {
  fill(coarse, 0);
  for (Index k = 0; k < size(); ++k) {
    for (const auto& [row, value] : columns_[k]) coarse[k] += value * fine[row];
  }
}

void Transfer::restrict_state(StateRestriction restriction, ConstVector fine, Vector coarse) const {
  if (restriction == StateRestriction::kTranspose) return restrict_gradient(fine, coarse);
  for (Index k = 0; k < size(); ++k) {
    double sum = 0;
    double total = 0;
    for (const auto& [row, value] : columns_[k]) {
      sum += std::abs(value) * fine[row];
      total += std::abs(value);
    }
    coarse[k] = restriction == StateRestriction::kAverage ? sum / total : fine[kept_[k]];
  }
}

void Transfer::embed(ConstVector coarse, Vector fine) const {
  fill(fine, 0);
  for (Index k = 0; k < size(); ++k) fine[kept_[k]] = coarse[k];
}

void Transfer::multiply(const DenseJacobian& jacobian, Matrix out) const {
  for (Index k = 0; k < size(); ++k) {
    fill(out.column(k), 0);
    for (const auto& [row, value] : columns_[k]) {
      if (jacobian.op() == Op::kPlain) {
        add_scaled(value, jacobian.stored().column(row), out.column(k));
      } else {
        for (Index i = 0; i < out.rows; ++i) out(i, k) += value * jacobian.stored()(row, i);
      }
    }
  }
}

void Transfer::select(DenseJacobian& jacobian, Matrix out) const {
  for (Index k = 0; k < size(); ++k) jacobian.column(kept_[k], {}, out.column(k));
}

}  // namespace rootward::multilevel_lm
