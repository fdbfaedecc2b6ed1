#pragma once

#include "models/activation.h"
#include "models/network/units.h"

namespace rootward {

// A layer's parameters are the weights of each unit in turn, then the biases.
struct Layer {
  Index inputs = 0;
  Index outputs = 0;
  bool has_bias = true;
  bool is_frozen = false;
  Index offset = 0;          // Among all parameters.
  Index unknown_offset = 0;  // Among those that are not frozen.

  Index size() const { return (inputs + (has_bias ? 1 : 0)) * outputs; }
  // Both take the address of the layer's first parameter.
  template <class T>
  MatrixView<T> weights(T* first) const {
    return {first, inputs, outputs};
  }
  template <class T>
  std::span<T> biases(T* first) const {
    return view(first + inputs * outputs, has_bias ? outputs : 0);
  }
};

enum class Biases { kNone, kAll, kHidden };

// A multilayer perceptron whose last layer is linear.
// It keeps its parameters in the units of its last fit, where they predict with no cancellation;
// those that go in and out are in the units of the data.
class Network {
 public:
  Network(std::span<const Index> widths, Activation activation, Biases biases, std::uint64_t seed);

  // A random start, which suits data in standard units.
  void initialize(std::uint64_t seed);
  // The start of Vater and Borzi's Lemma 2: normal hidden weights, and frozen output weights of
  // both signs whose norm is `output_norm`.
  void initialize_shallow(double output_norm, std::uint64_t seed);
  void freeze(Index layer, bool is_frozen);

  void get_parameters(Vector parameters) const;
  void set_parameters(ConstVector parameters);
  // Keeps the function, unless it is still the random start, which is taken to be in these units.
  void change_units(const Units& inputs, const Units& outputs);
  // The parameters that are not frozen, in the network's own units.
  void get_unknowns(Vector unknowns) const;
  void set_unknowns(ConstVector unknowns);

  void require_widths(const Table& inputs, const Table& outputs) const;
  // `outputs` has the rows and the layout of `inputs`.
  void predict(const Table& inputs, double* outputs) const;

  // A layer's parameters: within `unknowns`, unless that is empty or the layer is frozen.
  const double* parameters_of(const Layer& layer, ConstVector unknowns = {}) const {
    return layer.is_frozen || unknowns.empty() ? &parameters_[layer.offset]
                                               : &unknowns[layer.unknown_offset];
  }
  const std::vector<Layer>& layers() const { return layers_; }
  const Activation& activation() const { return activation_; }
  const Units& input_units() const { return input_units_; }
  const Units& output_units() const { return output_units_; }
  Index input_count() const { return layers_.front().inputs; }
  Index output_count() const { return layers_.back().outputs; }
  Index parameter_count() const { return length(parameters_); }
  Index unknown_count() const { return unknown_count_; }

 private:
  void number_unknowns();
  void forget_units();

  std::vector<Layer> layers_;
  Activation activation_;
  std::vector<double> parameters_;
  Units input_units_;
  Units output_units_;
  Index unknown_count_ = 0;
  bool is_random_start_ = false;
};

}  // namespace rootward
