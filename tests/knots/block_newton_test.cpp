// The method "block-newton" on a user's own problem.
#include <gmock/gmock.h>
#include <rootward/blocks.h>

#include <numbers>

#include "problems/solver.h"

namespace {

using problems::require;
using problems::Vector;

// The sum of (d_j - d_{j-1})^2 / 2 + quartic d_j^4 over d = x - 1, with d = 0 beyond both ends.
struct Chain {
  static double offset(int64_t n, const double* x, int64_t j) {
    return j < 0 || j >= n ? 0 : x[j] - 1;
  }
  static int32_t objective(int64_t n, const double* x, double* value, void* user) {
    *value = 0;
    for (int64_t j = 0; j <= n; ++j) {
      *value += std::pow(offset(n, x, j) - offset(n, x, j - 1), 2) / 2 +
                static_cast<Chain*>(user)->quartic * std::pow(offset(n, x, j), 4);
    }
    return static_cast<Chain*>(user)->answer();
  }
  static int32_t gradient(int64_t n, const double* x, double* gradient, void* user) {
    for (int64_t j = 0; j < n; ++j) {
      gradient[j] = 2 * offset(n, x, j) - offset(n, x, j - 1) - offset(n, x, j + 1) +
                    4 * static_cast<Chain*>(user)->quartic * std::pow(x[j] - 1, 3);
    }
    return static_cast<Chain*>(user)->answer();
  }
  static int32_t hessian(int64_t n, const double* x, double* hessian, void* user) {
    for (int64_t j = 0; j < n; ++j) {
      hessian[j + j * n] = 2 + 12 * static_cast<Chain*>(user)->quartic * std::pow(x[j] - 1, 2);
      if (j + 1 < n) hessian[j + 1 + j * n] = -1;
    }
    return static_cast<Chain*>(user)->answer();
  }

  // Odd variables form one block and even ones the other. `derivatives` says how many are given.
  Chain(int64_t size, int derivatives) : n(size) {
    rw_problem* problem = nullptr;
    require(rw_problem_create_minimization(n, &problem));
    const problems::ProblemHandle owner(problem, rw_problem_destroy);
    require(rw_problem_set_objective(problem, objective));
    if (derivatives > 0) require(rw_problem_set_gradient(problem, gradient));
    if (derivatives > 1) require(rw_problem_set_hessian(problem, hessian));
    std::vector<int64_t> labels(n);
    for (int64_t j = 0; j < n; ++j) labels[j] = j % 2 == 0 ? 7 : -3;
    require(rw_problem_set_blocks(problem, n, labels.data()));
    solver = problems::create_solver(problem, "block-newton");
    require(rw_solver_set_user(solver.get(), this));
  }

  int32_t answer() { return ++calls == stop_at ? -1 : 0; }
  void start() const { require(rw_solver_start(solver.get(), n, Vector(n, 3.0).data())); }
  [[nodiscard]] Vector x() const {
    Vector x(n);
    require(rw_solver_get_x(solver.get(), n, x.data()));
    return x;
  }
  [[nodiscard]] double radius() const {
    double radius = 0;
    require(rw_solver_compute_block_radius(solver.get(), n, Vector(n, 1.0).data(), &radius));
    return radius;
  }

  int64_t n;
  double quartic = 1;
  int calls = 0;
  int stop_at = -1;
  problems::SolverHandle solver{nullptr, rw_solver_destroy};
};

TEST(BlockNewton, ConvergesWithAnyDerivatives) {
  for (int derivatives = 0; derivatives < 3; ++derivatives) {
    Chain chain(7, derivatives);
    chain.start();
    ASSERT_EQ(rw_solver_solve(chain.solver.get()), ROOTWARD_OK) << rw_last_error();
    EXPECT_THAT(chain.x(), testing::Each(testing::DoubleNear(1, derivatives > 0 ? 1e-11 : 1e-7)));
    EXPECT_NEAR(chain.radius(), std::pow(std::cos(std::numbers::pi / 8), 2),
                (std::array{1e-3, 1e-6, 1e-14}[derivatives]));
  }
}

TEST(BlockNewton, TheRadiusIsTheObservedRate) {
  for (const double step_size : {0.5, 1.0, 1.3}) {
    Chain chain(9, 2);
    chain.quartic = 0;
    require(rw_solver_set_real(chain.solver.get(), "step_size", step_size));
    chain.start();
    for (int k = 0; k < 60; ++k) ASSERT_EQ(rw_solver_step(chain.solver.get()), ROOTWARD_CONTINUE);
    const double before = chain.x()[4] - 1, radius = chain.radius();
    rw_solver_step(chain.solver.get());
    EXPECT_NEAR((chain.x()[4] - 1) / before, radius, 1e-6);
  }
}

TEST(BlockNewton, ADivergingPlainIterationFailsAndKeepsTheBestPoint) {
  Chain chain(4, 2);
  chain.quartic = 0;
  require(rw_solver_set_real(chain.solver.get(), "step_size", 2.5));
  EXPECT_GT(chain.radius(), 1);
  chain.start();
  EXPECT_GT(rw_solver_solve(chain.solver.get()), ROOTWARD_CONTINUE);
  EXPECT_EQ(chain.x(), Vector(4, 3.0));
}

TEST(BlockNewton, ResumingGivesTheUnbrokenResult) {
  for (int derivatives = 0; derivatives < 3; ++derivatives) {
    Chain chain(3, derivatives);
    chain.start();
    const int first = chain.calls;
    require(rw_solver_solve(chain.solver.get()));
    const Vector whole = chain.x();
    for (int stop = first + 1, last = chain.calls; stop <= last; stop += 1 + last / 150) {
      chain.calls = 0;
      chain.stop_at = stop;
      chain.start();
      ASSERT_EQ(rw_solver_solve(chain.solver.get()), ROOTWARD_STOPPED);
      ASSERT_EQ(rw_solver_solve(chain.solver.get()), ROOTWARD_OK);
      ASSERT_EQ(chain.x(), whole) << stop;
    }
  }
}

TEST(BlockNewton, NeedsBlocks) {
  rw_problem* problem = nullptr;
  require(rw_problem_create_minimization(2, &problem));
  const problems::ProblemHandle owner(problem, rw_problem_destroy);
  require(rw_problem_set_objective(problem, Chain::objective));
  EXPECT_EQ(rw_problem_set_blocks(problem, 2, nullptr), ROOTWARD_INVALID_ARGUMENT);
  rw_solver* solver = nullptr;
  EXPECT_EQ(rw_solver_create(problem, "block-newton", &solver), ROOTWARD_UNSUPPORTED);
  EXPECT_THAT(rw_last_error(), testing::HasSubstr("rw_problem_set_blocks"));
}

}  // namespace
