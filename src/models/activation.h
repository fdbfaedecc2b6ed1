#pragma once

#include <string_view>

#include "base/views.h"

namespace rootward {

enum class ActivationKind {
  kTanh,
  kLogistic,        // 1 / (1 + exp(-z)). Riccietti's slides call it "logit".
  kBipolarSigmoid,  // tanh(z / 2). The slides call it "sigmoid".
  kSoftplus,        // log(1 + exp(z)).
  kRelu,            // max(z, 0), with every derivative 0 at 0.
  kSine,
};

// (1 - leak) phi(z) + leak z: the leaky form of Vater and Borzi, whose slope stays away from 0.
struct Activation {
  ActivationKind kind = ActivationKind::kTanh;
  double leak = 0;

  // The value and the first derivatives at each z, to a few units in the last place. Pass as many
  // outputs as are wanted, from the left. Any one of them may be z itself. NaN gives NaN.
  void evaluate(ConstVector z, Vector value, Vector first = {}, Vector second = {},
                Vector third = {}) const;

  // Bounds over all z: inf |phi'|, sup |phi'| and sup |phi''|. ReLU's curvature is infinite.
  double least_slope() const;
  double greatest_slope() const;
  double greatest_curvature() const;
};

// "tanh", "logistic" (or "sigmoid"), "bipolar_sigmoid", "softplus", "relu" or "sine" (or "sin"),
// in either case, with a leak in [0, 1]. Throws otherwise.
Activation make_activation(std::string_view name, double leak = 0);

}  // namespace rootward
