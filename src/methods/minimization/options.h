#pragma once

#include "iteration/options.h"

namespace rootward {

// clang-format off
inline constexpr Option kOrder{
    "order", OptionType::kInt, "[1, 3]", "2", 2, kMinimization, "arc multilevel",
    "The degree of the Taylor polynomial that adaptive regularisation minimises."};
inline constexpr Option kRegularization{
    "regularization", OptionType::kReal, "(0, inf)", "from the gradient and the size of x0", kNaN, kMinimization, "arc multilevel",
    "The first weight of the regularising term, weight |s|^(order + 1) / (order + 1)."};
inline constexpr Option kLbfgsMemory{
    "lbfgs_memory", OptionType::kInt, "[1, 1000]", "6 to 24, by the number of unknowns", kNaN, kMinimization, "lbfgs",
    "How many past steps L-BFGS remembers."};
// clang-format on

}  // namespace rootward
