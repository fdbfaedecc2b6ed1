#pragma once

#include "iteration/options.h"

namespace rootward {

enum class Variant { kSmoothing, kFactorizing };

// clang-format off
inline constexpr Option kVariant{
    "variant", OptionType::kString, "smoothing factorizing", "smoothing", 0, kMinimization, "multilevel",
    "A step on one level: a few conjugate-gradient iterations, or a solve with the dense Hessian."};
inline constexpr Option kCoherence{
    "coherence", OptionType::kInt, "[1, 3]", "1 for smoothing, the order for factorizing", kNaN, kMinimization, "multilevel",
    "The order to which a coarse model is corrected to agree with the level above."};
inline constexpr Option kSmoothingIterations{
    "smoothing_iterations", OptionType::kInt, "[1, 1000]", "3", 3, kMinimization, "multilevel",
    "Conjugate-gradient iterations in a smoothing step."};
inline constexpr Option kRecursionThreshold{
    "recursion_threshold", OptionType::kReal, "[0, 1]", "0.1", 0.1, kMinimization, "multilevel",
    "The share of the gradient's norm that a coarse level must see to be used."};
inline constexpr Option kNestedStart{
    "nested_start", OptionType::kInt, "[0, 1]", "1 for smoothing, 0 for factorizing", kNaN, kMinimization, "multilevel",
    "1: the first iteration tries the interpolated answer of the coarse problems."};
// clang-format on

}  // namespace rootward
