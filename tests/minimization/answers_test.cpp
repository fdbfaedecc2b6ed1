// Problems that have a minimum, which must be found and reported as a success.
#include "every_way.h"

namespace problems {
namespace {

using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

// `tolerance` is for a given gradient; differences get its square root.
void expect_answer(const Objective& problem, const Vector& answer, double tolerance = 1e-10) {
  SCOPED_TRACE(problem.name);
  for_each_way([&](const Way& way) {
    const auto solver = way.set_up(problem);
    EXPECT_EQ(solver->solve(), ROOTWARD_OK) << solver->message();
    const Vector x = solver->x();
    for (size_t j = 0; j < x.size(); ++j) {
      EXPECT_NEAR(x[j], answer[j],
                  (way.given == Given::kValues ? sqrt(tolerance) : tolerance) *
                      (answer[j] != 0 ? std::abs(answer[j]) : 1));
    }
  });
}

AssertionResult reaches_a_known_minimum(const Objective& problem, const Way& way,
                                        const Vector& units, double factor, double offset) {
  const auto solver = way.set_up(problem.in_units(units, factor, offset));
  if (solver->solve() != ROOTWARD_OK) return AssertionFailure() << solver->message();
  Vector x = solver->x();
  for (size_t j = 0; j < x.size(); ++j) x[j] /= units[j];
  double value = 0;
  problem.value(x.data(), &value);
  for (const double minimum : problem.minima) {
    if (std::abs(value - minimum) <= 1e-5 * minimum + 1e-14) return AssertionSuccess();
  }
  if (problem.name == "trigonometric") {
    // It has more local minima than are listed, so Newton's method must confirm this one.
    Objective again = problem;
    again.x0 = x;
    Minimization newton(again, Given::kHessian);
    if (newton.solve() == ROOTWARD_OK && newton.real("objective") > value * (1 - 1e-8))
      return AssertionSuccess();
  }
  return AssertionFailure() << "ended at " << value;
}

// Differences cannot resolve a Hessian whose condition number is 1e14.
bool is_beyond_differences(const Objective& problem, const Way& way) {
  return way.given == Given::kValues && problem.name == "watson_12";
}

TEST(Minimum, OfEveryMghProblem) {
  for (const Objective& problem : mgh_objectives()) {
    for_each_way([&](const Way& way) {
      if (is_beyond_differences(problem, way)) return;
      if (way.order == 3 && way.given == Given::kValues && problem.n() > 4) return;  // Slow.
      EXPECT_TRUE(reaches_a_known_minimum(problem, way, Vector(problem.n(), 1), 1, 0))
          << problem.name;
    });
  }
}

TEST(Minimum, DoesNotDependOnUnitsOrOnAnAddedConstant) {
  Random random(1);
  for (const Objective& problem : mgh_objectives()) {
    Vector units(problem.n());
    for (double& unit : units) unit = pow(10, random.uniform(-8, 8));
    const double factor = pow(10, random.uniform(-30, 30));
    for_each_way(
        [&](const Way& way) {
          if (is_beyond_differences(problem, way)) return;
          const double offset = way.given == Given::kValues ? 0 : 1e6 * factor;
          EXPECT_TRUE(reaches_a_known_minimum(problem, way, units, factor, offset)) << problem.name;
        },
        false);
  }
}

TEST(Minimum, FromValuesAloneIsAsLowAsAnAddedConstantLetsThemShow) {
  constexpr double kConstant = 1e6;
  for (Objective problem : mgh_objectives()) {
    Minimization solver(problem.in_units(Vector(problem.n(), 1), 1, kConstant), Given::kValues);
    ASSERT_EQ(solver.solve(), ROOTWARD_OK) << problem.name << ": " << solver.message();
    problem.x0 = solver.x();
    double value = 0;
    problem.value(problem.x0.data(), &value);
    Minimization newton(problem, Given::kHessian);
    ASSERT_EQ(newton.solve(), ROOTWARD_OK) << problem.name;
    EXPECT_LE(value - newton.real("objective"), 1e-13 * kConstant) << problem.name;
  }
}

TEST(Minimum, HasFullAccuracy) {
  expect_answer(rosenbrock(), {1, 1});
  expect_answer(rosenbrock({1, 1}), {1, 1}, 0);
  expect_answer(rosenbrock({1 + 1e-9, 1}), {1, 1});
  expect_answer(rosenbrock({0, 0}), {1, 1});
  expect_answer(rosenbrock({1e-30, 1e-12}), {1, 1});
  expect_answer(rosenbrock().in_units({1e-12, 1e12}, 1e-60), {1e-12, 1e12});
  expect_answer(objective("far", {0}, [](auto* x) { return square(x[0] - 1e9); }), {1e9});
  expect_answer(objective("near", {1}, [](auto* x) { return square(x[0] - 1e-9); }), {1e-9});
  expect_answer(objective("stiff", {0, 0},
                          [](auto* x) { return 1e20 * square(x[0] - 1) + square(x[1] - 2); }),
                {1, 2});
  expect_answer(
      objective("distant start", {1e9}, [](auto* x) { return sqrt(1 + square(x[0] - 1)); }), {1});
  expect_answer(objective("steep start", {100}, [](auto* x) { return exp(x[0]) - 2 * x[0]; }),
                {log(2.0)});
  expect_answer(
      objective("domain", {10, 1e-3}, [](auto* x) { return x[0] * log(x[0]) + x[1] - log(x[1]); }),
      {exp(-1.0), 1});
  expect_answer(
      objective("cancels", {3, 1},
                [](auto* x) { return (1e6 + square(x[0] - 1) + square(square(x[1]) - 2)) - 1e6; }),
      {1, sqrt(2.0)}, 1e-9);
}

TEST(Minimum, IsFoundFromTheGradientWhenAConstantHidesEveryValue) {
  for_each_way([](const Way& way) {
    if (way.given == Given::kValues) return;
    const auto solver = way.set_up(rosenbrock().in_units({1, 1}, 1, 1e20));
    EXPECT_EQ(solver->solve(), ROOTWARD_OK) << solver->message();
    EXPECT_NEAR(solver->x()[0], 1, 1e-10);
  });
}

TEST(Minimum, AtZeroOrSingular) {
  expect_answer(
      objective("bowl", {1, -2, 3},
                [](auto* x) { return square(x[0]) + 10 * square(x[1] + x[0]) + square(x[2]); }),
      {0, 0, 0});
  expect_answer(objective("cosh", {2}, [](auto* x) { return exp(x[0]) + exp(-x[0]) - 2; }), {0});
  expect_answer(objective("mean zero", {5},
                          [](auto* x) {
                            return square(x[0] - 0.1) + square(x[0] - 0.2) + square(x[0] + 0.3);
                          }),
                {0});
  expect_answer(objective("quartic", {1}, [](auto* x) { return square(square(x[0])); }), {0});
  expect_answer(objective("shifted quartic", {3, 0},
                          [](auto* x) { return square(square(x[0] - 1)) + square(x[1] - 1); }),
                {1, 1}, 1e-6);
  expect_answer(objective("unused", {3, 7}, [](auto* x) { return square(x[0] - 1); }), {1, 7});
  expect_answer(objective("constant", {3}, [](auto* x) { return 0 * x[0] + 1; }), {3});
}

TEST(Minimum, MayBeALineOrAFlatBottom) {
  const auto hinge = [](auto t) { return t < 0 ? 0 * t : square(t); };
  for (const Objective& problem :
       {objective("line", {3, 0.5}, [](auto* x) { return square(x[0] + 3 * x[1] - 1); }),
        objective("circle", {3, 0.5},
                  [](auto* x) { return square(square(x[0]) + square(x[1]) - 1); }),
        objective("hinges", {3, 4},
                  [=](auto* x) { return hinge(x[0] + x[1] - 1) + hinge(x[1] - 2 * x[0]); })}) {
    for_each_way([&](const Way& way) {
      const auto solver = way.set_up(problem);
      EXPECT_EQ(solver->solve(), ROOTWARD_OK) << problem.name << ": " << solver->message();
      EXPECT_LT(solver->real("objective"), 1e-18) << problem.name;
    });
  }
}

TEST(Minimum, IsNotASaddleOrAPlateau) {
  const auto well = [](auto* x) { return 100 * square(x[0]) + square(square(x[1]) - 1); };
  const auto product = [](auto* x) { return square(x[0] * x[1] - 1); };
  const auto inflection = [](auto* x) { return square(x[1]) + cube(x[0]) * (3 * x[0] + 4) + 1; };
  const auto dip = [](auto* x) { return 1 - exp(-square(x[0] - 3)); };
  for (const Objective& problem :
       {objective("at the saddle", {0, 0}, well), objective("on its ridge", {1, 0}, well),
        objective("product", {0, 0}, product), objective("opposite", {1, -1}, product),
        objective("inflection", {1, 1}, inflection), objective("plateau", {50}, dip)}) {
    for_each_way([&](const Way& way) {
      const auto solver = way.set_up(problem);
      EXPECT_EQ(solver->solve(), ROOTWARD_OK) << problem.name << ": " << solver->message();
      EXPECT_LT(solver->real("objective"), 1e-12) << problem.name;
    });
  }
}

// One eigenvalue of 600 is negative, and it is 3e-6 of the largest.
TEST(Minimum, IsNotAShallowSaddleEvenUnderATolerance) {
  for (const char* method : {"auto", "arc"}) {
    Minimization solver(chain(Vector(600), Vector(600), -4e-5, 1), Given::kProducts, method);
    require(rw_solver_set_real(solver.handle(), "gradient_tolerance", 1e-13));
    EXPECT_EQ(solver.solve(), ROOTWARD_OK) << solver.message();
    EXPECT_LT(solver.real("objective"), -1e-8);
    EXPECT_LE(solver.real("gradient_norm"), 1e-13);
  }
}

TEST(Minimum, OfLargeProblems) {
  constexpr int kSize = 400;
  Vector point_load(kSize);
  point_load[0] = 1;
  Random random(2);
  Vector units(kSize);
  for (double& unit : units) unit = pow(10, random.uniform(-4, 4));
  const Vector ones(kSize, 1);
  for (const auto& [problem, unit] : std::vector<std::pair<Objective, Vector>>{
           {chain(Vector(kSize), Vector(kSize, 1e-3), 0, 1), ones},
           {chain(Vector(kSize), point_load, 0.5, 1), ones},  // Its answer decays to 1e-120.
           {chain(ones, Vector(kSize), 0.01, 1), ones},
           {chain(ones, random.normals(kSize), 0.1, 1), units}}) {
    for_each_way([&, &original = problem, &scale = unit](const Way& way) {
      if (way.given == Given::kValues || way.given == Given::kHessian || way.order == 3) return;
      const auto solver = way.set_up(original.in_units(scale, 1));
      EXPECT_EQ(solver->solve(), ROOTWARD_OK) << solver->message();
      Vector x = solver->x();
      for (int j = 0; j < kSize; ++j) x[j] /= scale[j];
      Vector gradient(kSize);
      original.gradient(x.data(), gradient.data());
      EXPECT_LT(max_norm(gradient), 1e-10);
    });
  }
}

TEST(Minimum, KeepsAFactorWhileStepsConvergeQuickly) {
  Minimization solver(chain(Vector(60), Vector(60, 0.1), 0.1, 0.1), Given::kHessian);
  ASSERT_EQ(solver.solve(), ROOTWARD_OK);
  EXPECT_LT(solver.real("gradient_norm"), 1e-12);
  EXPECT_LT(2 * solver.count("hessian_evaluations"), solver.count("iterations"));
}

TEST(Arc, OfOrderOneSolvesNoSystem) {
  const auto solver = Way{"arc", 1, Given::kHessian}.set_up(rosenbrock());
  require(rw_solver_set_real(solver->handle(), "gradient_tolerance", 1e-8));
  EXPECT_EQ(solver->solve(), ROOTWARD_OK) << solver->message();
  EXPECT_NEAR(solver->x()[0], 1, 1e-7);
  EXPECT_LE(solver->count("factorizations"), 1);  // Against a saddle.
}

// With g = (1, 0), H = diag(1, -2) and weight 1, the shift is 2 and s = (-1/3, +-sqrt(35)/3).
TEST(Arc, TakesTheGlobalStepInTheHardCase) {
  Minimization solver(
      objective("hard", {0, 0}, [](auto* x) { return x[0] + square(x[0]) / 2 - square(x[1]); }),
      Given::kHessian, "arc");
  require(rw_solver_set_real(solver.handle(), "regularization", 1));
  require(solver.start());
  ASSERT_EQ(rw_solver_step(solver.handle()), ROOTWARD_CONTINUE);
  EXPECT_NEAR(solver.x()[0], -1.0 / 3, 1e-9);
  EXPECT_NEAR(std::abs(solver.x()[1]), sqrt(35.0) / 3, 1e-9);
}

// A cubic is its own model, so one step lands on its minimum.
TEST(Arc, OfOrderThreeUsesTheThirdDerivative) {
  for (const bool is_given : {true, false}) {
    Objective cubic = objective("cubic", {3}, [](auto* x) { return cube(x[0]) - 3 * x[0]; });
    int calls = 0;
    if (is_given) {
      cubic.third_derivative = [&](const double*, const double* v, double* product) {
        *product = 6 * square(*v);
        return ++calls < 0;
      };
    }
    const auto solver = Way{"arc", 3, Given::kHessian}.set_up(cubic);
    require(rw_solver_set_real(solver->handle(), "regularization", 1e-12));
    require(solver->start());
    rw_solver_step(solver->handle());
    EXPECT_NEAR(solver->x()[0], 1, 1e-8);
    EXPECT_EQ(calls > 0, is_given);
  }
}

// Random boxes around convex and nonconvex problems, judged by the conditions for a minimum.
TEST(Bounds, AreMetExactlyAndNeverCrossed) {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    const int n = trial % 10 == 0 ? 40 : 2 + trial % 7;
    Vector lower(n);
    Vector upper(n);
    for (int j = 0; j < n; ++j) {
      lower[j] = random.uniform() < 0.2 ? 0 : random.uniform(-2, 1.2);
      upper[j] = random.uniform() < 0.1 ? lower[j] : lower[j] + random.uniform(0, 3);
      if (random.uniform() < 0.2) upper[j] = INFINITY;
    }
    const Objective original = trial % 2 == 1 ? rosenbrock(random.normals(n, 2))
                                              : chain(random.normals(n), random.normals(n), 0, 0.1);
    const auto is_inside = [&](const double* x) {
      for (int j = 0; j < n; ++j) {
        if (x[j] < lower[j] || x[j] > upper[j]) return false;
      }
      return true;
    };
    Objective problem = original;
    problem.value = [&](const double* x, double* f) {
      return is_inside(x) ? original.value(x, f) : -1;
    };
    problem.gradient = [&](const double* x, double* g) {
      return is_inside(x) ? original.gradient(x, g) : -1;
    };
    for_each_way(
        [&](const Way& way) {
          const auto solver = way.set_up(problem);
          require(rw_solver_set_bounds(solver->handle(), n, lower.data(), upper.data()));
          ASSERT_EQ(solver->solve(), ROOTWARD_OK) << trial << ": " << solver->message();
          const Vector x = solver->x();
          Vector gradient(n);
          original.gradient(x.data(), gradient.data());
          for (int j = 0; j < n; ++j) {
            if (x[j] == (gradient[j] > 0 ? lower[j] : upper[j])) continue;
            EXPECT_NEAR(gradient[j], 0, way.given == Given::kValues ? 1e-4 : 1e-8) << trial;
          }
          EXPECT_LT(solver->real("gradient_norm"), 1e-4);
        },
        false);
  }
}

TEST(Bounds, EndALinearObjectiveAtACorner) {
  for_each_way(
      [](const Way& way) {
        const auto solver =
            way.set_up(objective("linear", {0, 0}, [](auto* x) { return x[0] - 1e-6 * x[1]; }));
        const Vector lower{-0.1, -5};
        const Vector upper{1, 1e3};
        require(rw_solver_set_bounds(solver->handle(), 2, lower.data(), upper.data()));
        EXPECT_EQ(solver->solve(), ROOTWARD_OK) << solver->message();
        EXPECT_EQ(solver->x(), (Vector{-0.1, 1e3}));
      },
      false);
}

}  // namespace
}  // namespace problems
