#pragma once

#include "iteration/options.h"

namespace rootward {

// clang-format off
inline constexpr Option kRestarts{
    "restarts", OptionType::kInt, "[0, 1000000]", "0", 0, kRoots, "auto",
    "Seeded random restarts after all else has failed. They can find a root far from x0."};
inline constexpr Option kHistory{
    "history", OptionType::kInt, "[0, 10000]", "40; 200 with step_size", kNaN, kRoots, "broyden",
    "Broyden updates kept before a new Jacobian is evaluated."};
inline constexpr Option kRcond{
    "rcond", OptionType::kReal, "[0, 1)", "rounding level", kNaN, kRoots, "broyden newton",
    "Singular values of the Jacobian below this share of the largest count as zero."};
inline constexpr Option kReuseJacobian{
    "reuse_jacobian", OptionType::kInt, "[0, 1]", "0", 0, kRoots, "broyden",
    "1: after a success, begin the next solve with the same dense or band factors, for time stepping."};
// clang-format on

}  // namespace rootward
