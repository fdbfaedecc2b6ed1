#include "harness.h"
#include "problems/objective.h"

namespace problems {
namespace {

using testing::HasSubstr;

constexpr const char* kName = "terminal-attractor";
constexpr auto kColumns = LinearSolver::Form::kColumns;

void set(rw_solver* solver, const char* schedule,
         std::initializer_list<std::pair<const char*, double>> options) {
  require(rw_solver_set_string(solver, "schedule", schedule));
  for (const auto& [name, value] : options) require(rw_solver_set_real(solver, name, value));
}

Objective bowl(double minimum) {
  return objective("bowl", {3, 4},
                   [=](auto* x) { return square(x[0] - 1) + 2 * square(x[1] - 2) + minimum; });
}

TEST(Attractor, TheConstantScheduleEndsAsPlannedWhateverTheOrder) {
  struct Row {
    int n;
    double condition;
    double tolerance;
    int64_t planned;
    double taken;
    double deviation;
  };
  for (const Row& row :
       {Row{10, 2, 1e-2, 2500, 2452, 2.3e-4}, Row{50, 2, 1e-2, 2500, 2452, 2.3e-4},
        Row{200, 2, 1e-2, 2500, 2452, 2.3e-4}, Row{50, 4, 1e-2, 10000, 9802, 6.9e-5},
        Row{50, 2, 3e-3, 27778, 27613, 2.6e-5}}) {
    LinearSolver solver(even_system(row.n, row.condition), kColumns, kName);
    set(solver.handle(), "constant",
        {{"objective_tolerance", row.tolerance}, {"condition_number", row.condition}});
    ASSERT_EQ(solver.start(), ROOTWARD_OK);
    EXPECT_EQ(solver.count("guaranteed_steps"), row.planned);
    EXPECT_NEAR(solver.real("guaranteed_step_size"), 8 * std::pow(row.tolerance / row.condition, 2),
                1e-15);
    ASSERT_EQ(rw_solver_solve(solver.handle()), ROOTWARD_OK) << rw_last_error();
    EXPECT_NEAR(solver.count("iterations"), row.taken, 2);
    EXPECT_NEAR(solver.real("largest_deviation"), row.deviation, row.deviation / 4);
    EXPECT_EQ(solver.count("factorizations"), 0);
  }
}

TEST(Attractor, TheConditionNumberIsMeasuredUnlessItIsClaimed) {
  for (const auto form : LinearSolver::kForms) {
    LinearSolver solver(
        SingularVectors(12, 20, 1).with_values(8, [](double t) { return 3 - 2 * t; }), form, kName);
    set(solver.handle(), "constant", {{"objective_tolerance", 0.0101}});
    ASSERT_EQ(solver.solve(), ROOTWARD_OK) << rw_last_error();
    EXPECT_EQ(solver.count("guaranteed_steps"), 5515);
    solver.set("condition_number", 1);
    EXPECT_EQ(solver.solve(), ROOTWARD_STALLED);
    EXPECT_EQ(solver.count("refuted"), 1);
  }
}

TEST(Attractor, PolyaksStepsDependOnTheConditionNumberAlone) {
  for (const auto& [n, condition, steps] :
       {std::tuple{200, 2, 40}, {1000, 2, 41}, {200, 10, 322}, {200, 100, 5813}}) {
    const LinearSystem system = even_system(n, condition);
    LinearSolver solver(system, kColumns, kName);
    solver.set("residual_tolerance", 1e-10 * norm(system.b));
    ASSERT_EQ(solver.solve(), ROOTWARD_OK) << rw_last_error();
    // The longer runs are chaotic.
    EXPECT_NEAR(solver.count("iterations"), steps, steps * (condition == 2 ? 0.1 : 0.5)) << n;
  }
}

TEST(Attractor, ItFindsRootsAndFitsToRounding) {
  const Problem problem = from_formula("with a zero", 2, {2, 1}, [](auto* x, auto* f) {
    f[0] = x[0] * x[0] + x[1] - 2;
    f[1] = 3 * x[1] + x[1] * x[0];
  });
  for (const Goal goal : {Goal::kRoots, Goal::kLeastSquares}) {
    for (const Derivatives derivatives : kAllDerivatives) {
      for (const char* schedule : {"polyak", "power"}) {
        Solver solver(problem, {goal, derivatives, kName});
        ASSERT_EQ(solver.set_string("schedule", schedule).solve(), ROOTWARD_OK) << solver.message();
        EXPECT_NEAR(solver.x()[0], std::sqrt(2), 1e-13);
        EXPECT_NEAR(solver.x()[1], 0, 1e-13);
      }
    }
  }
}

TEST(Attractor, NoRootIsNoSuccess) {
  for (const double x0 : {0.0, 1.0, 1e3}) {
    Solver solver(from_scalar("lifted", x0, [](auto x) { return x * x + 1e-3; }),
                  {.method = kName});
    EXPECT_THAT(solver.solve(), testing::AnyOf(ROOTWARD_NO_ROOT_FOUND, ROOTWARD_STALLED));
  }
}

TEST(Attractor, ThePowerScheduleArrivesOnTime) {
  Minimization solver(bowl(0), Given::kGradient, kName);
  set(solver.handle(), "power",
      {{"descent_rate", 2}, {"step_size", 1e-3}, {"objective_tolerance", 1e-6}});
  ASSERT_EQ(solver.start(), ROOTWARD_OK);
  EXPECT_NEAR(solver.real("arrival_time"), std::sqrt(12), 1e-14);
  ASSERT_EQ(solver.solve(), ROOTWARD_OK) << solver.message();
  EXPECT_NEAR(solver.count("iterations"), 1000 * std::sqrt(12), 5);
}

TEST(Attractor, OnlyTheTrueMinimumValueGivesASuccess) {
  for (const Given given : {Given::kValues, Given::kGradient}) {
    for (const double claimed : {-5.0, -5.1, -4.9, 100.0}) {
      for (const bool has_tolerance : {false, true}) {
        Minimization solver(bowl(-5), given, kName);
        set(solver.handle(), "polyak", {{"minimum_value", claimed}});
        if (has_tolerance) set(solver.handle(), "polyak", {{"objective_tolerance", 1e-3}});
        ASSERT_EQ(solver.solve(), claimed == -5 ? ROOTWARD_OK : ROOTWARD_STALLED) << claimed;
        EXPECT_THAT(solver.message(), HasSubstr("minimum"));
        EXPECT_EQ(solver.count("refuted"), claimed > -5);
        if (claimed == -5) {
          EXPECT_NEAR(solver.x()[0], 1, has_tolerance ? 0.04 : 1e-7);
        }
      }
    }
  }
}

TEST(Attractor, AFitNeedsItsMinimumValue) {
  const Problem problem = from_formula("mean", 2, {7}, [](auto* x, auto* f) {
    f[0] = x[0] - 1;
    f[1] = x[0] - 3;
  });
  Solver solver(problem, {.goal = Goal::kLeastSquares, .method = kName});
  EXPECT_EQ(solver.solve(), ROOTWARD_STALLED);
  EXPECT_EQ(solver.set_real("minimum_value", 1.5).solve(), ROOTWARD_STALLED);
  ASSERT_EQ(solver.set_real("minimum_value", 1).solve(), ROOTWARD_OK) << solver.message();
  EXPECT_NEAR(solver.x()[0], 2, 1e-7);
  EXPECT_EQ(solver.set_real("minimum_value", -1).solve(), ROOTWARD_INVALID_ARGUMENT);
}

TEST(Attractor, ARunRefutesFalseClaims) {
  const auto run = [](const Objective& function, double floor, double bound, const char* finding) {
    Minimization solver(function, Given::kGradient, kName);
    set(solver.handle(), "constant",
        {{"objective_tolerance", 0.1}, {"gradient_floor", floor}, {"hessian_bound", bound}});
    EXPECT_EQ(solver.solve(), finding == nullptr ? ROOTWARD_OK : ROOTWARD_STALLED);
    EXPECT_EQ(solver.count("refuted"), finding != nullptr);
    EXPECT_LE(solver.count("iterations"), solver.count("guaranteed_steps"));
    EXPECT_THAT(solver.message(), HasSubstr(finding == nullptr ? "within" : finding));
  };
  run(bowl(0), 0.6, 4, nullptr);
  run(bowl(0), 3, 4, "under its floor");
  run(bowl(0), 0.6, 2e-3, "left its planned line");
  run(objective("two wells", {2},
                [](auto* x) { return square(square(x[0]) - 1) + 0.3 * square(x[0] + 1); }),
      0.5, 50, "under its floor");
}

TEST(Attractor, AnIncompletePlanIsRefused) {
  Minimization solver(bowl(0), Given::kGradient, kName);
  set(solver.handle(), "constant", {{"objective_tolerance", 0.1}});
  EXPECT_EQ(solver.start(), ROOTWARD_INVALID_ARGUMENT);
  EXPECT_THAT(solver.message(), HasSubstr("hessian_bound"));
  set(solver.handle(), "constant", {{"step_size", 0.01}, {"excess_bound", 11}});
  EXPECT_EQ(solver.start(), ROOTWARD_INVALID_ARGUMENT);
  set(solver.handle(), "constant", {{"excess_bound", 12}});
  EXPECT_EQ(solver.solve(), ROOTWARD_OK);
}

TEST(Attractor, ResumingGivesTheIteratesOfAnUnbrokenRun) {
  for (const Goal goal : {Goal::kRoots, Goal::kLeastSquares}) {
    const Problem plain = from_scalar("cubic", 3, [](auto x) { return x * x * x - 5; });
    Solver unbroken(plain, {goal, Derivatives::kDifferences, kName});
    ASSERT_EQ(unbroken.solve(), ROOTWARD_OK);
    for (int64_t stop = 2; stop <= unbroken.get_int("residual_evaluations"); ++stop) {
      Problem broken = plain;
      int64_t calls = 0;
      broken.residual = [&](const double* x, double* f) {
        return ++calls == stop ? 2 : plain.residual(x, f);
      };
      Solver solver(broken, {goal, Derivatives::kDifferences, kName});
      ASSERT_EQ(solver.solve(), ROOTWARD_STOPPED);
      ASSERT_EQ(solver.resume(), ROOTWARD_OK);
      ASSERT_EQ(solver.x(), unbroken.x()) << stop;
      ASSERT_EQ(solver.get_int("iterations"), unbroken.get_int("iterations")) << stop;
    }
  }
}

}  // namespace
}  // namespace problems
