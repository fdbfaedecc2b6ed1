#include "models/collocation/shallow_network.h"

#include "linalg/simd.h"
#include "linalg/vectors.h"

namespace rootward::collocation {
namespace {

// Activations are evaluated for a tile of points and neurons at a time, which stays in cache.
constexpr Index kTilePoints = 128;
constexpr Index kTileNeurons = 8;
using Tile = std::array<double, kTilePoints * kTileNeurons>;

// What differentiating one neuron brings down, for each entry of a jet.
template <Index kDimension>
struct Factors {
  Factors(const ShallowNetwork& network, Index neuron) {
    for (Index j = 0; j < kDimension; ++j) w[j] = network.block(1 + j)[neuron];
    for (Index k = 0; k < jet_size(kDimension); ++k) {
      const auto [first, second] = jet_entry(kDimension, k);
      of_entry[k] = (first < 0 ? 1 : w[first]) * (second < 0 ? 1 : w[second]);
    }
  }
  std::array<double, kDimension> w;
  std::array<double, jet_size(kDimension)> of_entry;
};

// The activation of one neuron and its derivatives, at a run of points.
struct Strip {
  Index neuron, first, count;
  std::array<const double*, 4> derivatives;
};

// Calls visit(strip) for each of the leading neurons and each run of points.
template <Index kDimension, class Visit>
void for_each_strip(const ShallowNetwork& network, Index neurons, ConstMatrix points, Index order,
                    Visit visit) {
  alignas(64) std::array<Tile, 4> tiles;
  for (Index first = 0; first < points.rows; first += kTilePoints) {
    const Index count = std::min(kTilePoints, points.rows - first);
    const Index batch = length(tiles[0]) / count;
    for (Index leading = 0; leading < neurons; leading += batch) {
      const Index width = std::min(batch, neurons - leading);
      vectorized([=, &network, arguments = tiles[0].data()] {
        for (Index k = 0; k < width; ++k) {
          const auto w = Factors<kDimension>(network, leading + k).w;
          const double bias = network.block(kDimension + 1)[leading + k];
#pragma omp simd
          for (Index i = 0; i < count; ++i) {
            double sum = bias;
            for (Index j = 0; j < kDimension; ++j) sum += w[j] * points(first + i, j);
            arguments[k * count + i] = sum;
          }
        }
      });
      const auto output = [&](Index level) {
        return view(tiles[level].data(), level <= order ? count * width : 0);
      };
      network.activation.evaluate(output(0), output(0), output(1), output(2), output(3));
      vectorized([&] {
        for (Index k = 0; k < width; ++k) {
          const Index at = k * count;
          visit(Strip{leading + k,
                      first,
                      count,
                      {&tiles[0][at], &tiles[1][at], &tiles[2][at], &tiles[3][at]}});
        }
      });
    }
  }
}

template <Index kDimension>
void evaluate_in(const ShallowNetwork& network, ConstMatrix points, Matrix jets) {
  const ConstVector v = network.block(0);
  Index active = network.neurons;
  while (active > 0 && v[active - 1] == 0) --active;
  for (Index k = 0; k < jets.columns; ++k) fill(jets.column(k), 0);
  const Index order = jet_entry(kDimension, jets.columns - 1).order();
  for_each_strip<kDimension>(network, active, points, order, [&](Strip strip) {
    const Factors<kDimension> factors(network, strip.neuron);
    for (Index k = 0; k < jets.columns; ++k) {
      const double factor = v[strip.neuron] * factors.of_entry[k];
      const double* source = strip.derivatives[jet_entry(kDimension, k).order()];
      double* target = &jets(strip.first, k);
#pragma omp simd
      for (Index i = 0; i < strip.count; ++i) target[i] += factor * source[i];
    }
  });
  // Last, so that a large offset rounds the sum once.
  for (double& u : jets.column(0)) u += network.x.back();
}

template <Index kDimension, bool kHasHiddenLayer>
void differentiate_in(const ShallowNetwork& network, ConstMatrix points, ConstMatrix coefficients,
                      Matrix out) {
  const Index neurons = network.neurons;
  for_each_strip<kDimension>(
      network, neurons, points, kHasHiddenLayer ? 3 : 2, [=, &network](Strip strip) {
        const Factors<kDimension> factors(network, strip.neuron);
        const double v = network.block(0)[strip.neuron];
        const ConstMatrix a = coefficients.block(strip.first, 0, strip.count, coefficients.columns);
        const ConstMatrix t = points.block(strip.first, 0, strip.count, kDimension);
        const auto block = [&](Index index) {
          return &out(strip.first, index * neurons + strip.neuron);
        };
        // The weights of the activation's first and second derivative in each row.
        std::array<std::array<double, kTilePoints>, 2> weights{};
        for (Index k = 1; k < jet_size(kDimension); ++k) {
          double* weight = weights[jet_entry(kDimension, k).order() - 1].data();
#pragma omp simd
          for (Index i = 0; i < strip.count; ++i) weight[i] += a(i, k) * factors.of_entry[k];
        }
        const auto combine = [&](Index order, double factor, double* target) {
          const double* const* s = &strip.derivatives[order];
          const double *s0 = s[0], *s1 = s[1], *s2 = s[2];
#pragma omp simd
          for (Index i = 0; i < strip.count; ++i)
            target[i] = factor * (a(i, 0) * s0[i] + weights[0][i] * s1[i] + weights[1][i] * s2[i]);
        };
        combine(0, 1, block(0));
        if (!kHasHiddenLayer) return;

        double* by_bias = block(kDimension + 1);
        combine(1, v, by_bias);
        const double* slope = strip.derivatives[1];
        const double* bend = strip.derivatives[2];
        for (Index j = 0; j < kDimension; ++j) {
          double* target = block(1 + j);
#pragma omp simd
          for (Index i = 0; i < strip.count; ++i)
            target[i] = t(i, j) * by_bias[i] + v * a(i, 1 + j) * slope[i];
        }
        for (Index k = kDimension + 1; k < jet_size(kDimension); ++k) {
          const auto [first, second] = jet_entry(kDimension, k);
          for (const JetEntry axes : {JetEntry{first, second}, JetEntry{second, first}}) {
            double* target = block(1 + axes.first);
            const double factor = v * factors.w[axes.second];
#pragma omp simd
            for (Index i = 0; i < strip.count; ++i) target[i] += factor * a(i, k) * bend[i];
          }
        }
      });
  copy(coefficients.column(0), out.column(out.columns - 1));
}

}  // namespace

void ShallowNetwork::embed_in(ShallowNetwork& wider) const {
  fill(wider.block(0), 0);
  for (Index index = 0; index < dimension + 2; ++index) copy(block(index), wider.block(index));
  wider.offset() = x.back();
}

void ShallowNetwork::evaluate(ConstMatrix points, Matrix jets) const {
  constexpr std::array kKernels{evaluate_in<1>, evaluate_in<2>, evaluate_in<3>};
  kKernels[dimension - 1](*this, points, jets);
}

void ShallowNetwork::differentiate(ConstMatrix points, ConstMatrix coefficients, Matrix out) const {
  constexpr std::array kOutputLayer{differentiate_in<1, false>, differentiate_in<2, false>,
                                    differentiate_in<3, false>};
  constexpr std::array kAll{differentiate_in<1, true>, differentiate_in<2, true>,
                            differentiate_in<3, true>};
  (out.columns == length(x) ? kAll : kOutputLayer)[dimension - 1](*this, points, coefficients, out);
}

}  // namespace rootward::collocation
