#include <gmock/gmock.h>
#include <rootward/fitting.h>
#include <rootward/pde.h>

#include "models/collocation/equation.h"
#include "problems/solver.h"

namespace problems {
namespace {

using testing::HasSubstr;
using PdeHandle = std::unique_ptr<rw_pde, decltype(&rw_pde_destroy)>;

struct Calls {
  int64_t made = 0;
  int64_t stop_at = -1;

  int32_t next() { return ++made == stop_at ? -1 : 0; }
};

// Nonlinear, and in every entry of the jet. In one dimension: u'' + u u' + exp(u) = 0.
int32_t tangled(int64_t count, int64_t n, const double* /*z*/, const double* u, const double* du,
                const double* d2u, double* residual, void* calls) {
  for (int64_t i = 0; i < count; ++i) {
    residual[i] = std::exp(u[i]);
    for (int64_t j = 0; j < n; ++j)
      residual[i] += u[i] * du[n * i + j] / static_cast<double>(1 + j);
    for (int64_t k = 0; k < n * n; ++k)
      residual[i] += d2u[n * n * i + k] / static_cast<double>(1 + k);
  }
  return static_cast<Calls*>(calls)->next();
}

int32_t robin(int64_t count, int64_t n, const double* z, double* values, double* /*alpha*/,
              double* beta, void* calls) {
  for (int64_t i = 0; i < count; ++i) {
    values[i] = z[n * i] / 4;
    beta[i] = 0.1;
  }
  return static_cast<Calls*>(calls)->next();
}

PdeHandle tangled_box(int64_t dimension) {
  rw_pde* pde = nullptr;
  require(rw_pde_create_box(dimension, Vector{-0.5, 2, 0}.data(), Vector{0.7, 5, 0.5}.data(),
                            tangled, &pde));
  return {pde, rw_pde_destroy};
}

struct Solve {
  Solve(int64_t dimension, const char* method, int64_t neurons, const char* activation = "tanh") {
    const PdeHandle pde = tangled_box(dimension);
    require(rw_pde_add_condition(pde.get(), ROOTWARD_WHOLE_BOUNDARY, robin));
    require(rw_pde_set_activation(pde.get(), activation));
    rw_problem* made = nullptr;
    require(rw_pde_create_problem(pde.get(), neurons, &made));
    problem.reset(made);
    require(rw_pde_get_sizes(made, nullptr, &n));
    solver = create_solver(made, method);
    require(rw_solver_set_user(solver.get(), &calls));
  }
  [[nodiscard]] Vector x() const {
    Vector values(n);
    require(rw_solver_get_x(solver.get(), n, values.data()));
    return values;
  }

