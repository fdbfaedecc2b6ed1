// Problems without a minimum, callbacks that lie, and interruptions.
#include <gmock/gmock.h>

#include "every_way.h"

namespace problems {
namespace {

using testing::HasSubstr;

void expect_failure(const Objective& problem, const char* words, bool needs_gradient = false) {
  SCOPED_TRACE(problem.name);
  for_each_way([&](const Way& way) {
    if (needs_gradient && way.given == Given::kValues) return;
    const auto solver = way.set_up(problem);
    EXPECT_GT(solver->solve(), ROOTWARD_CONTINUE) << solver->x()[0];
    EXPECT_THAT(solver->message(), HasSubstr(words));
  });
}

TEST(NoMinimum, UnboundedBelow) {
  expect_failure(objective("line", {1}, [](auto* x) { return x[0]; }), "unbounded");
  expect_failure(objective("dome", {0, 0}, [](auto* x) { return square(x[0]) - square(x[1]); }),
                 "unbounded");
  expect_failure(objective("cubic", {1}, [](auto* x) { return cube(x[0]); }), "unbounded");
  expect_failure(objective("shifted cubic", {3, 0},
                           [](auto* x) { return cube(x[0] + x[1] - 1) + square(x[0] - x[1]); }),
                 "unbounded");
  expect_failure(objective("exponential", {1}, [](auto* x) { return -exp(x[0]); }), "unbounded");
  expect_failure(objective("logarithm", {1}, [](auto* x) { return -log(x[0]); }), "unbounded");
  expect_failure(objective("trough", {1, 2}, [](auto* x) { return x[0] + square(x[1]); }), "");
  expect_failure(objective("slanted trough", {1, 2},
                           [](auto* x) { return square(x[0] - 3 * x[1]) - x[0] - x[1]; }),
                 "");
  expect_failure(objective("pole", {3}, [](auto* x) { return log(square(x[0] - 1)); }), "");
}

TEST(NoMinimum, LevellingOff) {
  expect_failure(objective("decay", {0}, [](auto* x) { return exp(-x[0]); }), "");
  expect_failure(objective("reciprocal", {1}, [](auto* x) { return 1 + 1 / square(x[0]); }), "",
                 true);
  Objective beale = mgh_objectives()[14];
  beale.x0 = {-1e3, 1.001};
  Minimization solver(beale, Given::kHessian);
  EXPECT_TRUE(solver.solve() != ROOTWARD_OK || solver.real("objective") < 1e-20) << solver.x()[0];
}

TEST(NoMinimum, AtAKink) {
  const auto size = [](auto t) { return t < 0 ? -t : (0 < t ? t : 0 * t); };
  for (const Vector& x0 : {Vector{-1, 1}, Vector{-1.2, 1}}) {
    for_each_way([&](const Way& way) {
      const auto solver = way.set_up(objective(
          "kink", x0, [=](auto* x) { return 100 * size(x[1] - square(x[0])) + square(1 - x[0]); }));
      require(rw_solver_set_int(solver->handle(), "max_iterations", 1000));
      EXPECT_TRUE(solver->solve() != ROOTWARD_OK || solver->real("objective") < 1e-8);
    });
  }
}

TEST(BadCallback, WallOfNaN) {
  Objective walled = rosenbrock();
  walled.value = [inner = walled.value](const double* x, double* value) {
    return x[0] > 0.5 ? 0 : inner(x, value);
  };
  for_each_way([&](const Way& way) {
    const auto solver = way.set_up(walled);
    EXPECT_EQ(solver->solve(), ROOTWARD_EVALUATION_FAILED) << solver->message();
    EXPECT_THAT(solver->message(), HasSubstr("NaN"));
    EXPECT_LT(solver->real("objective"), 1);
  });
  walled.x0 = {1, 1};
  expect_failure(objective("root", {4}, [](auto* x) { return sqrt(x[0] - 1); }), "");
  EXPECT_EQ(Minimization(walled, Given::kGradient).start(), ROOTWARD_EVALUATION_FAILED);
}

TEST(BadCallback, WrongGradient) {
  using Damage = void (*)(double*);
  for (const Damage damage : std::initializer_list<Damage>{
           [](double* g) { g[0] = -g[0], g[1] = -g[1]; }, [](double* g) { g[0] = g[1] = 0; },
           [](double* g) { g[0] = 0; }, [](double* g) { g[0] += 0.1; }}) {
    Objective problem = rosenbrock();
    problem.gradient = [inner = problem.gradient, damage](const double* x, double* gradient) {
      inner(x, gradient);
      damage(gradient);
      return 0;
    };
    expect_failure(problem, "gradient disagrees", true);
  }
}

TEST(BadCallback, WrongHessianOnlySlowsTheDefault) {
  for (const double factor : {-1.0, 0.0, 1e6, 1e-6, std::nan("")}) {
    Objective problem = rosenbrock();
    problem.hessian_product = [inner = problem.hessian_product, factor](
                                  const double* x, const double* v, double* product) {
      inner(x, v, product);
      for (int j = 0; j < 2; ++j) product[j] *= factor;
      return 0;
    };
    Minimization solver(problem, Given::kHessian);
    EXPECT_EQ(solver.solve(), ROOTWARD_OK) << factor << solver.message();
    EXPECT_NEAR(solver.x()[0], 1, 1e-9) << factor;
  }
}

// Passes the output and the code of every call of the objective and its gradient through `tamper`.
template <class Tamper>
Objective tampered(Objective problem, Tamper tamper) {
  for (Callback* callback : {&problem.value, &problem.gradient}) {
    *callback = [inner = *callback, tamper](const double* x, double* output) {
      inner(x, output);
      return tamper(output);
    };
  }
  return problem;
}

TEST(BadCallback, OneWildValueBuysNoSuccess) {
  for_each_way([](const Way& way) {
    int runs = 0;
    int successes = 0;
    for (const double wild : {1e300, -1e30, 0.0, std::nan("")}) {
      for (int at = 3; at < 200; at += way.order == 0 ? 1 : 7) {
        int calls = 0;
        const auto solver = way.set_up(tampered(rosenbrock(), [&](double* output) {
          if (++calls == at) *output = wild;
          return 0;
        }));
        ++runs;
        if (solver->solve() != ROOTWARD_OK) continue;
        ++successes;
        EXPECT_NEAR(solver->x()[0], 1, 1e-5) << wild << " at call " << at;
      }
    }
    EXPECT_GE(successes, 0.97 * runs);
  });
}

TEST(BadCallback, NoiseLimitsOnlyTheAccuracy) {
  for_each_way([](const Way& way) {
    Random random(5);
    const auto solver = way.set_up(tampered(rosenbrock(), [&](double* output) {
      *output += 1e-10 * random.normal();
      return 0;
    }));
    EXPECT_EQ(solver->solve(), ROOTWARD_OK) << solver->message();
    EXPECT_NEAR(solver->x()[0], 1, way.given == Given::kValues ? 1e-3 : 1e-7);
  });
}

TEST(Interruption, ResumesWithTheIteratesOfAnUnbrokenRun) {
  for (const Objective& problem : {rosenbrock(), mgh_objectives()[2], mgh_objectives()[9],
                                   chain(Vector(40), Vector(40, 0.1), 0.1, 0.1)}) {
    for_each_way([&](const Way& way) {
      if (way.given == Given::kValues && problem.n() > 4) return;  // Slow.
      int calls = 0;
      int stop_at = 0;
      const auto solver =
          way.set_up(tampered(problem, [&](double*) { return ++calls == stop_at ? 2 : 0; }));
      ASSERT_EQ(solver->solve(), ROOTWARD_OK);
      const Vector unbroken = solver->x();
      const int64_t iterations = solver->count("iterations");
      const int total = calls;
      for (int back = 0; back < total; back += 1 + back / 16) {
        calls = stop_at = 0;
        require(solver->start());
        stop_at = total - back;
        if (stop_at <= calls) break;
        ASSERT_EQ(rw_solver_solve(solver->handle()), ROOTWARD_STOPPED);
        ASSERT_EQ(calls, stop_at);
        ASSERT_EQ(rw_solver_solve(solver->handle()), ROOTWARD_OK);
        ASSERT_EQ(solver->x(), unbroken) << problem.name << " stopped at call " << stop_at;
        ASSERT_EQ(solver->count("iterations"), iterations);
      }
    });
  }
}

TEST(Tolerance, ReplacesTheDefaultTest) {
  for_each_way([](const Way& way) {
    const auto solver = way.set_up(rosenbrock());
    require(solver->solve());
    const int64_t iterations = solver->count("iterations");
    require(rw_solver_set_real(solver->handle(), "gradient_tolerance", 1e-2));
    EXPECT_EQ(solver->solve(), ROOTWARD_OK);
    EXPECT_LE(solver->real("gradient_norm"), 1e-2);
    EXPECT_LT(solver->count("iterations"), iterations);

    const auto unreachable = way.set_up(mgh_objectives()[9]);
    require(rw_solver_set_real(unreachable->handle(), "gradient_tolerance", 1e-30));
    if (way.given == Given::kValues) return;  // Differences can come out as exactly zero.
    EXPECT_EQ(unreachable->solve(), ROOTWARD_STALLED);
  });
}

}  // namespace
}  // namespace problems
