#pragma once

#include <optional>

#include "base/buffer.h"
#include "models/lipschitz_model.h"
#include "models/network/network.h"

namespace rootward {

// Above this order no Gram matrix is formed (it would take 3 GB), and solvers use Krylov steps.
inline constexpr Index kLargestGram = 20000;

enum class Goal { kAutomatic, kInterpolate, kRegress };

struct TrainingPlan {
  Goal goal = Goal::kAutomatic;
  double weight_decay = 0;
  bool standardizes = true;
};

// A network with its data. The residuals are the errors of its predictions, sample by sample, and
// then, under weight decay, decay_factor times each unknown.
struct Training final : LipschitzModel {
  Training(Network start, const Table& input_table, const Table& target_table,
           const TrainingPlan& plan);

  std::unique_ptr<ModelState> create_state() const override;
  const Family* family() const override;
  double lipschitz(ConstVector centre, double radius) const override;
  double least_singular_value() const override;

  Index equations() const { return samples * network.output_count(); }
  bool is_wide() const { return equations() < network.unknown_count(); }
  bool has_gram() const { return std::min(equations(), network.unknown_count()) <= kLargestGram; }
  ConstMatrix inputs() const { return {standard_inputs.data(), samples, network.input_count()}; }

  Network network;
  Index samples;
  Buffer standard_inputs;
  Buffer shifted_targets;  // Less the shift of the output units; in the residuals' order.
  double decay_factor = 0;
  std::vector<double> target_deviations;  // Of each output; its size, if it is constant.
  // For interpolation: two samples with the same inputs and different targets.
  std::optional<std::pair<Index, Index>> contradiction;
};

// Throws for data that do not fit the network or are not finite.
Problem make_training_problem(const Network& network, const Table& inputs, const Table& targets,
                              const TrainingPlan& plan);

// Throws unless the problem came from make_training_problem.
const Training& training_of(const Problem& problem);

// Makes `network` the problem's network at the unknowns x. Throws if their widths differ.
void adopt_solution(Network& network, const Problem& problem, ConstVector x);

// Solves with the defaults, and keeps the best point. Throws any ending but success.
void fit(Network& network, const Table& inputs, const Table& targets, double weight_decay);

}  // namespace rootward
