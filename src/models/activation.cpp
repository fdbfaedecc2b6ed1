#include "models/activation.h"

#include <cctype>
#include <utility>

#include "base/failure.h"
#include "linalg/simd.h"
#include "linalg/vectors.h"
#include "models/elementary.h"

namespace rootward {
namespace {

using elementary::select;

// A function's value and first three derivatives. The compiler drops those that are not stored.
struct Jet {
  double value, first, second, third;
};

// tanh(rate z).
Jet tanh_jet(double z, double rate) {
  const auto [decay, decay_minus_one] = elementary::decay(-2 * rate * std::abs(z));
  const double share = 1 / (1 + decay);
  const double value = std::copysign(decay_minus_one * share, z);
  const double first = 4 * rate * decay * share * share;
  return {value, first, -2 * rate * value * first, rate * rate * first * (6 * value * value - 2)};
}

// The logistic function is the derivative of softplus, so one formula serves both.
struct Logistic {
  explicit Logistic(double z) {
    const auto [decay, decay_minus_one] = elementary::decay(-std::abs(z));
    const double share = 1 / (1 + decay);
    const double slope = decay * share * share;
    integral = select(z > 0, z, 0) + elementary::log_one_plus(decay);
    jet = {select(z > 0, 1, decay) * share, slope,
           -slope * std::copysign(decay_minus_one * share, z), slope * (1 - 6 * slope)};
  }
  double integral;
  Jet jet;
};

Jet softplus_jet(double z) {
  const Logistic logistic(z);
  return {logistic.integral, logistic.jet.value, logistic.jet.first, logistic.jet.second};
}

Jet relu_jet(double z) { return {select(z < 0, 0, z), select(z > 0, 1, 0), 0, 0}; }

Jet sine_jet(elementary::Circular angle) {
  return {angle.sine, angle.cosine, -angle.sine, -angle.cosine};
}

using Outputs = std::array<double*, 4>;

template <int kOrder, class Function>
void store_jets(ConstVector z, Outputs outputs, double leak, Function function) {
  vectorized([=] {
    const double* input = z.data();
    const Index count = length(z);
    const Outputs out = outputs;
    const double kept = 1 - leak;
    const double slope = leak;
#pragma omp simd
    for (Index i = 0; i < count; ++i) {
      const double at = input[i];
      const auto [jet0, jet1, jet2, jet3] = function(at);
      // Without a leak, an infinite z must not turn a finite limit into NaN.
      out[0][i] = kept * jet0 + slope * select(slope > 0, at, 0);
      if constexpr (kOrder >= 1) out[1][i] = kept * jet1 + slope;
      if constexpr (kOrder >= 2) out[2][i] = kept * jet2;
      if constexpr (kOrder >= 3) out[3][i] = kept * jet3;
    }
  });
}

struct Shape {
  double least_slope, greatest_slope, greatest_curvature;
};

Shape shape_of(ActivationKind kind) {
  constexpr double kTanhCurvature = 4 / (3 * std::numbers::sqrt3);
  switch (kind) {
    case ActivationKind::kTanh:
      return {0, 1, kTanhCurvature};
    case ActivationKind::kLogistic:
      return {0, 0.25, kTanhCurvature / 8};
    case ActivationKind::kBipolarSigmoid:
      return {0, 0.5, kTanhCurvature / 4};
    case ActivationKind::kSoftplus:
      return {0, 1, 0.25};
    case ActivationKind::kRelu:
      return {0, 1, kInfinity};
    case ActivationKind::kSine:
      break;
  }
  return {-1, 1, 1};
}

}  // namespace

void Activation::evaluate(ConstVector z, Vector value, Vector first, Vector second,
                          Vector third) const {
  const Outputs outputs{value.data(), first.data(), second.data(), third.data()};
  const auto store = [&](auto function) {
    if (!third.empty()) return store_jets<3>(z, outputs, leak, function);
    if (!second.empty()) return store_jets<2>(z, outputs, leak, function);
    if (!first.empty()) return store_jets<1>(z, outputs, leak, function);
    store_jets<0>(z, outputs, leak, function);
  };
  switch (kind) {
    case ActivationKind::kTanh:
    case ActivationKind::kBipolarSigmoid:
      return store([rate = kind == ActivationKind::kTanh ? 1 : 0.5](double at) {
        return tanh_jet(at, rate);
      });
    case ActivationKind::kLogistic:
      return store([](double at) { return Logistic(at).jet; });
    case ActivationKind::kSoftplus:
      return store([](double at) { return softplus_jet(at); });
    case ActivationKind::kRelu:
      return store([](double at) { return relu_jet(at); });
    case ActivationKind::kSine:
      if (max_abs(z) <= elementary::kLargestAngle) {
        return store([](double at) { return sine_jet(elementary::circular(at)); });
      }
      return store([](double at) { return sine_jet({std::sin(at), std::cos(at)}); });
  }
}

double Activation::least_slope() const {
  return std::max(0.0, (1 - leak) * shape_of(kind).least_slope + leak);
}

double Activation::greatest_slope() const {
  return (1 - leak) * shape_of(kind).greatest_slope + leak;
}

double Activation::greatest_curvature() const {
  return leak < 1 ? (1 - leak) * shape_of(kind).greatest_curvature : 0;
}

Activation make_activation(std::string_view name, double leak) {
  using enum ActivationKind;
  constexpr std::array<std::pair<std::string_view, ActivationKind>, 8> kNames{
      {{"tanh", kTanh},
       {"logistic", kLogistic},
       {"sigmoid", kLogistic},
       {"bipolar_sigmoid", kBipolarSigmoid},
       {"softplus", kSoftplus},
       {"relu", kRelu},
       {"sine", kSine},
       {"sin", kSine}}};
  if (!(leak >= 0 && leak <= 1)) {
    fail(Status::kInvalidArgument, "leak = %g; it must be in [0, 1]", leak);
  }
  const auto lower = [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); };
  for (const auto& [known, kind] : kNames) {
    if (std::ranges::equal(name, known, {}, lower)) return {kind, leak};
  }
  fail(
      Status::kInvalidArgument,
      "unknown activation \"%.*s\"; choose tanh, logistic, bipolar_sigmoid, softplus, relu or sine",
      static_cast<int>(std::min<std::size_t>(name.size(), 64)), name.data());
}

}  // namespace rootward
