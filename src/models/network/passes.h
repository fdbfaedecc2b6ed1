#pragma once

#include "base/buffer.h"
#include "models/network/network.h"

// A network and its Jacobian on a block of samples. Matrices have one column for each unit.
namespace rootward {

// How many samples to take at a time, for a block's values to stay in the cache.
Index samples_in_cache(const Network& network);

class ForwardPass {
 public:
  ForwardPass(const Network& network, Index capacity, bool keeps_slopes);

  // Returns the outputs, in the network's units. `inputs` must outlive the use of `input_of`.
  ConstMatrix run(ConstVector unknowns, ConstMatrix inputs);

  ConstMatrix input_of(Index layer) const;
  // The activation's derivative at each unit of a hidden layer.
  ConstMatrix slopes_of(Index layer) const;

 private:
  const Network& network_;
  std::vector<Buffer> values_, slopes_;
  ConstMatrix inputs_;
};

// The Jacobian of the outputs, in the data's units, by the unknowns. Row j + outputs * s belongs to
// output j of sample s. Within a layer that row is the outer product of the layer's input and of
// the output's derivative by the layer's sums, so only those two factors are stored.
class FactoredJacobian {
 public:
  FactoredJacobian(const Network& network, Index capacity);

  void evaluate(ConstVector unknowns, ConstMatrix inputs);

  // product = J v.
  void apply(ConstVector v, Vector product);
  // product += J' u.
  void add_transposed(ConstVector u, Vector product);
  void expand(Matrix jacobian) const;
  // The lower triangle of J J': the sum over layers of (A A' + 1) .* (D D').
  void outer_gram(Matrix gram);

 private:
  ConstMatrix sensitivities_of(Index layer) const;
  void fill_gram_tile(Index first_row, Index rows, Index first_column, Index columns, Matrix gram);

  const Network& network_;
  Index outputs_;
  Index samples_ = 0;
  std::vector<Index> trained_;  // The layers that are not frozen.
  ForwardPass forward_;
  std::vector<Buffer> sensitivities_;
  Buffer sums_, input_tile_, sensitivity_tile_;
};

}  // namespace rootward
