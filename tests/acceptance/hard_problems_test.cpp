// Hard cases whose callbacks are sound: the difficulty is in the equations or the start.
#include <algorithm>
#include <filesystem>

#include "hard_case.h"
#include "problems/nist.h"

namespace problems {

INSTANTIATE_TEST_SUITE_P(Defaults, HardCase,
                         testing::Combine(testing::ValuesIn(kAllDerivatives), testing::Bool()),
                         HardCase::name);

namespace {

// Reports a point outside the domain by its return code, leaving a value that looks like a root.
Problem flagging_its_domain(Problem problem) {
  problem.residual = [residual = problem.residual](const double* x, double* f) {
    f[0] = 0;
    return x[0] <= 0 ? 1 : residual(x, f);
  };
  return problem;
}

Problem lifted_parabola(double x0) {
  return from_scalar("x^2 + 1", x0, [](auto x) { return x * x + 1; });
}

Problem lifted_sine(double x0) {
  return from_scalar("sin x + 2", x0, [](auto x) { return sin(x) + 2; });
}

Problem constant(double x0) {
  return from_scalar("1", x0, [](auto /*x*/) { return 1.0; });
}

std::vector<Problem> rootless_problems() {
  return {lifted_parabola(1), lifted_parabola(0), lifted_parabola(-30), lifted_sine(0),
          lifted_sine(1),     lifted_sine(100),   constant(0),          constant(3)};
}

TEST_P(HardCase, ZeroJacobianAtTheStart) {
  const Problem parabola = from_scalar("x^2 - 2x", 1, [](auto x) { return x * x - 2 * x; });
  EXPECT_LE(misfit(parabola, answer(parabola)), kRootMisfit);
  const Problem squares = from_formula("x_i^2 - 1", 5, Vector(5), [](auto* x, auto* f) {
    for (int i = 0; i < 5; ++i) f[i] = x[i] * x[i] - 1;
  });
  EXPECT_LE(misfit(squares, answer(squares)), kRootMisfit);
}

TEST_P(HardCase, FlatStartAndRootAtZero) {
  const auto decay = [](auto x) { return 100 * exp(-0.03 * x) - 100; };
  EXPECT_NEAR(answer(from_scalar("decay", 150, decay))[0], 0, 1e-11);
}

TEST_P(HardCase, DistantStart) {
  const auto cubic = [](auto x) { return cube(x) + x - 5; };
  EXPECT_NEAR(answer(from_scalar("cubic", 1e5, cubic))[0], 1.5159802277, 1e-10);
}

TEST_P(HardCase, StartAtASingularRootTakesNoStep) {
  Solver solver(from_scalar("x^3", 0, [](auto x) { return cube(x); }), setup());
  EXPECT_EQ(solve(solver), ROOTWARD_OK) << solver.message();
  EXPECT_EQ(solver.x()[0], 0);
  EXPECT_EQ(solver.get_int("iterations"), 0);
}

TEST_P(HardCase, SingularRoot) {
  EXPECT_NEAR(answer(from_scalar("x^2", 1, [](auto x) { return x * x; }))[0], 0, 1e-7);
}

TEST_P(HardCase, NewtonStepLeavesTheDomain) {
  const Problem logarithm = from_scalar("log x", 10, [](auto x) { return log(x); });
  const Problem root = from_scalar("sqrt x - 0.1", 9, [](auto x) { return sqrt(x) - 0.1; });
  EXPECT_NEAR(answer(logarithm)[0], 1, 1e-12);
  EXPECT_NEAR(answer(root)[0], 0.01, 1e-14);
  EXPECT_NEAR(answer(flagging_its_domain(logarithm))[0], 1, 1e-12);
  EXPECT_NEAR(answer(flagging_its_domain(root))[0], 0.01, 1e-14);
}

TEST_P(HardCase, StartGivesNoScale) {
  for (const double root : {1e3, 1e9}) {
    const auto line = [root](auto x) { return x - root; };
    EXPECT_NEAR(answer(from_scalar("line", 0, line))[0], root, 1e-12 * root);
  }
  for (const double x0 : {0.0, 1e-12}) {
    const auto growth = [](auto x) { return exp(x) - 2; };
    EXPECT_NEAR(answer(from_scalar("exp x - 2", x0, growth))[0], log(2.0), 1e-12) << x0;
  }
}

TEST_P(HardCase, UnitsDoNotChangeTheAccuracy) {
  const Problem base = circle_and_cubic();
  for (const double s : {1.0, 1e12, 1e-12}) {
    for (const Units& units : std::vector<Units>{{{s, s}, {1, 1}},
                                                 {{1, 1}, {s, s}},
                                                 {{s, 1}, {1, 1}},
                                                 {{1, s}, {1, 1}},
                                                 {{1, 1}, {s, 1}},
                                                 {{1, 1}, {1, s}}}) {
      SCOPED_TRACE(testing::PrintToString(std::pair(units.unknowns, units.residuals)));
      EXPECT_LE(misfit(base, units.original_unknowns(answer(units.apply(base)))), kRootMisfit);
    }
  }
}

TEST_P(HardCase, NoRootIsNeverASuccess) {
  for (const Problem& problem : rootless_problems()) {
    Solver solver(problem, setup());
    EXPECT_GT(solve(solver), ROOTWARD_CONTINUE) << problem.name << " from " << problem.x0[0];
  }
}

TEST_P(HardCase, NoRootStillHasALeastSquaresMinimum) {
  for (const Problem& problem : rootless_problems()) {
    SCOPED_TRACE(problem.name + " from " + std::to_string(problem.x0[0]));
    EXPECT_NEAR(misfit(problem, answer(problem, Goal::kLeastSquares)), 1, 1e-10);
  }
}

TEST_P(HardCase, ExtremeMagnitudesStayFinite) {
  const Problem base = circle_and_cubic();
  const Problem faint = from_formula("faint column", 2, {2, 3}, [](auto* x, auto* f) {
    f[0] = square(x[0]) - 2 + 1e-200 * x[1];
    f[1] = cube(x[0]) - 2 * x[0] - 1e-200 * x[1];
  });
  const std::vector<std::pair<Problem, Units>> cases = {
      {faint, {{1, 1}, {1, 1}}}, {base, {{1, 1e200}, {1, 1}}}, {base, {{1, 1}, {1e160, 1e160}}}};
  for (const Goal goal : kBothGoals) {
    for (const auto& [original, units] : cases) {
      SCOPED_TRACE(original.name + testing::PrintToString(units.unknowns));
      const Problem scaled = units.apply(original);
      Problem watched = scaled;
      watched.residual = [&scaled](const double* x, double* f) {
        EXPECT_TRUE(std::isfinite(x[0]) && std::isfinite(x[1]));
        return scaled.residual(x, f);
      };
      Solver solver(watched, setup(goal));
      const rw_status status = solve(solver);
      ASSERT_GE(status, 0) << solver.message();
      const double expected = misfit(scaled, solver.x());
      ASSERT_TRUE(std::isfinite(expected));
      EXPECT_NEAR(solver.get_real("residual_norm"), expected, 1e-14 * expected);
      if (status == ROOTWARD_OK) {
        EXPECT_LE(misfit(original, units.original_unknowns(solver.x())), kRootMisfit);
      }
    }
  }
}

TEST_P(HardCase, BoxBodLeavesItsPlateau) {
  if (!std::filesystem::is_directory(ROOTWARD_NIST_DIR)) GTEST_SKIP() << "no " ROOTWARD_NIST_DIR;
  const NistSet set = read_nist(ROOTWARD_NIST_DIR, "BoxBOD");
  EXPECT_GE(correct_digits(answer(set.problem, Goal::kLeastSquares), set.certified_values), 6);
}

}  // namespace
}  // namespace problems
