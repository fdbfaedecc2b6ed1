// Hard cases whose callbacks fail, lie, stop, or solve problems of their own.
#include <gmock/gmock.h>

#include <algorithm>
#include <limits>
#include <thread>

#include "hard_case.h"

namespace problems {
namespace {

using testing::HasSubstr;

constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();

// The circle and cubic, whose first residual is `value` from call `first` to call `last`.
Problem spoiled(double value, int first, int last = std::numeric_limits<int>::max()) {
  Problem problem = circle_and_cubic();
  problem.residual = [=, sound = problem.residual, calls = 0](const double* x, double* f) mutable {
    sound(x, f);
    ++calls;
    if (calls >= first && calls <= last) f[0] = value;
    return 0;
  };
  return problem;
}

Problem with_wrong_jacobian(const char* name, void (*spoil)(double* jacobian)) {
  Problem problem = circle_and_cubic();
  problem.name = name;
  problem.jacobian = [spoil, sound = problem.jacobian](const double* x, double* jacobian) {
    sound(x, jacobian);
    spoil(jacobian);
    return 0;
  };
  return problem;
}

Problem reciprocal() {
  return from_scalar("1/x - 0.4", 1, [](auto x) { return 1 / x - 0.4; });
}

TEST_P(HardCase, NotFiniteAtTheStart) {
  for (const Goal goal : kBothGoals) {
    for (const double value : {kNan, kInfinity, -kInfinity}) {
      Solver solver(spoiled(value, 1), setup(goal));
      EXPECT_EQ(solve(solver), ROOTWARD_EVALUATION_FAILED) << value;
    }
  }
}

TEST_P(HardCase, NanAtTheThirdPointOnly) {
  for (const Goal goal : kBothGoals) {
    EXPECT_LE(misfit(circle_and_cubic(), answer(spoiled(kNan, 3, 3), goal)), kRootMisfit);
  }
}

TEST_P(HardCase, NanFromTheThirdPointOnLeavesTheBestPoint) {
  for (const Goal goal : kBothGoals) {
    Problem problem = spoiled(kNan, 3);
    double best = kInfinity;
    problem.residual = [&best, residual = problem.residual](const double* x, double* f) {
      residual(x, f);
      best = std::fmin(best, norm({f, 2}));
      return 0;
    };
    Solver solver(problem, setup(goal));
    EXPECT_GT(solve(solver), ROOTWARD_CONTINUE) << solver.message();
    // A finite-difference probe may be better by a hair, and is no candidate.
    EXPECT_NEAR(misfit(circle_and_cubic(), solver.x()), best, 1e-6 * best);
  }
}

TEST_P(HardCase, WrongJacobianGivesARootOrTakesTheBlame) {
  const std::vector<Problem> cases = {
      with_wrong_jacobian("negated", [](double* j) { std::transform(j, j + 4, j, std::negate()); }),
      with_wrong_jacobian("transposed", [](double* j) { std::swap(j[1], j[2]); }),
      with_wrong_jacobian("zero", [](double* j) { std::fill_n(j, 4, 0.0); }),
      with_wrong_jacobian("NaN", [](double* j) { j[2] = kNan; })};
  for (const Goal goal : kBothGoals) {
    for (const Problem& problem : cases) {
      SCOPED_TRACE(problem.name + (goal == Goal::kRoots ? ", roots" : ", least squares"));
      Solver solver(problem, setup(goal));
      if (solve(solver) == ROOTWARD_OK) {
        EXPECT_LE(misfit(problem, solver.x()), kRootMisfit);
      } else {
        EXPECT_THAT(solver.message(), HasSubstr("Jacobian"));
      }
    }
  }
}

TEST_P(HardCase, UnwrittenEntryIsNamed) {
  const Problem problem = from_formula("gap", 9, Vector(9), [](auto* x, auto* f) {
    for (int i = 0; i < 9; ++i) {
      if (i != 7) f[i] = x[i] - 1;
    }
  });
  for (const Goal goal : kBothGoals) {
    Solver solver(problem, setup(goal));
    EXPECT_EQ(solve(solver), ROOTWARD_EVALUATION_FAILED);
    EXPECT_THAT(solver.message(), HasSubstr("7"));
  }
}

TEST_P(HardCase, StopIsObeyedAtOnce) {
  for (const Goal goal : kBothGoals) {
    for (const int last_call : {2, 3, 4}) {
      int calls = 0;
      const auto counted = [&](const Callback& callback) -> Callback {
        return [&calls, last_call, callback](const double* x, double* output) {
          callback(x, output);
          return ++calls == last_call ? 2 : 0;
        };
      };
      Problem problem = circle_and_cubic();
      problem.residual = counted(problem.residual);
      problem.jacobian = counted(problem.jacobian);
      Solver solver(problem, setup(goal));
      EXPECT_EQ(solve(solver), ROOTWARD_STOPPED);
      EXPECT_EQ(calls, last_call);
    }
  }
}

TEST_P(HardCase, SolveInsideACallback) {
  Problem outer = reciprocal();
  outer.residual = [residual = outer.residual](const double* x, double* f) {
    EXPECT_NEAR(answer(reciprocal())[0], 2.5, 1e-12);
    return residual(x, f);
  };
  EXPECT_NEAR(answer(outer)[0], 2.5, 1e-12);
}

TEST_P(HardCase, SolvesOnSeveralThreads) {
  std::array<std::jthread, 4> threads;
  for (std::jthread& thread : threads) {
    thread = std::jthread([] {
      for (int run = 0; run < 250; ++run) ASSERT_NEAR(answer(reciprocal())[0], 2.5, 1e-12);
    });
  }
}

}  // namespace
}  // namespace problems
