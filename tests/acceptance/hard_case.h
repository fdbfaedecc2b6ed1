// The fixture of the hard cases: small inputs on which other solvers fail. Each runs at default
// settings with every form of derivative, in a host with and without floating-point traps.
#pragma once
#include <gtest/gtest.h>

#include <cfenv>
#include <string>
#include <tuple>

#include "problems/solver.h"

namespace problems {

class HardCase : public testing::TestWithParam<std::tuple<Derivatives, bool>> {
 public:
  static std::string name(const testing::TestParamInfo<ParamType>& info) {
    const auto [derivatives, traps] = info.param;
    return testing::PrintToString(derivatives) + (traps ? "Trapping" : "");
  }

 protected:
  static problems::Setup setup(Goal goal = Goal::kRoots) {
    return {.goal = goal, .derivatives = std::get<Derivatives>(GetParam())};
  }

  // With traps on, as under gfortran's -ffpe-trap=invalid,zero,overflow, a leak ends in SIGFPE.
  static rw_status solve(Solver& solver) {
    const int traps = std::get<bool>(GetParam()) ? FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW : 0;
    std::fenv_t environment;
    std::feholdexcept(&environment);
    feenableexcept(traps);
    const rw_status status = solver.solve();
    const int traps_after = fegetexcept();
    std::fesetenv(&environment);
    EXPECT_EQ(traps_after, traps);
    return status;
  }

  // Expects success, and returns the answer.
  static Vector answer(const Problem& problem, Goal goal = Goal::kRoots) {
    Solver solver(problem, setup(goal));
    EXPECT_EQ(solve(solver), ROOTWARD_OK) << problem.name << ": " << solver.message();
    return solver.x();
  }

  static double misfit(const Problem& problem, const Vector& x) {
    return norm(problem.residual_at(x));
  }
};

// A few hundred roundings of the largest term in these problems.
inline constexpr double kRootMisfit = 1e-11;
inline constexpr std::array kBothGoals = {Goal::kRoots, Goal::kLeastSquares};

}  // namespace problems
