#pragma once

#include "iteration/method.h"
#include "models/collocation/description.h"
#include "models/collocation/points.h"
#include "models/collocation/shallow_network.h"

namespace rootward::collocation {

// The weighted rows at the training points, as a least-squares problem in a network's parameters.
struct PdeModel final : Model {
  PdeModel(const Description& described, Index width);

  std::unique_ptr<ModelState> create_state() const override;
  const Family* family() const override;

  ShallowNetwork make_network(Index width) const {
    return {description.activation, description.dimension(), width};
  }
  void evaluate(ConstVector x, const Table& z, const UserJets& out) const;

  Description description;
  Index neurons;
  PointSet training, validation;
};

// `neurons` may be a ROOTWARD_NEURONS_* constant.
Problem make_pde_problem(const Description& description, Index neurons);
// Throws if the problem is of another sort.
const PdeModel& pde_model(const Problem& problem);

// clang-format off
inline constexpr Option kValidationTolerance{
    "validation_tolerance", OptionType::kReal, "(0, 1)", "1e-3; in 1D 1e-6, or 1e-4 when training", kNaN, kLeastSquares, "",
    "Succeed, and stop, when the relative residual on points that are not fitted is at most this."};
inline constexpr Option kBoundaryWeight{
    "boundary_weight", OptionType::kReal, "(0, 1e12]", "100, or 10 when training", kNaN, kLeastSquares, "",
    "The weight of the boundary's root-mean-square residual, beside the equation's."};
inline constexpr Option kLayoutSeed{
    "seed", OptionType::kInt, "[0, inf)", "0", 0, kLeastSquares, "",
    "Chooses the hidden layer in two and three dimensions."};
// clang-format on

}  // namespace rootward::collocation
