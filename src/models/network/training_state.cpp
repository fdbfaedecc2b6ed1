#include "models/network/training_state.h"

#include "linalg/blas.h"

namespace rootward {
namespace {

// Enough rows for the product of a block with itself to run at full speed, and no more.
Index samples_per_block(const Training& training) {
  if (training.is_wide()) return training.samples;
  constexpr Index kRows = 520;
  return std::clamp<Index>(kRows / training.network.output_count(), 1, training.samples);
}

}  // namespace

TrainingState::TrainingState(const Training& described)
    : training(described),
      forward_block_(std::min(training.samples, samples_in_cache(training.network))),
      factored_block_(samples_per_block(training)),
      forward_(training.network, forward_block_, false),
      factors_(training.network, factored_block_),
      factored_x_(training.network.unknown_count()) {
  fill(factored_x_, kNaN);
  if (training.is_wide() || !training.has_gram()) return;
  block_entries_.resize(factored_block_ * training.network.output_count() * length(factored_x_));
}

void TrainingState::errors(ConstVector x, Vector f) {
  const ConstMatrix inputs = training.inputs();
  const Index outputs = training.network.output_count();
  for (Index first = 0; first < inputs.rows; first += forward_block_) {
    const Index count = std::min(forward_block_, inputs.rows - first);
    const ConstMatrix values = forward_.run(x, inputs.block(first, 0, count, inputs.columns));
    for (Index j = 0; j < outputs; ++j) {
      const double unit = training.network.output_units().scale[j];
      for (Index i = 0, row = first * outputs + j; i < count; ++i, row += outputs) {
        f[row] = unit * values(i, j) - training.shifted_targets[row];
      }
    }
  }
}

template <class Visit>
void TrainingState::for_each_block(ConstVector x, Visit visit) {
  const ConstMatrix inputs = training.inputs();
  const Index outputs = training.network.output_count();
  if (std::ranges::equal(x, factored_x_)) return visit(0, training.equations());
  for (Index first = 0; first < inputs.rows; first += factored_block_) {
    const Index count = std::min(factored_block_, inputs.rows - first);
    factors_.evaluate(x, inputs.block(first, 0, count, inputs.columns));
    visit(first * outputs, count * outputs);
  }
  if (factored_block_ == inputs.rows) copy(x, factored_x_);
}

void TrainingState::apply(ConstVector x, ConstVector v, Vector product) {
  for_each_block(x, [&](Index row, Index rows) { factors_.apply(v, product.subspan(row, rows)); });
}

void TrainingState::apply_transposed(ConstVector x, ConstVector u, Vector product) {
  fill(product, 0);
  for_each_block(
      x, [&](Index row, Index rows) { factors_.add_transposed(u.subspan(row, rows), product); });
}

void TrainingState::jacobian(ConstVector x, Matrix entries) {
  for_each_block(
      x, [&](Index row, Index rows) { factors_.expand(entries.block(row, 0, rows, length(x))); });
}

void TrainingState::gram(ConstVector x, Matrix gram, const Extras& extras) {
  const ConstVector weights = extras.row_weights;
  fill(extras.transposed_product, 0);
  for_each_block(x, [&](Index row, Index rows) {
    if (!extras.u.empty()) {
      factors_.add_transposed(extras.u.subspan(row, rows), extras.transposed_product);
    }
    if (training.is_wide()) {
      factors_.outer_gram(gram);
      for (Index j = 0; j < length(weights); ++j) {
        for (Index i = j; i < rows; ++i) gram(i, j) *= weights[i] * weights[j];
      }
      return;
    }
    const Matrix block{block_entries_.data(), rows, length(x)};
    factors_.expand(block);
    for (Index j = 0; j < block.columns && !weights.empty(); ++j) {
      multiply_entries(block.column(j), weights.subspan(row, rows), block.column(j));
    }
    gram_update(block, Op::kTranspose, Triangle::kLower, gram, row == 0 ? 0 : 1);
  });
}

}  // namespace rootward
