// Where the neurons of a hidden layer stand.
#include "base/random.h"
#include "models/collocation/shallow_network.h"

namespace rootward::collocation {
namespace {

// By what factor an activation's argument must be stretched to vary as fast as tanh does.
double stretch(ActivationKind kind) {
  if (kind == ActivationKind::kSine) return 4;
  return kind == ActivationKind::kTanh ? 1 : 2;
}

// Translates of one function at an even spacing approximate to an error that falls exponentially
// with their overlap, until rounding stops it. A few stand beyond each end.
void space_evenly(const Layout& layout, ShallowNetwork& network) {
  constexpr double kSlopePerSpacing = 0.2;
  const auto count = static_cast<double>(network.neurons);
  const double margin = std::min(8.0, count / 6);
  const double step = 1 / (count - 2 * margin);
  for (Index i = 0; i < network.neurons; ++i) {
    const double share = (static_cast<double>(i) + 0.5 - margin) * step;
    const double slope = layout.steepness * stretch(network.activation.kind) * kSlopePerSpacing /
                         (step * layout.grading.spacing(share));
    network.block(1)[i] = slope;
    network.block(2)[i] = -slope * layout.grading.position(share);
  }
}

// A Fourier series whose period is longer than the interval, so that the ends need not match.
void space_frequencies(const Layout& layout, ShallowNetwork& network) {
  constexpr double kQuarterTurn = std::numbers::pi / 2;
  for (Index i = 0; i < network.neurons; ++i) {
    const Index harmonic = i / 2 + 1;
    const double frequency = layout.steepness * kQuarterTurn * static_cast<double>(harmonic);
    network.block(1)[i] = frequency;
    network.block(2)[i] = (i % 2 == 0 ? 0 : kQuarterTurn) - frequency / 2;
  }
}

// Random slopes, each through a random point of the box.
void scatter(const Layout& layout, ShallowNetwork& network) {
  const Index dimension = network.dimension;
  const double per_axis =
      std::pow(static_cast<double>(network.neurons), 1 / static_cast<double>(dimension));
  const double reach = layout.steepness * stretch(network.activation.kind) *
                       (dimension == 2 ? 0.1 : 0.08) * per_axis;
  const bool is_periodic = network.activation.kind == ActivationKind::kSine;
  const RandomStream random(layout.seed);
  for (Index i = 0, draw = 0; i < network.neurons; ++i) {
    double bias = is_periodic ? std::numbers::pi * random.uniform(draw++) : 0;
    for (Index j = 0; j < dimension; ++j) {
      network.block(1 + j)[i] = reach * (2 * random.uniform(draw++) - 1);
      bias -= network.block(1 + j)[i] * random.uniform(draw++);
    }
    network.block(dimension + 1)[i] = bias;
  }
}

}  // namespace

void spread_neurons(const Layout& layout, ShallowNetwork& network) {
  if (network.dimension > 1) return scatter(layout, network);
  if (network.activation.kind == ActivationKind::kSine) return space_frequencies(layout, network);
  space_evenly(layout, network);
}

}  // namespace rootward::collocation
