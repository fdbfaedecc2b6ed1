// Bounds on the Jacobian of a network with one hidden layer. docs/certificates.md has the proofs.
#include "models/network/bounds.h"

#include <numbers>

#include "base/failure.h"
#include "linalg/blas.h"
#include "linalg/spectrum.h"
#include "models/network/training.h"

namespace rootward {
namespace {

// Of the matrix of inputs, with a column of ones if there is a bias.
struct InputSizes {
  double norm = 0;
  double longest_row = 0;
  double least_singular_value = 0;  // 0 if there are more rows than columns.
};

InputSizes measure(ConstMatrix inputs, bool has_bias) {
  const Index columns = inputs.columns + (has_bias ? 1 : 0);
  std::vector<double> entries(inputs.rows * columns, 1);
  std::vector<double> squares(inputs.rows, 0);
  const Matrix matrix{entries.data(), inputs.rows, columns};
  for (Index j = 0; j < columns; ++j) {
    if (j < inputs.columns) copy(inputs.column(j), matrix.column(j));
    for (Index i = 0; i < inputs.rows; ++i) squares[i] += square(matrix(i, j));
  }
  const std::vector<double> values = singular_values(matrix);
  const double error = spectrum_error(length(values), values.front());
  return {values.front() + error, std::sqrt(max_abs(squares)),
          inputs.rows <= columns ? std::max(0.0, values.back() - error) : 0};
}

// E[g phi'(g)] for a standard normal g, by the trapezoidal rule, whose error here is below
// rounding.
double mean_curvature(const Activation& activation) {
  constexpr Index kHalf = 200;
  constexpr double kSpacing = 0.05;
  std::array<double, 2 * kHalf + 1> points{}, values{}, slopes{};
  for (Index i = -kHalf; i <= kHalf; ++i) points[i + kHalf] = kSpacing * static_cast<double>(i);
  activation.evaluate(points, values, slopes);
  double total = 0;
  for (Index i = 1; i <= kHalf; ++i) {
    const double g = points[kHalf + i];
    total += g * (slopes[kHalf + i] - slopes[kHalf - i]) * std::exp(-g * g / 2);
  }
  return total * kSpacing / std::sqrt(2 * std::numbers::pi);
}

}  // namespace

double Training::lipschitz(ConstVector centre, double radius) const {
  const std::vector<Layer>& layers = network.layers();
  const Layer& last = layers.back();
  const bool is_linear = !last.is_frozen && last.size() == network.unknown_count();
  if (is_linear) return 0;
  if (layers.size() > 2) {
    fail(Status::kUnsupported,
         "a Lipschitz constant is computed for one hidden layer only; give one for this network");
  }
  const InputSizes sizes = measure(inputs(), layers[0].has_bias);
  const Activation& activation = network.activation();
  const double curvature = activation.greatest_curvature() * sizes.longest_row;
  if (curvature == kInfinity) return kInfinity;
  const ConstMatrix weights = last.weights(network.parameters_of(last, centre));
  std::vector<double> by_output(last.outputs);
  for (Index j = 0; j < last.outputs; ++j) {
    const double largest = max_abs(weights.column(j));
    const double bound = last.is_frozen
                             ? curvature * largest
                             : curvature * (largest + radius) + activation.greatest_slope();
    by_output[j] = network.output_units().scale[j] * bound;
  }
  const double gamma = sizes.norm * norm(by_output);
  return std::isnan(gamma) ? kInfinity : gamma;
}

double Training::least_singular_value() const {
  const std::vector<Layer>& layers = network.layers();
  const double slope = network.activation().least_slope();
  if (layers.size() != 2 || !layers[1].is_frozen || layers[1].outputs != 1 || slope == 0 ||
      decay_factor > 0) {
    return 0;
  }
  const ConstVector weights = layers[1].weights(network.parameters_of(layers[1])).column(0);
  return slope * network.output_units().scale[0] * norm(weights) *
         measure(inputs(), layers[0].has_bias).least_singular_value;
}

WidthBound sufficient_width(const Activation& activation, const Table& inputs, double delta,
                            double proximity) {
  if (!(delta >= 0 && delta < kInfinity)) {
    fail(Status::kInvalidArgument, "delta = %g; it must be finite and at least 0", delta);
  }
  if (inputs.rows < 1) fail(Status::kInvalidArgument, "there are no samples");
  inputs.require_finite("inputs");
  const Index m = inputs.rows;
  const auto samples = static_cast<double>(m);
  require_memory(samples * (samples + 2 * static_cast<double>(inputs.columns)),
                 "the products of all pairs of samples", "use fewer samples");
  Buffer entries(m * inputs.columns);
  const Matrix matrix{entries.data(), m, inputs.columns};
  Units(inputs.columns).standardize(inputs, 0, matrix);
  std::vector<double> products(m * m);
  const Matrix gram{products.data(), m, m};
  gram_update(matrix, Op::kPlain, Triangle::kLower, gram, 0);
  for (Index i = 0; i < m; ++i) {
    if (std::abs(gram(i, i) - 1) <= 1e-6) continue;
    fail(Status::kInvalidArgument,
         "row %" PRId64 " of the inputs has norm %g; the width bound needs rows of norm 1", i,
         std::sqrt(gram(i, i)));
  }
  // Squared entries give the Gram matrix of the Khatri-Rao product of the inputs with themselves.
  multiply_entries(products, products, products);
  const std::vector<double> spectrum = symmetric_eigenvalues(gram);
  const double lambda =
      square(mean_curvature(activation)) * (spectrum.front() - spectrum_error(m, spectrum.back()));
  const double size = measure(matrix, false).norm;
  const double slope = activation.greatest_slope();
  const double for_proximity = samples * square(2 * activation.greatest_curvature() * size *
                                                (1 + (1 + delta) * slope) / (proximity * lambda));
  const double for_rank = 16 * std::log(samples) * square(slope * size) / lambda;
  const double probability = 1 - 1 / samples - std::exp(-samples * square(delta / size) / 2);
  return {lambda > 0 ? 2 * std::ceil(std::max(for_proximity, for_rank) / 2) : kInfinity,
          std::max(probability, 0.0)};
}

}  // namespace rootward
