#include "models/network/passes.h"

#include "linalg/blas.h"
#include "linalg/simd.h"
#include "linalg/vectors.h"

namespace rootward {
namespace {

// The Gram matrix is built from tiles that stay in the cache between their two products.
constexpr Index kTileRows = 256;
constexpr Index kTileColumns = 128;

Index unit_count(const Network& network) {
  Index count = 0;
  for (const Layer& layer : network.layers()) count += layer.outputs;
  return count;
}

// visit(row, sample, column) over a matrix that has `outputs` rows for each sample.
template <class Visit>
void for_each_entry(Index samples, Index outputs, Index columns, Visit visit) {
  vectorized([=] {
    const Visit local = visit;
    for (Index column = 0; column < columns; ++column) {
      if (outputs == 1) {
#pragma omp simd
        for (Index sample = 0; sample < samples; ++sample) local(sample, sample, column);
        continue;
      }
      for (Index j = 0; j < outputs; ++j) {
#pragma omp simd
        for (Index sample = 0; sample < samples; ++sample) {
          local(j + outputs * sample, sample, column);
        }
      }
    }
  });
}

// C = op(A) B + beta C. A single column spares the copy that a matrix product makes of A.
void multiply_columns(ConstMatrix a, Op op, ConstMatrix b, Matrix c, double beta) {
  if (c.columns == 1) return multiply(a, op, b.column(0), c.column(0), 1, beta);
  multiply(a, op, b, Op::kPlain, c, 1, beta);
}

// sums = inputs W + b.
void weighted_sums(const Layer& layer, const double* parameters, ConstMatrix inputs, Matrix sums) {
  multiply_columns(inputs, Op::kPlain, layer.weights(parameters), sums, 0);
  if (!layer.has_bias) return;
  const double* biases = layer.biases(parameters).data();
  for_each_entry(sums.rows, 1, sums.columns,
                 [=](Index row, Index, Index unit) { sums(row, unit) += biases[unit]; });
}

}  // namespace

Index samples_in_cache(const Network& network) {
  constexpr Index kCachedDoubles = 1 << 15;
  // Not a power of two, which would map every column to the same cache lines.
  return std::clamp<Index>(kCachedDoubles / unit_count(network) / 16 * 16, 128, 1024) + 8;
}

ForwardPass::ForwardPass(const Network& network, Index capacity, bool keeps_slopes)
    : network_(network) {
  require_memory(3 * static_cast<double>(capacity) * static_cast<double>(unit_count(network)),
                 "the network's values on these samples", "use fewer samples or units");
  for (const Layer& layer : network.layers()) {
    values_.emplace_back(capacity * layer.outputs);
    slopes_.emplace_back(keeps_slopes ? capacity * layer.outputs : 0);
  }
}

ConstMatrix ForwardPass::run(ConstVector unknowns, ConstMatrix inputs) {
  inputs_ = inputs;
  const Index depth = length(network_.layers());
  for (Index l = 0; l < depth; ++l) {
    const Layer& layer = network_.layers()[l];
    const Vector values = values_[l].first(inputs.rows * layer.outputs);
    weighted_sums(layer, network_.parameters_of(layer, unknowns), input_of(l),
                  {values.data(), inputs.rows, layer.outputs});
    if (l + 1 < depth) network_.activation().evaluate(values, values, slopes_[l]);
  }
  return input_of(depth);
}

ConstMatrix ForwardPass::input_of(Index layer) const {
  if (layer == 0) return inputs_;
  return {values_[layer - 1].data(), inputs_.rows, network_.layers()[layer - 1].outputs};
}

ConstMatrix ForwardPass::slopes_of(Index layer) const {
  return {slopes_[layer].data(), inputs_.rows, network_.layers()[layer].outputs};
}

FactoredJacobian::FactoredJacobian(const Network& network, Index capacity)
    : network_(network), outputs_(network.output_count()), forward_(network, capacity, true) {
  require_memory(
      static_cast<double>(capacity * outputs_) * static_cast<double>(unit_count(network)),
      "the network's derivatives on these samples", "use fewer samples or units");
  Index widest = 0;
  for (const Layer& layer : network.layers()) {
    if (!layer.is_frozen) trained_.push_back(length(sensitivities_));
    sensitivities_.emplace_back(trained_.empty() ? 0 : capacity * outputs_ * layer.outputs);
    widest = std::max(widest, layer.outputs);
  }
  sums_.resize(capacity * widest);
  input_tile_.resize(kTileRows * kTileColumns);
  sensitivity_tile_.resize(std::max(kTileRows, outputs_) * std::max(kTileColumns, outputs_));
}

ConstMatrix FactoredJacobian::sensitivities_of(Index layer) const {
  return {sensitivities_[layer].data(), samples_ * outputs_, network_.layers()[layer].outputs};
}

void FactoredJacobian::evaluate(ConstVector unknowns, ConstMatrix inputs) {
  samples_ = inputs.rows;
  forward_.run(unknowns, inputs);
  const Index rows = samples_ * outputs_;
  const Index last = length(network_.layers()) - 1;
  const Matrix seeds{sensitivities_[last].data(), rows, outputs_};
  fill(view(seeds.data, rows * outputs_), 0);
  for (Index j = 0; j < outputs_; ++j) {
    const double unit = network_.output_units().scale[j];
    for (Index row = j; row < rows; row += outputs_) seeds(row, j) = unit;
  }
  for (Index l = last; l > trained_.front(); --l) {
    const Layer& layer = network_.layers()[l];
    const Matrix below{sensitivities_[l - 1].data(), rows, layer.inputs};
    const ConstMatrix slopes = forward_.slopes_of(l - 1);
    multiply(sensitivities_of(l), Op::kPlain,
             layer.weights(network_.parameters_of(layer, unknowns)), Op::kTranspose, below);
    for_each_entry(samples_, outputs_, layer.inputs, [=](Index row, Index sample, Index unit) {
      below(row, unit) *= slopes(sample, unit);
    });
  }
}

void FactoredJacobian::apply(ConstVector v, Vector product) {
  fill(product, 0);
  for (const Index l : trained_) {
    const Layer& layer = network_.layers()[l];
    const Matrix sums{sums_.data(), samples_, layer.outputs};
    const ConstMatrix sensitivities = sensitivities_of(l);
    weighted_sums(layer, &v[layer.unknown_offset], forward_.input_of(l), sums);
    for_each_entry(samples_, outputs_, layer.outputs, [=](Index row, Index sample, Index unit) {
      product[row] += sensitivities(row, unit) * sums(sample, unit);
    });
  }
}

void FactoredJacobian::add_transposed(ConstVector u, Vector product) {
  for (const Index l : trained_) {
    const Layer& layer = network_.layers()[l];
    const Matrix sums{sums_.data(), samples_, layer.outputs};
    const ConstMatrix sensitivities = sensitivities_of(l);
    fill(sums_.first(samples_ * layer.outputs), 0);
    for_each_entry(samples_, outputs_, layer.outputs, [=](Index row, Index sample, Index unit) {
      sums(sample, unit) += sensitivities(row, unit) * u[row];
    });
    double* first = &product[layer.unknown_offset];
    multiply_columns(forward_.input_of(l), Op::kTranspose, sums, layer.weights(first), 1);
    if (layer.has_bias) multiply(sensitivities, Op::kTranspose, u, layer.biases(first), 1, 1);
  }
}

void FactoredJacobian::expand(Matrix jacobian) const {
  for (const Index l : trained_) {
    const Layer& layer = network_.layers()[l];
    const ConstMatrix inputs = forward_.input_of(l);
    for (Index unit = 0; unit < layer.outputs; ++unit) {
      const ConstVector sensitivity = sensitivities_of(l).column(unit);
      const Matrix block = jacobian.block(0, layer.unknown_offset + unit * layer.inputs,
                                          jacobian.rows, layer.inputs);
      for_each_entry(samples_, outputs_, layer.inputs, [=](Index row, Index sample, Index input) {
        block(row, input) = sensitivity[row] * inputs(sample, input);
      });
      if (!layer.has_bias) continue;
      copy(sensitivity,
           jacobian.column(layer.unknown_offset + layer.inputs * layer.outputs + unit));
    }
  }
}

void FactoredJacobian::outer_gram(Matrix gram) {
  const Index height = std::max<Index>(kTileRows / outputs_, 1);
  const Index width = std::max<Index>((samples_ < 512 ? 32 : kTileColumns) / outputs_, 1);
  for (Index column = 0; column < samples_; column += width) {
    for (Index row = column; row < samples_; row += height) {
      fill_gram_tile(row, std::min(height, samples_ - row), column,
                     std::min(width, samples_ - column), gram);
    }
  }
}

// The arguments count samples.
void FactoredJacobian::fill_gram_tile(Index first_row, Index rows, Index first_column,
                                      Index columns, Matrix gram) {
  const Index k = outputs_;
  const Matrix tile = gram.block(k * first_row, k * first_column, k * rows, k * columns);
  const Matrix input_products{input_tile_.data(), rows, columns};
  const Matrix sensitivity_products{sensitivity_tile_.data(), tile.rows, tile.columns};
  for (Index column = 0; column < tile.columns; ++column) fill(tile.column(column), 0);
  for (const Index l : trained_) {
    const ConstMatrix a = forward_.input_of(l);
    const ConstMatrix d = sensitivities_of(l);
    multiply(a.block(first_row, 0, rows, a.columns), Op::kPlain,
             a.block(first_column, 0, columns, a.columns), Op::kTranspose, input_products);
    multiply(d.block(k * first_row, 0, tile.rows, d.columns), Op::kPlain,
             d.block(k * first_column, 0, tile.columns, d.columns), Op::kTranspose,
             sensitivity_products);
    const double bias = network_.layers()[l].has_bias ? 1 : 0;
    for (Index j = 0; j < k; ++j) {
      for_each_entry(rows, k, columns, [=](Index row, Index sample, Index other) {
        tile(row, j + k * other) +=
            (input_products(sample, other) + bias) * sensitivity_products(row, j + k * other);
      });
    }
  }
}

}  // namespace rootward
