#include <dlfcn.h>
#include <gmock/gmock.h>
#include <omp.h>
#include <rootward/batch.h>
#include <rootward/distributed.h>
#include <rootward/fitting.h>
#include <rootward/operators.h>

#include <atomic>
#include <bit>
#include <cfenv>
#include <chrono>
#include <thread>

#include "problems/mgh.h"
#include "problems/solver.h"

namespace {

using problems::Derivatives;
using problems::Goal;
using problems::Solver;
using problems::Vector;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

struct Outcome {
  rw_status status = ROOTWARD_OK;
  Vector x;
  std::vector<int32_t> statuses;
  Vector values;
  std::vector<int64_t> iterations;

  bool operator==(const Outcome&) const = default;
};

Outcome solve_batch(const rw_solver* solver, int64_t n, const Vector& starts, int threads,
                    void* data = nullptr, int64_t stride = 0) {
  const int64_t count = std::ssize(starts) / n;
  Outcome all{0, starts, std::vector<int32_t>(count), Vector(count), std::vector<int64_t>(count)};
  all.status = rw_batch_solve(solver, count, n, all.x.data(), threads, all.statuses.data(),
                              all.values.data(), all.iterations.data(), nullptr, data, stride);
  return all;
}

Vector starts_around(const Vector& x0, int count) {
  problems::Random random(3);
  Vector starts;
  for (int i = 0; i < count; ++i) {
    for (const double entry : x0)
      starts.push_back(entry * random.uniform(0.5, 2) + 0.1 * random.normal());
  }
  return starts;
}

// x^2 = a, where `user` points to a. It has no root for a < 0, no value for NaN, and stops for 0.
int32_t square_root(int64_t /*m*/, int64_t /*n*/, const double* x, double* f, void* user) {
  const double a = *static_cast<double*>(user);
  f[0] = x[0] * x[0] - a;
  return a == 0 ? -1 : 0;
}

problems::SolverHandle scalar_solver(rw_residual_fn residual) {
  const problems::ProblemHandle problem = problems::create_problem(Goal::kRoots, 1, 1);
  problems::require(rw_problem_set_residual(problem.get(), residual));
  return problems::create_solver(problem.get());
}

// Holds each instance's first evaluation until all have begun, so that each has its own thread.
void meet(std::atomic<unsigned>& arrived, unsigned count) {
  arrived |= 1U << rw_batch_index();
  for (int waits = 0; arrived != (1U << count) - 1 && waits < 20000; ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

TEST(Batch, OneFailureDoesNotTouchTheOthers) {
  Vector data{4, -1, 9, NAN, 0, 16, 25};
  const Outcome all = solve_batch(scalar_solver(square_root).get(), 1, {1, 1, 1, 1, 1, NAN, 1}, 3,
                                  data.data(), sizeof(double));
  EXPECT_THAT(all.statuses, ElementsAre(ROOTWARD_OK, ROOTWARD_NO_ROOT_FOUND, ROOTWARD_OK,
                                        ROOTWARD_EVALUATION_FAILED, ROOTWARD_STOPPED,
                                        ROOTWARD_INVALID_ARGUMENT, ROOTWARD_OK));
  EXPECT_EQ(all.status, ROOTWARD_NO_ROOT_FOUND);
  EXPECT_THAT(rw_last_error(),
              HasSubstr("4 of 7 instances did not converge; the first is instance 1: no root"));
  for (const int i : {0, 2, 6}) EXPECT_DOUBLE_EQ(all.x[i], std::sqrt(data[i]));
  EXPECT_NEAR(all.values[1], 1, 1e-6);
  EXPECT_EQ(all.x[3], 1);
  EXPECT_TRUE(std::isnan(all.values[3]));
}

// Whatever a solver kept from one instance would show here, as a difference in some bit.
TEST(Batch, EachInstanceEqualsANewSolverAtAnyThreadCount) {
  const auto matrix_free = [](rw_problem* problem) {
    return rw_problem_set_jacobian_products(problem, nullptr, nullptr);
  };
  const std::vector<problems::Setup> setups{
      {},
      {Goal::kRoots, Derivatives::kDifferences},
      {Goal::kRoots, Derivatives::kRowMajor, "broyden"},
      {Goal::kRoots, Derivatives::kDifferences, nullptr, matrix_free},
      {Goal::kLeastSquares},
      {Goal::kLeastSquares, Derivatives::kDifferences, "lm"}};
  const std::vector<problems::MghCase> suite = problems::mgh_suite(problems::MghSuite::kSquare);
  for (std::size_t k = 0; k < suite.size(); ++k) {
    const problems::Problem& problem = suite[k].problem;
    const problems::Setup& setup = setups[(k + k / 6) % setups.size()];
    SCOPED_TRACE(problem.name + " with setup " + std::to_string(&setup - setups.data()));
    const auto configure = [&](Solver& solver) {
      solver.set_int("max_evaluations", 1000);
      if (setup.goal == Goal::kRoots) solver.set_int("reuse_jacobian", 1);
    };
    Solver pattern(problem, setup);
    configure(pattern);
    const Vector starts = starts_around(problem.x0, 6);
    const Outcome all = solve_batch(pattern.handle(), problem.n, starts, 1);
    for (int i = 0; i < 6; ++i) {
      const auto row = [&](const Vector& rows) {
        return Vector(rows.begin() + i * problem.n, rows.begin() + (i + 1) * problem.n);
      };
      Solver alone(problem, setup);
      configure(alone);
      EXPECT_EQ(all.statuses[i], alone.solve(row(starts)));
      EXPECT_EQ(row(all.x), alone.x());
      EXPECT_EQ(all.values[i], alone.get_real("residual_norm"));
      EXPECT_EQ(all.iterations[i], alone.get_int("iterations"));
    }
    if (k % 8 == 0) {
      EXPECT_EQ(solve_batch(pattern.handle(), problem.n, starts, static_cast<int>(k / 8)), all);
    }
  }
}

TEST(Batch, FitsTakeTheSolversSettingsAndGiveStandardErrors) {
  const problems::Problem decay = problems::from_formula("decay", 5, {1, 1}, [](auto* x, auto* f) {
    for (int i = 0; i < 5; ++i)
      f[i] = x[0] * exp(-x[1] * i) - std::array{2.0, 1.3, 0.7, 3.0, 0.3}[i];
  });
  Solver solver(decay, {Goal::kLeastSquares});
  solver.set_string("loss", "huber").set_real("loss_scale", 0.1).set_bounds({}, {1.9, 5});
  ASSERT_EQ(rw_solver_set_weights(solver.handle(), 5, Vector{1, 2, 3, 1, 2}.data()), ROOTWARD_OK);
  ASSERT_EQ(solver.solve(), ROOTWARD_OK);
  Vector expected(2);
  ASSERT_EQ(rw_solver_compute_covariance(solver.handle(), 2, nullptr, expected.data(), nullptr),
            ROOTWARD_OK);

  Vector x{1, 1, 1, -1000}, errors(4), values(2);
  EXPECT_EQ(rw_batch_solve(solver.handle(), 2, 2, x.data(), 2, nullptr, values.data(), nullptr,
                           errors.data(), nullptr, 0),
            ROOTWARD_EVALUATION_FAILED);
  EXPECT_THAT(x, ElementsAre(1.9, solver.x()[1], 1, -1000));
  EXPECT_THAT(errors, ElementsAre(expected[0], expected[1], testing::IsNan(), testing::IsNan()));
  EXPECT_EQ(values[0], solver.get_real("residual_norm"));
}

TEST(Batch, MinimisesAndMonitorsEachInstance) {
  rw_problem* made = nullptr;
  ASSERT_EQ(rw_problem_create_minimization(1, &made), ROOTWARD_OK);
  const problems::ProblemHandle problem(made, rw_problem_destroy);
  rw_problem_set_objective(made, [](int64_t, const double* x, double* value, void*) {
    const auto index = static_cast<double>(rw_batch_index());
    *value = std::cosh(x[0] - index) + index;
    return 0;
  });
  const problems::SolverHandle solver = problems::create_solver(made);
  std::vector<int64_t> steps(4);
  rw_solver_set_monitor(
      solver.get(),
      [](const rw_solver* own, void* counts) {
        return rw_solver_get_int(own, "iterations",
                                 static_cast<int64_t*>(counts) + rw_batch_index());
      },
      steps.data());
  const Outcome all = solve_batch(solver.get(), 1, Vector(4, -1), 2);
  EXPECT_EQ(all.status, ROOTWARD_OK) << rw_last_error();
  EXPECT_THAT(all.x, testing::Pointwise(testing::DoubleNear(1e-6), Vector{0, 1, 2, 3}));
  EXPECT_THAT(all.values, testing::Pointwise(testing::DoubleNear(1e-12), Vector{1, 2, 3, 4}));
  EXPECT_EQ(steps, all.iterations);
  EXPECT_EQ(rw_batch_index(), -1);
}

TEST(Batch, WorkersMaskTrapsAndRoundAsTheCallerDoes) {
  static std::atomic<unsigned> arrived;
  static std::array<std::thread::id, 3> threads;
  const problems::SolverHandle solver =
      scalar_solver([](int64_t, int64_t, const double* x, double* f, void*) {
        meet(arrived, 3);
        threads.at(rw_batch_index()) = std::this_thread::get_id();
        f[0] = std::log(x[0]);  // The first step leaves the domain.
        return std::fegetround() == FE_UPWARD ? 0 : -1;
      });
  constexpr int kTraps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
#pragma omp parallel num_threads(2)  // The batch finds one thread, and starts another.
  feenableexcept(kTraps);
  std::fesetround(FE_UPWARD);
  const Outcome all = solve_batch(solver.get(), 1, Vector(3, 100), 3);
  std::array<int, 3> traps{};
#pragma omp parallel num_threads(3)
  {
    traps.at(omp_get_thread_num()) = fegetexcept();
    std::fesetenv(FE_DFL_ENV);
  }
  EXPECT_EQ(all.status, ROOTWARD_OK) << rw_last_error();
  EXPECT_THAT(traps, Each(kTraps));
  EXPECT_EQ(std::set(threads.begin(), threads.end()).size(), 3);
}

TEST(Batch, RunsInsideTheHostsRegionAndInsideAnotherBatch) {
  static const Solver kInner(problems::circle_and_cubic());
  static const Vector kStarts = starts_around({2, 3}, 20);
  static const Outcome kExpected = solve_batch(kInner.handle(), 2, kStarts, 1);
  std::vector<Outcome> found(2);
#pragma omp parallel for num_threads(2)
  for (int k = 0; k < 2; ++k) found[k] = solve_batch(kInner.handle(), 2, kStarts, 2);
  EXPECT_THAT(found, Each(kExpected));

  const problems::SolverHandle outer =
      scalar_solver([](int64_t, int64_t, const double* x, double* f, void*) {
        const bool is_right = solve_batch(kInner.handle(), 2, kStarts, 2) == kExpected;
        f[0] = x[0] - static_cast<double>(rw_batch_index());
        return is_right ? 0 : -1;
      });
  EXPECT_THAT(solve_batch(outer.get(), 1, Vector(3, 7), 2).x, ElementsAre(0, 1, 2));
}

TEST(Batch, LeavesThreadSettingsAloneAndDoesNotCrowdOpenBlas) {
  const auto get = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "openblas_get_num_threads"));
  const auto set = reinterpret_cast<void (*)(int)>(dlsym(RTLD_DEFAULT, "openblas_set_num_threads"));
  const auto kind = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "openblas_get_parallel"));
  if (kind == nullptr || kind() != 1) GTEST_SKIP() << "this BLAS is not OpenBLAS on pthreads";
  const int before = get();
  const int inner = 2;
  set(inner);
  omp_set_num_threads(5);
  std::atomic<int> team = 0;
  problems::Problem large =
      problems::from_formula("large", 120, Vector(120, 1), [&](auto* x, auto* f) {
        team = get() == inner ? omp_get_num_threads() : 1000;
        for (int i = 0; i < 120; ++i) f[i] = x[i] * x[i] + x[(i + 1) % 120] - 3;
      });
  const Solver solver(large, {Goal::kRoots, Derivatives::kDifferences});
  const Vector starts = starts_around(large.x0, 4);
  const Outcome all = solve_batch(solver.handle(), 120, starts, 4);
  EXPECT_LE(team, std::max(omp_get_num_procs() / inner, 1));
  EXPECT_EQ(all, solve_batch(solver.handle(), 120, starts, 1));
  EXPECT_EQ(get(), inner);
  EXPECT_EQ(omp_get_max_threads(), 5);
  set(before);
}

