#include "models/network/training.h"

#include <numeric>

#include "models/casts.h"
#include "models/network/methods.h"
#include "models/network/training_state.h"
#include "solver/solver.h"

namespace rootward {
namespace {

std::int32_t residual(Index m, Index n, const double* x, double* f, void* user) {
  auto& state = state_of<TrainingState>(user);
  const Index equations = state.training.equations();
  state.errors(view(x, n), view(f, equations));
  if (m > equations) scale(state.training.decay_factor, view(x, n), view(f + equations, n));
  return 0;
}

std::int32_t apply(Index m, Index n, const double* x, const double* v, double* product,
                   void* user) {
  auto& state = state_of<TrainingState>(user);
  const Index equations = state.training.equations();
  state.apply(view(x, n), view(v, n), view(product, equations));
  if (m > equations) scale(state.training.decay_factor, view(v, n), view(product + equations, n));
  return 0;
}

std::int32_t apply_transposed(Index m, Index n, const double* x, const double* u, double* product,
                              void* user) {
  auto& state = state_of<TrainingState>(user);
  const Index equations = state.training.equations();
  state.apply_transposed(view(x, n), view(u, equations), view(product, n));
  if (m > equations) {
    add_scaled(state.training.decay_factor, view(u + equations, n), view(product, n));
  }
  return 0;
}

std::int32_t gram(Index m, Index n, const double* x, double* entries, void* user) {
  auto& state = state_of<TrainingState>(user);
  const Matrix matrix{entries, std::min(m, n), std::min(m, n)};
  state.gram(view(x, n), matrix);
  for (Index i = 0; i < matrix.rows; ++i) matrix(i, i) += square(state.training.decay_factor);
  return 0;
}

std::int32_t jacobian(Index m, Index n, const double* x, double* entries, void* user) {
  auto& state = state_of<TrainingState>(user);
  const Index equations = state.training.equations();
  const Matrix matrix{entries, m, n};
  state.jacobian(view(x, n), matrix);
  for (Index i = 0; equations + i < m; ++i) matrix(equations + i, i) = state.training.decay_factor;
  return 0;
}

std::optional<std::pair<Index, Index>> find_contradiction(const Table& inputs,
                                                          const Table& targets) {
  const auto compare = [](const Table& table, Index a, Index b) {
    Index j = 0;
    while (j + 1 < table.columns && table(a, j) == table(b, j)) ++j;
    return table(a, j) <=> table(b, j);
  };
  std::vector<Index> order(inputs.rows);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order,
                           [&](Index a, Index b) { return std::is_lt(compare(inputs, a, b)); });
  const auto found = std::ranges::adjacent_find(order, [&](Index a, Index b) {
    return std::is_eq(compare(inputs, a, b)) && std::is_neq(compare(targets, a, b));
  });
  if (found == order.end()) return std::nullopt;
  return std::pair(found[0], found[1]);
}

// The units that a fit gives the side of `layer`. A frozen layer cannot absorb a change.
Units fitted_units(const Layer& layer, const Table& table, const Units& present,
                   const TrainingPlan& plan) {
  if (layer.is_frozen) return present;
  return plan.standardizes ? Units(table, layer.has_bias) : Units(table.columns);
}

}  // namespace

Training::Training(Network start, const Table& input_table, const Table& target_table,
                   const TrainingPlan& plan)
    : network(std::move(start)),
      samples(input_table.rows),
      standard_inputs(samples * input_table.columns),
      shifted_targets(equations()) {
  const Layer& last = network.layers().back();
  Units outputs = fitted_units(last, target_table, network.output_units(), plan);
  const double output_size = outputs.mean_scale();
  // The errors of all outputs weigh alike, so their weights must decay alike.
  if (plan.weight_decay > 0 && !last.is_frozen) fill(outputs.scale, output_size);
  decay_factor = std::sqrt(plan.weight_decay) * (plan.standardizes ? output_size : 1);
  target_deviations = Units(target_table, true).scale;
  network.change_units(
      fitted_units(network.layers().front(), input_table, network.input_units(), plan), outputs);
  network.input_units().standardize(input_table, 0,
                                    {standard_inputs.data(), samples, input_table.columns});
  for (Index i = 0; i < samples; ++i) {
    for (Index j = 0; j < last.outputs; ++j) {
      shifted_targets[j + i * last.outputs] = target_table(i, j) - outputs.shift[j];
    }
  }
}

