#include "methods/terminal_attractor/plan.h"

#include "base/failure.h"
#include "methods/terminal_attractor/options.h"

namespace rootward {
namespace {

enum class Schedule { kPolyak, kConstant, kPower };

constexpr double kUsualSteps = 1000;
// Keeps a count that is whole but for rounding from being rounded up.
constexpr double kJustUnderOne = 1 - 64 * kEpsilon;

}  // namespace

bool Plan::is_constant(const Options& options) {
  return options.choice<Schedule>(kSchedule) == Schedule::kConstant;
}

Plan::Plan(const Options& options, const Claims& claims, Excess first)
    : first_(std::max<Excess>(first, 0)), rate_(options.real(kDescentRate)) {
  if (options.choice<Schedule>(kSchedule) == Schedule::kPower) {
    exponent_ = options.real(kDescentExponent);
  } else if (options.find(kDescentExponent)) {
    fail(Status::kInvalidArgument, "descent_exponent needs schedule = \"power\"");
  }
  if (!std::isnan(claims.gradient_floor) && std::isnan(claims.tolerance)) {
    fail(Status::kInvalidArgument,
         "the gradient vanishes at the minimum, so gradient_floor needs objective_tolerance");
  }
  const double bound = options.find(kExcessBound).value_or(static_cast<double>(first_));
  if (bound < kJustUnderOne * first_) {
    fail(Status::kInvalidArgument, "excess_bound = %g, but the excess at x0 is %Lg", bound, first_);
  }
  if (!is_constant(options)) {
    const double usual = exponent_ < 1 ? arrival_time() / kUsualSteps : 1 / rate_;
    time_step_ = options.find(kStepSize).value_or(usual);
    return;
  }
  // Theorem 1: tau* = 2 eps_s^2 eps_a / (H eta R), and k* = ceil(R / (eta tau*)).
  exponent_ = 0;
  const double safe_gain = 2 * (claims.gradient_floor / claims.hessian_bound) *
                           claims.gradient_floor * (claims.tolerance / bound);
  safe_time_step_ = safe_gain / rate_;
  safe_steps_ = std::ceil(kJustUnderOne * bound / safe_gain);
  time_step_ = options.find(kStepSize).value_or(safe_time_step_);
  if (!(time_step_ > 0)) {
    fail(Status::kInvalidArgument,
         "the constant schedule has no step: set objective_tolerance, gradient_floor and "
         "hessian_bound, or else step_size");
  }
}

double Plan::arrival_time() const {
  if (exponent_ == 1) return kInfinity;
  return static_cast<double>(std::pow(first_, 1 - exponent_) / (rate_ * (1 - exponent_)));
}

double Plan::steps() const {
  return exponent_ < 1 && first_ > 0 ? std::ceil(arrival_time() / time_step_) : 0;
}

Excess Plan::gain(Excess excess) const {
  const Excess share = static_cast<Excess>(time_step_) * rate_;
  if (exponent_ == 1) return share * excess;
  return std::min(excess, exponent_ == 0 ? share : share * std::pow(excess, exponent_));
}

Excess Plan::course(Index steps) const {
  const double time = static_cast<double>(steps) * time_step_;
  if (exponent_ == 0) return std::max<Excess>(first_ - rate_ * time, 0);
  if (exponent_ == 1) return first_ * std::exp(-rate_ * time);
  return first_ * std::pow(std::max(1 - time / arrival_time(), 0.0), 1 / (1 - exponent_));
}

std::optional<double> Plan::result(std::string_view name) const {
  if (name == "guaranteed_steps") return safe_steps_;
  if (name == "guaranteed_step_size") return safe_time_step_;
  if (name == "arrival_time") return std::isnan(time_step_) ? kNaN : arrival_time();
  if (name == kStepSize.name) return time_step_;
  return std::nullopt;
}

}  // namespace rootward
