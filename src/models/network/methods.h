#pragma once

#include "iteration/method.h"

// What "auto" means for a network's problem.
namespace rootward {

// clang-format off
inline constexpr Option kObjectiveTolerance{
    "objective_tolerance", OptionType::kReal, "[0, 1)", "1e-4, or 1e-5 with weight decay", kNaN, kLeastSquares, "auto",
    "A network's regression ends when ten steps lower the objective by less than this share."};
// clang-format on

std::unique_ptr<Method> create_interpolation(Context& context);
std::unique_ptr<Method> create_regression(Context& context);

}  // namespace rootward
