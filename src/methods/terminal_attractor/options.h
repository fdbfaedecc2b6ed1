#pragma once

#include "iteration/options.h"

namespace rootward {

// clang-format off
inline constexpr Option kSchedule{
    "schedule", OptionType::kString, "polyak constant power", "polyak", 0, kAllKinds, "terminal-attractor",
    "How fast the excess e of the objective over its minimum is made to fall: as e, at a constant rate, or as a power of e."};
inline constexpr Option kMinimumValue{
    "minimum_value", OptionType::kReal, "(-inf, inf)", "0", 0, kLeastSquares | kMinimization, "terminal-attractor",
    "The known minimum of the objective, which in least squares is |F|^2 / 2."};
inline constexpr Option kObjectiveTolerance{
    "objective_tolerance", OptionType::kReal, "(0, inf)", "the scale-free test", kNaN, kAllKinds, "terminal-attractor",
    "Succeed when the objective is within this of its minimum."};
inline constexpr Option kGradientFloor{
    "gradient_floor", OptionType::kReal, "(0, inf)", "no claim", kNaN, kAllKinds, "terminal-attractor",
    "A claim that the gradient's norm exceeds this until objective_tolerance is met."};
inline constexpr Option kHessianBound{
    "hessian_bound", OptionType::kReal, "(0, inf)", "no claim", kNaN, kAllKinds, "terminal-attractor",
    "A claim that the Hessian's spectral norm stays below this."};
inline constexpr Option kExcessBound{
    "excess_bound", OptionType::kReal, "(0, inf)", "the excess at x0", kNaN, kAllKinds, "terminal-attractor",
    "A bound on the objective's excess over its minimum at x0, for a plan that suits several starts."};
inline constexpr Option kDescentRate{
    "descent_rate", OptionType::kReal, "(0, inf)", "1", 1, kAllKinds, "terminal-attractor",
    "The factor c in de/dt = -c e^p."};
inline constexpr Option kDescentExponent{
    "descent_exponent", OptionType::kReal, "[0, 1]", "0.5", 0.5, kAllKinds, "terminal-attractor",
    "The power p in de/dt = -c e^p, for the schedule \"power\"."};
// clang-format on

}  // namespace rootward
