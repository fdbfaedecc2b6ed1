// The clauses of rootward.h, and every kind of misuse.
#include <gmock/gmock.h>
#include <rootward/fitting.h>
#include <rootward/operators.h>

#include <cfenv>
#include <cstdio>
#include <set>
#include <thread>

#include "problems/random_system.h"
#include "problems/rig.h"

namespace problems {
namespace {

using testing::HasSubstr;

testing::AssertionResult refused(rw_status status, const char* cause,
                                 rw_status expected = ROOTWARD_INVALID_ARGUMENT) {
  if (status == expected && std::string_view(rw_last_error()).find(cause) != std::string_view::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << rw_status_name(status) << ": " << rw_last_error();
}

int32_t zero_residual(int64_t m, int64_t /*n*/, const double* /*x*/, double* f, void* /*user*/) {
  std::fill_n(f, m, 0.0);
  return 0;
}

TEST(Contract, StatusesHaveDistinctNames) {
  std::set<std::string> names;
  for (rw_status status = ROOTWARD_INTERNAL_ERROR; status <= ROOTWARD_EVALUATION_FAILED + 1;
       ++status)
    names.insert(rw_status_name(status));
  EXPECT_EQ(names.size(), 12);
}

TEST(Contract, AFailedCreateLeavesNull) {
  const ProblemHandle valid = create_problem(Goal::kRoots, 2, 2);
  for (const auto& [m, n, cause] : {std::tuple<int64_t, int64_t, const char*>{0, 1, "m = 0"},
                                    {1, -1, "n = -1"},
                                    {1, INT64_MAX, "LAPACK"}}) {
    rw_problem* problem = valid.get();
    EXPECT_TRUE(refused(rw_problem_create_roots(m, n, &problem), cause));
    EXPECT_EQ(problem, nullptr);
  }
  EXPECT_TRUE(refused(rw_problem_create_minimization(1, nullptr), "NULL"));
  const Rig rig(circle_and_cubic(), {});
  rw_solver* solver = rig.handle();
  EXPECT_TRUE(refused(rw_solver_create(valid.get(), nullptr, &solver), "rw_problem_set_residual"));
  EXPECT_EQ(solver, nullptr);
  require(rw_problem_set_residual(valid.get(), zero_residual));
  EXPECT_TRUE(refused(rw_solver_create(nullptr, nullptr, &solver), "NULL"));
  EXPECT_TRUE(refused(rw_solver_create(valid.get(), "%s%n", &solver), "\"%s%n\""));
  EXPECT_TRUE(
      refused(rw_solver_create(valid.get(), "arc", &solver), "\"broyden\"", ROOTWARD_UNSUPPORTED));
  rw_problem_destroy(nullptr);
  rw_solver_destroy(nullptr);
}

TEST(Contract, ADenseJacobianBeyondMemoryIsRefusedWithTheWaysOut) {
  const ProblemHandle problem = create_problem(Goal::kRoots, 3'000'000, 3'000'000);
  require(rw_problem_set_residual(problem.get(), zero_residual));
  for (const char* way : {"rw_problem_set_band", "matrix-free"}) {
    rw_solver* solver = nullptr;
    EXPECT_TRUE(
        refused(rw_solver_create(problem.get(), nullptr, &solver), way, ROOTWARD_OUT_OF_MEMORY));
  }
  EXPECT_EQ(rw_problem_set_band(problem.get(), 1, 1, nullptr), ROOTWARD_OK);
}

TEST(Contract, AProblemRefusesWhatDoesNotSuitItAndFreezes) {
  const ProblemHandle wide = create_problem(Goal::kRoots, 2, 3);
  EXPECT_TRUE(refused(rw_problem_set_residual(wide.get(), nullptr), "NULL"));
  EXPECT_TRUE(refused(rw_problem_set_jacobian(wide.get(), zero_residual, 0), "layout"));
  EXPECT_TRUE(refused(rw_problem_set_gradient(wide.get(), nullptr), "root problem"));
  EXPECT_TRUE(refused(rw_problem_set_band(wide.get(), 1, 1, nullptr), "square"));
  require(rw_problem_set_residual(wide.get(), zero_residual));
  require(rw_problem_set_jacobian_products(wide.get(), nullptr, nullptr));
  EXPECT_TRUE(refused(rw_problem_set_jacobian(wide.get(), zero_residual, ROOTWARD_COL_MAJOR),
                      "another form"));
  rw_solver* solver = nullptr;
  EXPECT_TRUE(
      refused(rw_solver_create(wide.get(), nullptr, &solver), "transposed", ROOTWARD_UNSUPPORTED));

  const ProblemHandle square = create_problem(Goal::kRoots, 3, 3);
  EXPECT_TRUE(refused(rw_problem_set_band(square.get(), 3, 0, nullptr), "lower = 3"));
  EXPECT_TRUE(refused(rw_problem_set_band(square.get(), 0, -1, nullptr), "upper = -1"));
  require(rw_problem_set_residual(square.get(), zero_residual));
  create_solver(square.get());
  EXPECT_TRUE(refused(rw_problem_set_residual(square.get(), zero_residual), "frozen"));
}

TEST(Contract, AFailedSetterOrGetterChangesNothing) {
  Rig rig(circle_and_cubic(), {.method = "newton", .options = {{"max_iterations", 50}}});
  rw_solver* solver = rig.handle();
  double real = 7;
  int64_t whole = 7;
  const char* text = nullptr;
  Vector values{7, 7, 7};
  EXPECT_TRUE(refused(rw_solver_set_real(solver, "residual_tol", 1),
                      "did you mean \"residual_tolerance\""));
  EXPECT_TRUE(refused(rw_solver_set_real(solver, std::string(5000, '%').c_str(), 1), "unknown"));
  EXPECT_TRUE(refused(rw_solver_set_real(solver, nullptr, 1), "NULL"));
  EXPECT_TRUE(refused(rw_solver_set_real(solver, "max_iterations", 1), "rw_solver_set_int"));
  EXPECT_TRUE(refused(rw_solver_set_int(solver, "max_iterations", -1), "range"));
  EXPECT_TRUE(refused(rw_solver_set_real(solver, "step_size", NAN), "range"));
  EXPECT_TRUE(refused(rw_solver_set_int(solver, "restarts", 1), "would ignore"));
  EXPECT_TRUE(refused(rw_solver_set_string(solver, "loss", "huber"), "does not apply"));
  EXPECT_TRUE(refused(rw_solver_set_weights(solver, 2, values.data()), "least squares"));
  EXPECT_TRUE(refused(rw_solver_set_bounds(solver, 2, values.data(), nullptr), "\"auto\"",
                      ROOTWARD_UNSUPPORTED));
  EXPECT_TRUE(refused(rw_solver_get_x(solver, 2, values.data()), "rw_solver_start"));
  EXPECT_TRUE(refused(rw_solver_get_real(solver, "residual_norm", &real), "rw_solver_start"));
  EXPECT_EQ(rig.count("max_iterations"), 50);
  ASSERT_EQ(rig.solve(), ROOTWARD_OK);
  EXPECT_TRUE(refused(rw_solver_get_x(solver, 3, values.data()), "length 3"));
  EXPECT_TRUE(refused(rw_solver_get_residual(solver, 1, values.data()), "length 1"));
  EXPECT_TRUE(refused(rw_solver_get_x(solver, 2, nullptr), "NULL"));
  EXPECT_TRUE(refused(rw_solver_get_int(solver, "residual_norm", &whole), "rw_solver_get_real"));
  EXPECT_TRUE(refused(rw_solver_get_real(solver, "step_size", &real), "not set"));
  EXPECT_TRUE(refused(rw_solver_get_string(solver, "mesage", &text), "\"message\""));
  EXPECT_TRUE(refused(rw_solver_compute_covariance(solver, 2, nullptr, values.data(), &whole),
                      "least squares"));
  EXPECT_TRUE(real == 7 && whole == 7 && text == nullptr && values == Vector(3, 7));
}

TEST(Contract, ARealResultIsNotTruncatedToAnInteger) {
  Rig rig(random_objective(3, 1), {.kind = Kind::kMinimization, .method = "terminal-attractor"});
  require(rig.start());
  rig.step();
  int64_t whole = 0;
  EXPECT_TRUE(
      refused(rw_solver_get_int(rig.handle(), "largest_deviation", &whole), "rw_solver_get_real"));
}

TEST(Contract, BadBoundsAndWeightsAreRefusedAndGoodOnesWaitForTheNextStart) {
  Rig rig(circle_and_cubic(), {.kind = Kind::kLeastSquares});
  require(rig.start());
  rig.set_bounds({1.5, 0}, {9, 9});
  EXPECT_TRUE(refused(
      rw_solver_set_bounds(rig.handle(), 2, Vector{0, 2}.data(), Vector{1, 1}.data()), "x[1]"));
  EXPECT_TRUE(
      refused(rw_solver_set_bounds(rig.handle(), 2, nullptr, Vector{NAN, 1}.data()), "NaN"));
  EXPECT_TRUE(refused(rw_solver_set_bounds(rig.handle(), 1, nullptr, nullptr), "length"));
  for (const Vector& weights : {Vector{1, -1}, Vector{1, NAN}, Vector{1, HUGE_VAL}, Vector{0, 0}}) {
    EXPECT_TRUE(refused(rw_solver_set_weights(rig.handle(), 2, weights.data()), "weights"));
  }
  EXPECT_EQ(rig.resume(), ROOTWARD_OK);
  EXPECT_NEAR(rig.x()[0], 1, 1e-12);
  EXPECT_EQ(rig.solve(), ROOTWARD_OK);
  EXPECT_EQ(rig.x()[0], 1.5);
  require(rw_solver_set_bounds(rig.handle(), 2, nullptr, nullptr));
  EXPECT_EQ(rig.solve(), ROOTWARD_OK);
  EXPECT_NEAR(rig.x()[0], 1, 1e-12);
}

TEST(Contract, AFailedStartIsRepeatedUntilOneSucceeds) {
  Rig rig(circle_and_cubic(), {});
  EXPECT_TRUE(refused(rig.step(), "rw_solver_start"));
  ASSERT_EQ(rig.solve(), ROOTWARD_OK);
  EXPECT_TRUE(refused(rig.start({1, NAN}), "x0[1]"));
  EXPECT_TRUE(refused(rig.resume(), "x0[1]"));
  EXPECT_TRUE(refused(rw_solver_start(rig.handle(), 2, nullptr), "NULL"));
  EXPECT_TRUE(refused(rw_solver_start(rig.handle(), 3, Vector(3).data()), "length 3"));
  for (const auto& [code, status] :
       {std::pair<int32_t, rw_status>{1, ROOTWARD_EVALUATION_FAILED}, {-1, ROOTWARD_STOPPED}}) {
    rig.hook = [code = code](const Call&) { return code; };
    EXPECT_EQ(rig.start(), status);
    rig.hook = nullptr;
    EXPECT_EQ(rig.step(), status);
    EXPECT_EQ(rig.resume(), status);
  }
  EXPECT_EQ(rig.solve(), ROOTWARD_OK);
}

TEST(Contract, VectorsArriveAsNanAndMatricesZeroedAndTheCountsAreTrue) {
  for (const int n : {3, 20}) {
    const System sound = random_system(random_matrix(n, n, 3, 1), 1);
    Problem problem = sound;
    std::pair<int64_t, int64_t> calls;
    problem.residual = [&](const double* x, double* f) {
      ++calls.first;
      EXPECT_TRUE(std::all_of(f, f + n, [](double value) { return std::isnan(value); }));
      return sound.residual(x, f);
    };
    problem.jacobian = [&](const double* x, double* jacobian) {
      ++calls.second;
      EXPECT_EQ(max_norm({jacobian, jacobian + n * n}), 0);
      return sound.jacobian(x, jacobian);
    };
    for (const Kind kind : {Kind::kRoots, Kind::kLeastSquares}) {
      Rig rig(problem, {.kind = kind, .method = "lm"});
      ASSERT_EQ(rig.solve(), ROOTWARD_OK);
      calls = {};
      ASSERT_EQ(rig.solve(), ROOTWARD_OK);
      Vector f(n);
      require(rw_solver_get_residual(rig.handle(), n, f.data()));
      EXPECT_EQ(f, sound.residual_at(rig.x()));
      EXPECT_EQ(calls,
                std::pair(rig.count("residual_evaluations"), rig.count("jacobian_evaluations")));
    }
  }
}

TEST(Contract, InsideACallbackOnlyGettersAreAllowed) {
  Rig rig(circle_and_cubic(), {});
  require(rig.start());
  rig.hook = [&](const Call&) {
    for (const rw_status status :
         {rig.step(), rig.start(), rw_solver_set_int(rig.handle(), "restarts", 1),
          rw_solver_set_user(rig.handle(), nullptr),
          rw_solver_set_bounds(rig.handle(), 2, nullptr, nullptr),
          rw_solver_check_derivatives(rig.handle(), 2, rig.x().data(), nullptr, nullptr,
                                      nullptr)}) {
      EXPECT_TRUE(refused(status, "only getters"));
    }
    EXPECT_DOUBLE_EQ(rig.real("residual_norm"), norm(rig.problem().residual_at(rig.x())));
    return 0;
  };
  EXPECT_EQ(rig.resume(), ROOTWARD_OK);
}

TEST(Contract, TheMonitorSeesEveryStepAndMayStop) {
  Rig rig(circle_and_cubic(), {});
  int64_t calls = 0;
  require(rw_solver_set_monitor(
      rig.handle(),
      [](const rw_solver*, void* context) {
        return ++*static_cast<int64_t*>(context) == 2 ? 1 : 0;
      },
      &calls));
  EXPECT_EQ(rig.solve(), ROOTWARD_STOPPED);
  EXPECT_EQ(rig.count("iterations"), 2);
  EXPECT_EQ(rig.resume(), ROOTWARD_OK);
  EXPECT_EQ(rig.count("iterations"), calls);
}

TEST(Contract, TheReadyMonitorPrintsAHeadAndARowForEachStep) {
  Rig rig(circle_and_cubic(), {});
  require(rw_solver_set_monitor(rig.handle(), rw_monitor_print, nullptr));
  testing::internal::CaptureStdout();
  const rw_status status = rig.solve();
  const std::string table = testing::internal::GetCapturedStdout();
  EXPECT_EQ(status, ROOTWARD_OK);
  EXPECT_THAT(table, testing::ContainsRegex(
                         "^iteration +residual_norm +evaluations +jacobians\n +1 +[0-9.]+e"));
  EXPECT_EQ(std::ranges::count(table, '\n'), rig.count("iterations") + 1);
  std::string written(table.size() + 1, '\0');
  std::FILE* file = fmemopen(written.data(), written.size(), "w");
  require(rw_solver_set_monitor(rig.handle(), rw_monitor_print, file));
  rig.solve();
  std::fclose(file);
  EXPECT_STREQ(written.c_str(), table.c_str());
}

TEST(Contract, LimitsAreNamedAndRaisingOneResumes) {
  Rig rig(circle_and_cubic(),
          {.options = {{"max_iterations", 0}, {"max_evaluations", 2}, {"max_seconds", 0.0}}});
  EXPECT_TRUE(refused(rig.solve(), "max_iterations", ROOTWARD_LIMIT_REACHED));
  EXPECT_EQ(rig.x(), rig.problem().x0);
  require(rw_solver_set_int(rig.handle(), "max_iterations", INT64_MAX));
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  EXPECT_TRUE(refused(rig.resume(), "max_seconds", ROOTWARD_LIMIT_REACHED));
  require(rw_solver_set_real(rig.handle(), "max_seconds", HUGE_VAL));
  EXPECT_TRUE(refused(rig.resume(), "max_evaluations", ROOTWARD_LIMIT_REACHED));
  require(rw_solver_set_int(rig.handle(), "max_evaluations", 100));
  EXPECT_EQ(rig.resume(), ROOTWARD_OK);
}

TEST(Contract, AToleranceReplacesTheScaleFreeTest) {
  const Problem problem = from_scalar("no exact root", 3, [](auto x) { return square(x) - 2; });
  Rig loose(problem, {.options = {{"residual_tolerance", 0.5}}});
  EXPECT_EQ(loose.solve(), ROOTWARD_OK);
  EXPECT_THAT(loose.real("residual_norm"), testing::AllOf(testing::Gt(1e-3), testing::Le(0.5)));
  Rig strict(problem, {.options = {{"residual_tolerance", 1e-20}}});
  EXPECT_TRUE(refused(strict.solve(), "residual_tolerance", ROOTWARD_STALLED));
}

TEST(Contract, TheFloatingPointEnvironmentIsRestored) {
  Rig rig(from_scalar("log", 10, [](auto x) { return log(x); }), {});
  std::feclearexcept(FE_ALL_EXCEPT);
  std::fesetround(FE_UPWARD);
  const rw_status status = rig.solve();
  const int raised = std::fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(status, ROOTWARD_OK);
  EXPECT_EQ(raised, 0);
}

}  // namespace
}  // namespace problems
