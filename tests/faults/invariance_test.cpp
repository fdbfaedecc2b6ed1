// The answer does not depend on the units or the order of the unknowns and equations.
#include <algorithm>

#include "trials.h"

namespace problems {
namespace {

// The same problem with its unknowns and equations in reverse order.
Problem reversed(const Problem& problem) {
  const auto turn = [n = problem.n](const Callback& callback, int64_t size) -> Callback {
    return [=](const double* x, double* output) {
      const int32_t code =
          callback(Vector(std::reverse_iterator(x + n), std::reverse_iterator(x)).data(), output);
      std::reverse(output, output + size);
      return code;
    };
  };
  return {problem.name,
          problem.m,
          problem.n,
          {problem.x0.rbegin(), problem.x0.rend()},
          turn(problem.residual, problem.m),
          turn(problem.jacobian, problem.m * problem.n)};
}

bool has_unique_answer(const Trial& trial) {
  return trial.recipe.takes_bounds() && trial.problem.m >= trial.problem.n;
}

TEST(Invariance, Order) {
  for_each_trial(4, [](Trial& trial) {
    if (!has_unique_answer(trial)) return;
    const std::unique_ptr<Rig> rig = trial.rig();
    const bool succeeds = rig->solve() == ROOTWARD_OK;
    trial.problem = reversed(trial.problem);
    std::swap(trial.recipe.lower, trial.recipe.upper);
    std::ranges::reverse(trial.lower);
    std::ranges::reverse(trial.upper);
    const std::unique_ptr<Rig> other = trial.rig();
    ASSERT_EQ(other->solve() == ROOTWARD_OK, succeeds)
        << rig->message() << "; then " << other->message();
    Vector x = other->x();
    std::ranges::reverse(x);
    if (succeeds) {
      EXPECT_LE(distance(x, rig->x()), 1e-5);
    }
  });
}

TEST(Invariance, Units) {
  for_each_trial(6, [](Trial& trial) {
    const Recipe& recipe = trial.recipe;
    if (!recipe.takes_bounds() || recipe.options.contains("residual_tolerance")) return;
    const bool minimizes = recipe.kind == Kind::kMinimization;
    Units units = Units::random(std::max<int64_t>(trial.problem.m, 1), trial.problem.n,
                                pick(trial.random, 1 << 30));
    // The units of single residuals are part of a fit.
    if (recipe.kind != Kind::kRoots) std::ranges::fill(units.residuals, double{units.residuals[0]});
    // Products show no entries to scale by: single units may then cost the answer, but not falsify
    // it.
    const bool sees_entries =
        minimizes ? recipe.form == Form::kDense
                  : recipe.form <= Form::kDifferencedBand && recipe.options.size() == 1;
    const bool is_uniform = pick(trial.random, 2) == 0;
    if (is_uniform) {
      std::ranges::fill(units.residuals, double{units.residuals[0]});
      std::ranges::fill(units.unknowns, double{units.unknowns[0]});
    }
    Trial scaled = trial;
    if (minimizes) {
      scaled.objective = trial.objective.in_units(units.unknowns, units.residuals[0]);
    } else {
      scaled.problem = units.apply(trial.problem);
    }
    for (size_t j = 0; j < trial.lower.size(); ++j) {
      scaled.lower[j] *= units.unknowns[j];
      scaled.upper[j] *= units.unknowns[j];
    }
    const std::unique_ptr<Rig> rig = scaled.rig();
    if (rig->solve() == ROOTWARD_OK) {
      EXPECT_LE(trial.error(units.original_unknowns(rig->x())),
                recipe.kind == Kind::kRoots ? 1e-10 : 1e-4)
          << rig->message();
    } else {
      EXPECT_FALSE(trial.has_answer && (is_uniform || sees_entries))
          << (is_uniform ? "uniform: " : "") << rig->message();
    }
  });
}

}  // namespace
}  // namespace problems
