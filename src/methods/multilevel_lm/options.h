#pragma once

#include "iteration/options.h"

namespace rootward::multilevel_lm {

enum class CoarseKind { kGalerkin, kSubnetwork, kNone };
enum class Interpolation { kScaled, kDirect, kInjection };
enum class StateRestriction { kInjection, kAverage, kTranspose };

// clang-format off
inline constexpr Option kCoarseModel{
    "coarse_model", OptionType::kString, "galerkin subnetwork none", "galerkin", 0, kLeastSquares, "multilevel",
    "The linear model on the coarse space; F with the dropped variables at zero; or one level only."};
inline constexpr Option kCouplingThreshold{
    "coupling_threshold", OptionType::kReal, "(0, 1]", "0.9", 0.9, kLeastSquares, "multilevel",
    "The share of a group's strongest coupling from which another counts as strong."};
inline constexpr Option kInterpolation{
    "interpolation", OptionType::kString, "scaled direct injection", "scaled for galerkin, injection for subnetwork", kNaN, kLeastSquares, "multilevel",
    "P: direct interpolation with columns of unit length; the same unscaled; or the kept groups alone."};
inline constexpr Option kStateRestriction{
    "state_restriction", OptionType::kString, "injection average transpose", "injection", 0, kLeastSquares, "multilevel",
    "Where a subnetwork starts: at the kept variables, at their mean by the columns of |P|, or at P'x."};
inline constexpr Option kResidualCorrection{
    "residual_correction", OptionType::kInt, "[0, 1]", "1", 1, kLeastSquares, "multilevel",
    "1: shift a subnetwork's residual so that it starts at the fine one."};
inline constexpr Option kSharedDamping{
    "shared_damping", OptionType::kInt, "[0, 1]", "0", 0, kLeastSquares, "multilevel",
    "1: both levels use and update one damping."};
// clang-format on

}  // namespace rootward::multilevel_lm
