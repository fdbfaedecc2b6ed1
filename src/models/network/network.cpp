#include "models/network/network.h"

#include "base/failure.h"
#include "base/random.h"
#include "linalg/vectors.h"
#include "models/network/passes.h"

namespace rootward {
namespace {

std::vector<Layer> make_layers(std::span<const Index> widths, Biases biases) {
  if (widths.size() < 2) {
    fail(Status::kInvalidArgument, "a network needs at least two widths: inputs and outputs");
  }
  for (Index i = 0; i < length(widths); ++i) {
    if (widths[i] >= 1 && widths[i] <= kMaxDimension) continue;
    fail(Status::kInvalidArgument, "widths[%" PRId64 "] = %" PRId64 "; it must be 1 to %" PRId64, i,
         widths[i], kMaxDimension);
  }
  std::vector<Layer> layers;
  Index offset = 0;
  for (Index i = 1; i < length(widths); ++i) {
    const bool is_hidden = i + 1 < length(widths);
    const bool has_bias = biases == Biases::kAll || (biases == Biases::kHidden && is_hidden);
    layers.push_back({widths[i - 1], widths[i], has_bias, false, offset});
    offset += layers.back().size();
    if (offset > kMaxDimension) {
      fail(Status::kInvalidArgument, "these widths exceed the limit of %" PRId64 " parameters",
           kMaxDimension);
    }
  }
  require_memory(2 * static_cast<double>(offset), "a network of these widths", "use fewer units");
  return layers;
}

// Rewrites a first layer that reads inputs in the units `from` to read them in the units `to`.
void convert_inputs(const Layer& layer, const Units& from, const Units& to, double* first) {
  for (Index unit = 0; unit < layer.outputs; ++unit) {
    for (Index i = 0; i < layer.inputs; ++i) {
      double& weight = layer.weights(first)(i, unit);
      if (layer.has_bias) {
        layer.biases(first)[unit] += weight * ((to.shift[i] - from.shift[i]) / from.scale[i]);
      }
      weight *= to.scale[i] / from.scale[i];
    }
  }
}

void convert_outputs(const Layer& layer, const Units& from, const Units& to, double* first) {
  for (Index unit = 0; unit < layer.outputs; ++unit) {
    const double ratio = from.scale[unit] / to.scale[unit];
    const Vector weights = layer.weights(first).column(unit);
    scale(ratio, weights, weights);
    if (!layer.has_bias) continue;
    double& bias = layer.biases(first)[unit];
    bias = bias * ratio + (from.shift[unit] - to.shift[unit]) / to.scale[unit];
  }
}

}  // namespace

Network::Network(std::span<const Index> widths, Activation activation, Biases biases,
                 std::uint64_t seed)
    : layers_(make_layers(widths, biases)),
      activation_(activation),
      parameters_(layers_.back().offset + layers_.back().size()),
      input_units_(input_count()),
      output_units_(output_count()) {
  number_unknowns();
  initialize(seed);
}

void Network::initialize(std::uint64_t seed) {
  forget_units();
  const RandomStream random(seed);
  // A small start gives smoother interpolants. The activations of slope 1/2 or less on average need
  // a larger one, or the signal fades from layer to layer.
  const bool is_steep =
      activation_.kind == ActivationKind::kTanh || activation_.kind == ActivationKind::kSine;
  for (const Layer& layer : layers_) {
    const double bound = std::sqrt((is_steep ? 1 : 3) / static_cast<double>(layer.inputs));
    for (Index i = layer.offset; i < layer.offset + layer.size(); ++i) {
      parameters_[i] = bound * (2 * random.uniform(i) - 1);
    }
  }
  is_random_start_ = true;
}

void Network::initialize_shallow(double output_norm, std::uint64_t seed) {
  if (layers_.size() != 2 || output_count() != 1 || layers_[0].outputs < 2) {
    fail(Status::kInvalidArgument,
         "the shallow model has one hidden layer of at least two units, and one output");
  }
  if (!(output_norm > 0 && output_norm < kInfinity)) {
    fail(Status::kInvalidArgument, "output_norm = %g; it must be positive and finite", output_norm);
  }
  forget_units();
  const RandomStream random(seed);
  const Index width = layers_[0].outputs;
  const Index pairs = width / 2;
  const double size = output_norm / std::sqrt(static_cast<double>(width));
  fill(parameters_, 0);
  for (Index i = 0; i < width * input_count(); ++i) parameters_[i] = random.normal(i);
  for (Index i = 0; i < 2 * pairs; ++i) {
    parameters_[layers_[1].offset + i] = i < pairs ? -size : size;
  }
  freeze(1, true);
}

void Network::freeze(Index layer, bool is_frozen) {
  if (layer < 0 || layer >= length(layers_)) {
    fail(Status::kInvalidArgument, "there is no layer %" PRId64 "; they are 0 to %" PRId64, layer,
         length(layers_) - 1);
  }
  layers_[layer].is_frozen = is_frozen;
  number_unknowns();
}

void Network::number_unknowns() {
  unknown_count_ = 0;
  for (Layer& layer : layers_) {
    layer.unknown_offset = unknown_count_;
    if (!layer.is_frozen) unknown_count_ += layer.size();
  }
}

void Network::forget_units() {
  for (Units* units : {&input_units_, &output_units_}) {
    fill(units->shift, 0);
    fill(units->scale, 1);
  }
  is_random_start_ = false;
}

void Network::get_parameters(Vector parameters) const {
  const Units plain_inputs(input_count());
  const Units plain_outputs(output_count());
  copy(parameters_, parameters);
  convert_inputs(layers_.front(), input_units_, plain_inputs, parameters.data());
  convert_outputs(layers_.back(), output_units_, plain_outputs, &parameters[layers_.back().offset]);
}

void Network::set_parameters(ConstVector parameters) {
  if (const Index entry = first_non_finite(parameters); entry >= 0) {
    fail(Status::kInvalidArgument, "parameters[%" PRId64 "] is not finite", entry);
  }
  forget_units();
  copy(parameters, parameters_);
}

void Network::change_units(const Units& inputs, const Units& outputs) {
  if (!is_random_start_) {
    convert_inputs(layers_.front(), input_units_, inputs, parameters_.data());
    convert_outputs(layers_.back(), output_units_, outputs, &parameters_[layers_.back().offset]);
  }
  input_units_ = inputs;
  output_units_ = outputs;
  is_random_start_ = false;
}

void Network::get_unknowns(Vector unknowns) const {
  for (const Layer& layer : layers_) {
    if (layer.is_frozen) continue;
    std::copy_n(&parameters_[layer.offset], layer.size(), &unknowns[layer.unknown_offset]);
  }
}

void Network::set_unknowns(ConstVector unknowns) {
  if (const Index entry = first_non_finite(unknowns); entry >= 0) {
    fail(Status::kInvalidArgument, "x[%" PRId64 "] is not finite", entry);
  }
  for (const Layer& layer : layers_) {
    if (layer.is_frozen) continue;
    std::copy_n(&unknowns[layer.unknown_offset], layer.size(), &parameters_[layer.offset]);
  }
  is_random_start_ = false;
}

void Network::require_widths(const Table& inputs, const Table& outputs) const {
  if (inputs.columns != input_count() || outputs.columns != output_count()) {
    fail(Status::kInvalidArgument,
         "the data have %" PRId64 " inputs and %" PRId64 " outputs, but the network has %" PRId64
         " and %" PRId64,
         inputs.columns, outputs.columns, input_count(), output_count());
  }
}

void Network::predict(const Table& inputs, double* outputs) const {
  inputs.require_finite("inputs");
  const Index block = std::min(inputs.rows, samples_in_cache(*this));
  const Table layout{outputs, inputs.rows, output_count(), inputs.is_row_major};
  ForwardPass pass(*this, block, false);
  Buffer storage(block * input_count());
  for (Index first = 0; first < inputs.rows; first += block) {
    const Matrix standard{storage.data(), std::min(block, inputs.rows - first), input_count()};
    input_units_.standardize(inputs, first, standard);
    const ConstMatrix values = pass.run({}, standard);
    for (Index j = 0; j < values.columns; ++j) {
      for (Index i = 0; i < values.rows; ++i) {
        outputs[layout.position(first + i, j)] =
            output_units_.shift[j] + output_units_.scale[j] * values(i, j);
      }
    }
  }
}

}  // namespace rootward