std::unique_ptr<ModelState> Training::create_state() const {
  return std::make_unique<TrainingState>(*this);
}

const Family* Training::family() const {
  static constexpr std::array kMethods{
      MethodEntry{"auto", kRoots, kTakesBounds, create_interpolation},
      MethodEntry{"auto", kLeastSquares, kTakesBounds, create_regression}};
  static constexpr std::array kOptions{&kObjectiveTolerance};
  static constexpr Family kFamily{kMethods, kOptions};
  return &kFamily;
}

Problem make_training_problem(const Network& network, const Table& inputs, const Table& targets,
                              const TrainingPlan& plan) {
  const Index n = network.unknown_count();
  if (n == 0) fail(Status::kInvalidArgument, "every layer is frozen, so there is nothing to fit");
  if (inputs.rows < 1) fail(Status::kInvalidArgument, "there are no samples");
  network.require_widths(inputs, targets);
  if (!(plan.weight_decay >= 0 && plan.weight_decay < kInfinity)) {
    fail(Status::kInvalidArgument, "weight_decay = %g; it must be finite and at least 0",
         plan.weight_decay);
  }
  const bool decays = plan.weight_decay > 0;
  if (decays && plan.goal == Goal::kInterpolate) {
    fail(Status::kInvalidArgument, "interpolation takes no weight decay; regress instead");
  }
  const Index equations = inputs.rows * targets.columns;
  const bool interpolates =
      plan.goal == Goal::kAutomatic ? !decays && n >= equations : plan.goal == Goal::kInterpolate;
  Problem problem =
      make_problem(interpolates ? kRoots : kLeastSquares, equations + (decays ? n : 0), n);
  inputs.require_finite("inputs");
  targets.require_finite("targets");
  const auto training = std::make_shared<Training>(network, inputs, targets, plan);
  if (interpolates) training->contradiction = find_contradiction(inputs, targets);
  problem.model = training;
  problem.residual = residual;
  constexpr Index kLargestDenseJacobian = 1 << 22;
  if (!training->is_wide() && problem.m * n <= kLargestDenseJacobian) {
    problem.jacobian = jacobian;
    return problem;
  }
  problem.form = JacobianForm::kOperator;
  problem.apply = apply;
  problem.apply_transposed = apply_transposed;
  // The rows of weight decay make a wide problem tall, and its Gram matrix n by n.
  if (training->has_gram() && !(decays && training->is_wide())) problem.gram = gram;
  return problem;
}

const Training& training_of(const Problem& problem) {
  return model_of<Training>(problem, "the fit of a network");
}

void adopt_solution(Network& network, const Problem& problem, ConstVector x) {
  Network solved = training_of(problem).network;
  const auto shape = [](const Layer& layer) { return std::pair(layer.outputs, layer.size()); };
  if (!std::ranges::equal(network.layers(), solved.layers(), {}, shape, shape)) {
    fail(Status::kInvalidArgument, "the problem was made from a network of other widths or biases");
  }
  solved.set_unknowns(x);
  network = std::move(solved);
}

void fit(Network& network, const Table& inputs, const Table& targets, double weight_decay) {
  const auto problem = std::make_shared<const Problem>(
      make_training_problem(network, inputs, targets, {.weight_decay = weight_decay}));
  Buffer start(problem->n);
  training_of(*problem).network.get_unknowns(start);
  Solver solver(problem, nullptr);
  Status status = solver.start(start);
  if (status == Status::kOk) {
    status = solver.solve();
    if (status >= Status::kOk) adopt_solution(network, *problem, solver.point().x);
  }
  if (status != Status::kOk) fail(status, "%s", solver.message());
}

}  // namespace rootward
