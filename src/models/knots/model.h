#pragma once

#include "iteration/method.h"
#include "models/knots/description.h"

namespace rootward::knots {

struct KnotModel final : Model {
  std::unique_ptr<ModelState> create_state() const override;
  const Family* family() const override;

  // Whether the solver's x holds every interior knot, rather than the middle one.
  bool shows_all_knots() const { return !is_adaptive() && count > 0; }
  bool is_adaptive() const { return tolerance > 0; }
  // The solver's x for these knots, which are in a Functional's units and include both ends.
  void show(const Points& knots, Vector x) const;

  Description description;
  Index count = 0;  // Of interior knots; under a tolerance, the first to try.
  double tolerance = 0;
};

// Tells the problem's objective that one of the model's own methods is at work.
struct KnotState final : ModelState {
  bool is_claimed = false;
};

Problem make_knot_problem(const Description& description, Index count);
Problem make_adaptive_knot_problem(const Description& description, double tolerance);
// Throws if the problem is of another sort.
const KnotModel& knot_model(const Problem& problem);

// y = the spline at x, continued straight past its ends. Throws unless the knots increase.
void evaluate_spline(ConstVector knots, ConstVector values, ConstVector x, Vector y);

enum class Fixing { kSign, kSufficient, kSlides, kNone };

// clang-format off
inline constexpr Option kMaxKnotsOption{
    "max_knots", OptionType::kInt, "[0, 10000000]", "1000000", 1e6, kMinimization, "auto",
    "The most interior knots that a tolerance may take."};
inline constexpr Option kSamples{
    "samples", OptionType::kInt, "[16, 10000000]", "2048, or one a knot up to 65536", kNaN, kMinimization, "",
    "Points at which a function is first sampled. A feature that they all miss stays unseen."};
inline constexpr Option kFixing{
    "fixing", OptionType::kString, "sign sufficient slides none", "sign", 0, kMinimization, "block-newton",
    "The test that a knot must pass to be moved."};
inline constexpr Option kPenalty{
    "penalty", OptionType::kReal, "[0, 1e12]", "1e4", 1e4, kMinimization, "block-newton",
    "Imposes a Dirichlet value at the right end, relative to the stiffness. 0 imposes it exactly."};
inline constexpr Option kRedistributionSeed{
    "seed", OptionType::kInt, "[0, inf)", "0", 0, kMinimization, "block-newton",
    "Chooses the elements that receive redistributed knots."};
// clang-format on

}  // namespace rootward::knots
