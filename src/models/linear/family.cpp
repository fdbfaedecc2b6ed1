// The methods of a linear system.
#include "linalg/spectrum.h"
#include "methods/terminal_attractor/options.h"
#include "methods/terminal_attractor/terminal_attractor.h"
#include "models/linear/refinement.h"

namespace rootward {
namespace {

// clang-format off
constexpr Option kConditionNumber{
    "condition_number", OptionType::kReal, "[1, inf)", "from the singular values", kNaN, kRoots, "terminal-attractor",
    "A bound on the ratio of the largest singular value of A to the smallest that is not zero."};
// clang-format on

// The O(n^2) solver of Bianchini, Fanelli, Gori and Protasi: E = |A x - b|^2 / (2 |b|^2), with the
// constants of their Lemmas 2 and 3.
class LinearAttractor final : public TerminalAttractor {
 public:
  explicit LinearAttractor(Context& context) : TerminalAttractor(context), a_(context) {}

 private:
  double residual_unit() const override {
    const double size = norm(linear_system_of(context_.problem).b);
    return size > 0 ? size : 1;
  }

  Claims read_claims() override {
    const Options& options = context_.options;
    Claims claims = TerminalAttractor::read_claims();
    const bool is_open = std::isnan(claims.gradient_floor) || std::isnan(claims.hessian_bound);
    if (!is_open || std::isnan(claims.tolerance) ||
        !(Plan::is_constant(options) || options.find(kConditionNumber))) {
      return claims;
    }
    a_.start();
    double condition = options.real(kConditionNumber);
    // The plan depends on the condition number alone, and a low norm only lowers the floor.
    constexpr int kPowerIterations = 20;
    const double largest =
        std::isnan(condition) ? measure_spectrum(condition) : a_.estimate_norm(kPowerIterations);
    const double size = (largest > 0 ? largest : 1) / residual_unit();
    if (std::isnan(claims.hessian_bound)) claims.hessian_bound = square(size);
    if (std::isnan(claims.gradient_floor)) {
      claims.gradient_floor = std::sqrt(2 * claims.tolerance) * size / condition;
    }
    return claims;
  }

  // Returns the largest singular value.
  double measure_spectrum(double& condition) {
    if (!a_.can_be_dense()) {
      fail(Status::kInvalidArgument, "with an operator of this size, set condition_number");
    }
    const ScaledMatrix source = a_.scaled();
    Buffer entries(a_.m * a_.n);
    const Matrix matrix{entries.data(), source.matrix.rows, source.matrix.columns};
    source.copy_block(0, 0, matrix);
    ++context_.evaluator.counts.factorizations;
    const std::vector<double> values = singular_values(matrix);
    condition = 1;
    for (const double value : values) {
      if (value > spectrum_error(length(values), values[0])) condition = values[0] / value;
    }
    return values[0];
  }

  Coefficients a_;
};

constexpr std::array kMethods{
    MethodEntry{"auto", kRoots, 0, create_method<Refinement>},
    MethodEntry{"terminal-attractor", kRoots, 0, create_method<LinearAttractor>},
};
constexpr std::array kOptions{&kConditionNumber, &kKrylovIterations};
constexpr Family kFamily{kMethods, kOptions};

}  // namespace

const Family* LinearSystem::family() const { return &kFamily; }

}  // namespace rootward
