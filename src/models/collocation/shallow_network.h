#pragma once

#include "models/activation.h"
#include "models/collocation/grading.h"

namespace rootward::collocation {

// u(t) = d + the sum of v_i activation(w_i . t + b_i), in unit coordinates t.
// Its parameters are (v, w along each axis in turn, b, d).
struct ShallowNetwork {
  ShallowNetwork() = default;
  // With every parameter zero.
  ShallowNetwork(Activation function, Index axes, Index width)
      : activation(function), dimension(axes), neurons(width), x((axes + 2) * width + 1) {}

  // Block 0 is v, blocks 1 to `dimension` are w, and the last is b.
  Vector block(Index index) { return view(&x[index * neurons], neurons); }
  ConstVector block(Index index) const { return view(&x[index * neurons], neurons); }
  double& offset() { return x.back(); }

  // Takes the place of the leading neurons of a network that is no narrower, and silences the rest.
  void embed_in(ShallowNetwork& wider) const;

  // The jets at the points; or, given fewer columns, only u, or u and its gradient.
  void evaluate(ConstMatrix points, Matrix jets) const;
  // Row i is the gradient of coefficients(i, :) . jet(point i): with respect to all the parameters,
  // or to (v, d) if `out` has only that many columns.
  void differentiate(ConstMatrix points, ConstMatrix coefficients, Matrix out) const;

  Activation activation;
  Index dimension = 0;
  Index neurons = 0;
  Values x;
};

// How to place the hidden layer.
struct Layout {
  double steepness = 1;  // Of the neurons, relative to what suits a smooth solution.
  std::uint64_t seed = 0;
  Grading grading;
};

// Sets w and b so that the neurons' transitions cover the unit box.
void spread_neurons(const Layout& layout, ShallowNetwork& network);

}  // namespace rootward::collocation