TEST(Batch, MisuseIsRefusedAndMarksEveryStatus) {
  const Solver solver(problems::circle_and_cubic());
  Vector x{2, 3, 2, 3}, errors(4);
  const auto refusal = [&](const rw_solver* pattern, int64_t n, double* starts, int threads,
                           double* standard_errors) {
    std::vector<int32_t> statuses(2);
    const rw_status status = rw_batch_solve(pattern, 2, n, starts, threads, statuses.data(),
                                            nullptr, nullptr, standard_errors, nullptr, 0);
    EXPECT_LT(status, 0);
    EXPECT_THAT(statuses, Each(status));
    EXPECT_THAT(x, ElementsAre(2, 3, 2, 3));
    return std::string(rw_last_error());
  };
  EXPECT_THAT(refusal(nullptr, 2, x.data(), 1, nullptr), HasSubstr("solver is NULL"));
  EXPECT_THAT(refusal(solver.handle(), 3, x.data(), 1, nullptr), HasSubstr("length 3"));
  EXPECT_THAT(refusal(solver.handle(), 2, nullptr, 1, nullptr), HasSubstr("x is NULL"));
  EXPECT_THAT(refusal(solver.handle(), 2, x.data(), -1, nullptr), HasSubstr("threads = -1"));
  EXPECT_THAT(refusal(solver.handle(), 2, x.data(), 1, errors.data()), HasSubstr("least squares"));

  rw_problem* split = nullptr;
  rw_problem_create_distributed_roots(
      2, 2, ROOTWARD_SPLIT_RESIDUALS, 0, 1, [](int64_t, double*, int32_t, void*) { return 0; },
      nullptr, &split);
  rw_problem_set_residual(split, square_root);
  EXPECT_THAT(refusal(problems::create_solver(split).get(), 2, x.data(), 1, nullptr),
              HasSubstr("distributed"));
  rw_problem_destroy(split);

  EXPECT_EQ(solve_batch(solver.handle(), 2, {}, 0).status, ROOTWARD_OK);
  EXPECT_EQ(solve_batch(solver.handle(), 2, x, INT32_MAX).status, ROOTWARD_OK);
}

}  // namespace