  Calls calls;
  int64_t n = 0;
  ProblemHandle problem{nullptr, rw_problem_destroy};
  SolverHandle solver{nullptr, rw_solver_destroy};
};

TEST(Pde, TheJacobianOfAllWeightsAgreesWithDifferences) {
  for (const char* activation : {"tanh", "logistic", "bipolar_sigmoid", "softplus", "sine"}) {
    for (const int64_t dimension : {1, 2, 3}) {
      const Solve solve(dimension, "lm", 3, activation);
      double error = 1;
      ASSERT_EQ(
          rw_solver_check_derivatives(solve.solver.get(), solve.n,
                                      Random(1).normals(solve.n).data(), &error, nullptr, nullptr),
          ROOTWARD_OK);
      EXPECT_LT(error, 1e-6) << activation << " in " << dimension << "D";
    }
  }
}

TEST(Pde, PartialsOfALinearEquationLoseNoDigitsInAnyUnits) {
  using namespace rootward::collocation;
  const rw_pde_equation_fn linear = [](int64_t, int64_t, const double*, const double* u,
                                       const double* du, const double* d2u, double* residual,
                                       void* source) {
    *residual = 0.3 * *u - 0.7 * *du + 1.1 * *d2u - *static_cast<double*>(source);
    return 0;
  };
  const Description description(Vector{0}, Vector{1}, linear);
  for (double source : {1e-30, 1.0, 1e30}) {
    for (const double u : {0.0, source / 3}) {
      void* user = &source;
      Callbacks callbacks{description, user};
      const double z = 0.5;
      Equation equation(callbacks, &z, 1);
      Vector jet{u, u, u};
      Vector residual(1);
      Vector partials(3);
      ASSERT_TRUE(equation.evaluate({jet.data(), 1, 3}, residual));
      ASSERT_TRUE(equation.differentiate({jet.data(), 1, 3}, residual, {partials.data(), 1, 3}));
      EXPECT_THAT(partials, testing::Pointwise(testing::DoubleNear(2e-15), Vector{0.3, -0.7, 1.1}))
          << source << ", " << u;
    }
  }
}

TEST(Pde, StoppingAndResumingGivesTheUnbrokenRun) {
  for (const char* method : {"auto", "lm", "multilevel"}) {
    Solve solve(1, method, 24);
    rw_solver* solver = solve.solver.get();
    require(rw_solver_set_real(solver, "validation_tolerance", method[0] == 'a' ? 1e-9 : 1e-4));
    require(rw_pde_start(solver));
    solve.calls = {};
    const rw_status ending = rw_solver_solve(solver);
    const Vector expected = solve.x();
    const int64_t total = solve.calls.made;
    ASSERT_GT(total, 20) << method;
    for (int64_t stop_at = 1; stop_at <= total; stop_at += 1 + total / 12) {
      solve.calls = {};
      require(rw_pde_start(solver));
      solve.calls = {0, stop_at};
      ASSERT_EQ(rw_solver_solve(solver), ROOTWARD_STOPPED);
      ASSERT_EQ(solve.calls.made, stop_at);
      ASSERT_EQ(rw_solver_solve(solver), ending);
      ASSERT_EQ(solve.x(), expected) << method << ", stopped at call " << stop_at;
    }
  }
}

TEST(Pde, EveryWidthEndsWithAnHonestStatus) {
  for (const char* method : {"auto", "lm", "multilevel"}) {
    for (const int64_t neurons : {1, 2, 5, 33}) {
      const Solve solve(1, method, neurons);
      require(rw_solver_set_int(solve.solver.get(), "max_iterations", 20));
      require(rw_pde_start(solve.solver.get()));
      const rw_status status = rw_solver_solve(solve.solver.get());
      double miss = 0;
      double tolerance = 0;
      require(rw_solver_get_real(solve.solver.get(), "validation_residual", &miss));
      require(rw_solver_get_real(solve.solver.get(), "validation_tolerance", &tolerance));
      EXPECT_GE(status, 0);
      EXPECT_EQ(status == ROOTWARD_OK, miss <= tolerance) << method << ", " << neurons;
    }
  }
}

TEST(Pde, MisuseIsNamed) {
  const auto refuses = [](rw_status status, const char* cause) {
    EXPECT_EQ(status, ROOTWARD_INVALID_ARGUMENT) << cause;
    EXPECT_THAT(rw_last_error(), HasSubstr(cause));
  };
  const Vector ones(8, 1);
  rw_pde* none = nullptr;
  refuses(rw_pde_create_box(4, ones.data(), ones.data(), tangled, &none), "1, 2 or 3");
  refuses(rw_pde_create_box(1, ones.data(), ones.data(), tangled, &none), "axis 0");
  refuses(rw_pde_create_box(1, nullptr, ones.data(), tangled, &none), "lower is NULL");
  refuses(rw_pde_create_points(4, 2, ones.data(), tangled, &none), "1 distinct");
  const PdeHandle pde = tangled_box(2);
  rw_problem* problem = nullptr;
  refuses(rw_pde_create_problem(pde.get(), 0, &problem), "no boundary condition");
  refuses(rw_pde_add_condition(pde.get(), 4, nullptr), "part = 4");
  refuses(rw_pde_add_boundary(pde.get(), 1, 2, ones.data(), nullptr), "a box");
  refuses(rw_pde_set_activation(pde.get(), "relu"), "second derivative");
  require(rw_pde_add_condition(pde.get(), 3, nullptr));
  refuses(rw_pde_create_problem(pde.get(), 1 << 20, &problem), "16384");
  refuses(rw_pde_get_sizes(create_problem(Goal::kRoots, 1, 1).get(), nullptr, nullptr), "not from");
  const Solve solve(2, "auto", 1);
  refuses(rw_pde_evaluate(solve.problem.get(), solve.n, ones.data(), 1, 3, ones.data(), nullptr,
                          nullptr, nullptr),
          "3 coordinates");
}

}  // namespace
}  // namespace problems
