#pragma once

#include <optional>
#include <vector>

#include "problem/problem.h"

namespace rootward {

enum class OptionType : std::int32_t {
  kReal = ROOTWARD_OPTION_REAL,
  kInt = ROOTWARD_OPTION_INT,
  kString = ROOTWARD_OPTION_STRING
};

// One row of the options table. Validation, messages, the reference page and the Python keywords
// all come from it.
struct Option {
  const char* name;
  OptionType type;
  // For numbers an interval such as "(0, inf)" or "[1, 3]"; for strings the choices, separated by
  // spaces. A string is stored as its position among them.
  const char* range;
  // As the user reads it: a number, a choice, or words if the method that reads it decides.
  const char* default_text;
  double default_value;  // NaN where default_text is words.
  unsigned kinds;
  const char* methods;  // Separated by spaces; "" means all. "auto" accepts every option.
  const char* help;
};

// The values that the user has set on one solver.
class Options {
 public:
  void set(const Option& option, double value);

  std::optional<double> find(const Option& option) const {
    for (const Setting& setting : settings_) {
      if (setting.option == &option) return setting.value;
    }
    return std::nullopt;
  }
  double real(const Option& option) const { return find(option).value_or(option.default_value); }
  Index integer(const Option& option) const { return to_integer(real(option)); }
  bool flag(const Option& option) const { return real(option) != 0; }
  template <class Enum>
  Enum choice(const Option& option) const {
    return static_cast<Enum>(integer(option));
  }

  static Index to_integer(double value) {
    return value < 0x1p63 ? static_cast<Index>(value) : std::numeric_limits<Index>::max();
  }

 private:
  struct Setting {
    const Option* option;
    double value;
  };
  std::vector<Setting> settings_;
};

// Options that methods of several families read.
// clang-format off
inline constexpr Option kMaxIterations{
    "max_iterations", OptionType::kInt, "[0, inf)", "10000, or what the method's plan needs", kNaN, kAllKinds, "",
    "Steps allowed since start."};
inline constexpr Option kMaxEvaluations{
    "max_evaluations", OptionType::kInt, "[1, inf)", "no limit", kInfinity, kAllKinds, "",
    "Evaluations of the residual or objective allowed since start, differences included."};
inline constexpr Option kMaxSeconds{
    "max_seconds", OptionType::kReal, "[0, inf]", "no limit", kInfinity, kAllKinds, "",
    "Wall-clock time allowed since start."};
inline constexpr Option kResidualTolerance{
    "residual_tolerance", OptionType::kReal, "[0, inf)", "the scale-free test", kNaN, kResidualKinds, "",
    "Succeed when the 2-norm of F is at most this. For roots it replaces the scale-free test."};
inline constexpr Option kGradientTolerance{
    "gradient_tolerance", OptionType::kReal, "[0, inf)", "the scale-free test", kNaN, kLeastSquares | kMinimization, "",
    "Succeed when the 2-norm of the projected gradient is at most this."};
inline constexpr Option kStepSize{
    "step_size", OptionType::kReal, "(0, inf)", "safeguarded steps", kNaN, kAllKinds,
    "broyden newton gradient terminal-attractor block-newton",
    "A fixed step length: the method's plain iteration, with no safeguards."};
inline constexpr Option kLoss{
    "loss", OptionType::kString, "linear huber soft_l1 cauchy", "linear", 0, kLeastSquares, "",
    "How a weighted residual is charged; all but linear resist outliers."};
inline constexpr Option kLossScale{
    "loss_scale", OptionType::kReal, "(0, inf)", "1", 1, kLeastSquares, "",
    "The size of weighted residual at which a robust loss leaves the square."};
inline constexpr Option kAbsoluteWeights{
    "absolute_weights", OptionType::kInt, "[0, 1]", "0", 0, kLeastSquares, "",
    "1: the weights are 1/sigma itself, so the covariance is not scaled by the residual variance."};
// clang-format on

}  // namespace rootward
