#include <gmock/gmock.h>

#include "../../capi/shell.h"
#include "methods/multilevel/coarse_level.h"
#include "problems/grid_energy.h"
#include "problems/objective.h"

namespace problems {
namespace {

using testing::HasSubstr;
using TransferHandle = std::unique_ptr<rw_transfer, decltype(&rw_transfer_destroy)>;
using Sizes = std::vector<int64_t>;

TransferHandle grid(const Sizes& fine, const Sizes& coarse, int32_t points,
                    int32_t layout = ROOTWARD_ROW_MAJOR) {
  rw_transfer* transfer = nullptr;
  require(rw_transfer_create_grid(std::ssize(fine), fine.data(), coarse.data(), points, layout,
                                  &transfer));
  return {transfer, rw_transfer_destroy};
}

Vector product(const TransferHandle& transfer, const Vector& v, int64_t rows, int transposed = 0) {
  Vector result(rows);
  require(
      rw_transfer_apply(transfer.get(), transposed, std::ssize(v), v.data(), rows, result.data()));
  return result;
}

struct Solve {
  Solve(GridEnergy& solved, int derivatives = 2, const char* method = "multilevel")
      : energy(solved), solver(energy.solver(energy.problem(derivatives, true).get(), method)) {}

  Solve& set(const char* name, int64_t value) {
    require(rw_solver_set_int(solver.get(), name, value));
    return *this;
  }
  rw_status run(double amplitude = 1) {
    x = energy.start(amplitude);
    energy.work = 0;
    require(rw_solver_start(solver.get(), std::ssize(x), x.data()));
    return resume();
  }
  rw_status resume() {
    const rw_status status = rw_solver_solve(solver.get());
    require(rw_solver_get_x(solver.get(), std::ssize(x), x.data()));
    return status;
  }
  int64_t count(const char* name) const {
    int64_t value = 0;
    require(rw_solver_get_int(solver.get(), name, &value));
    return value;
  }

  GridEnergy& energy;
  SolverHandle solver;
  Vector x;
};

// f(x + P s) - f(x) against mu(s) - mu(0), and the same for the gradient and the Hessian.
TEST(Coherence, LeavesAnErrorOfTheNextOrder) {
  namespace rw = rootward;
  GridEnergy energy(15);
  const ProblemHandle handle = energy.problem(3, true);
  const rw::Problem& fine_problem = *handle->problem;
  const rw::Hierarchy::Level& level = fine_problem.attachment<rw::Hierarchy>()->levels[0];
  const rw::Spaces spaces;
  const rw::Bounds bounds;
  rw::Evaluator fine_gate(fine_problem, spaces);
  rw::Evaluator coarse_gate(*level.problem, spaces);
  fine_gate.user = coarse_gate.user = &energy;
  rw::CallbackObjective fine(fine_problem, fine_gate, bounds);
  rw::CallbackObjective coarse(*level.problem, coarse_gate, bounds);
  rw::LevelTransfer transfer(level, coarse_gate);
  rw::Point point(225, 225);
  transfer.start(point.x);
  rw::copy(energy.start(3), point.x);
  point.merit = fine.value(point.x);
  fine.gradient(point.x, point.merit, point.f);
  rw::OperatorQuadraticModel model(fine, 225);
  model.move_to({point.x, point.f});
  const rw::Finer finer{fine, model, point};
  const Vector direction = energy.start(1);

  for (const bool is_dense : {false, true}) {
    for (int order = 1; order <= 3; ++order) {
      rw::CoherentObjective coherent(coarse, transfer, 49, 225);
      coherent.configure(order, is_dense);
      rw::Point origin(49, 49);
      transfer.restrict_state(point.x, origin.x);
      transfer.restrict_gradient(point.f, origin.f);
      ASSERT_TRUE(coherent.anchor(finer, 1.5, origin));
      const auto errors = [&](double size) {
        Vector s(direction.begin(), direction.begin() + 49);
        rw::scale(size, s, s);
        Vector x(225);
        transfer.prolong(s, x);
        rw::add_scaled(1, point.x, x);
        rw::add_scaled(1, origin.x, s);
        const Vector v(49, 1);
        Vector fine_v(225);
        Vector derivative(225);
        Vector expected(49);
        Vector actual(49);
        const auto mismatch = [&] {
          transfer.restrict_gradient(derivative, expected);
          rw::add_scaled(-1, expected, actual);
          return norm(actual);
        };
        Vector found{fine.value(x) - point.merit - (coherent.value(s) - origin.merit)};
        fine.gradient(x, NAN, derivative);
        coherent.gradient(s, NAN, actual);
        found.push_back(mismatch());
        transfer.prolong(v, fine_v);
        fine.hessian_product({x, {}}, fine_v, derivative);
        coherent.hessian_product({s, {}}, v, actual);
        found.push_back(mismatch());
        return found;
      };
      const Vector larger = errors(0.04);
      const Vector smaller = errors(0.02);
      for (int derivative = 0; derivative <= 2; ++derivative) {
        EXPECT_NEAR(std::log2(larger[derivative] / smaller[derivative]), order + 1 - derivative,
                    0.05);
      }
    }
  }
}

TEST(Multilevel, TakesAsFewStepsOnAnyGrid) {
  for (const auto& [side, error] :
       {std::pair{31, 7.20e-4}, {63, 1.77e-4}, {100, 7.03e-5}, {255, 1.09e-5}}) {
    GridEnergy energy(side);
    for (const int nested : {0, 1}) {
      Solve solve(energy);
      ASSERT_EQ(solve.set("nested_start", nested).run(), ROOTWARD_OK) << rw_last_error();
      EXPECT_LE(solve.count("iterations"), 20);
      EXPECT_GE(solve.count("accepted_coarse_steps"), 3);
      EXPECT_LE(energy.work, 160);
      EXPECT_NEAR(energy.error(solve.x), error, 0.01 * error);
    }
  }
}

TEST(Multilevel, SolvesInEveryOrderAndVariant) {
  GridEnergy energy(15, 3);
  for (const char* variant : {"smoothing", "factorizing"}) {
    for (int order = 1; order <= 3; ++order) {
      for (const int derivatives : {1, 3}) {
        SCOPED_TRACE(testing::Message() << variant << order << derivatives);
        Solve solve(energy, derivatives);
        require(rw_solver_set_string(solve.solver.get(), "variant", variant));
        solve.set("order", order).set("coherence", order).set("nested_start", 0);
        ASSERT_EQ(solve.run(6), ROOTWARD_OK) << rw_last_error();
        EXPECT_LT(energy.error(solve.x), 3.1e-3);
        EXPECT_GE(solve.count("accepted_coarse_steps"), 1);
        EXPECT_LE(solve.count("iterations"), order == 1 ? 120 : 30);
      }
    }
  }
}

TEST(Multilevel, LearnsTheUnitsOfTheCoarseObjectives) {
  for (const double power : {-1.0, 1.0, 3.0}) {
    GridEnergy energy(127);
    energy.weight_power = power;
    Solve solve(energy);
    ASSERT_EQ(solve.run(), ROOTWARD_OK);
    EXPECT_LE(energy.work, 250) << power;
  }
}

TEST(Multilevel, IsTheDefaultAndReachesFullAccuracy) {
  GridEnergy energy(127);
  Solve solve(energy);
  solve.solver = create_solver(energy.problem(2, true).get());
  require(rw_solver_set_user(solve.solver.get(), &energy));
  ASSERT_EQ(solve.run(), ROOTWARD_OK);
  EXPECT_LE(energy.work, 250);
  double gradient_norm = 1;
  require(rw_solver_get_real(solve.solver.get(), "gradient_norm", &gradient_norm));
  EXPECT_LT(gradient_norm, 1e-2 * energy.tolerance());

  const Vector upper(solve.x.size(), 0.5);
  require(rw_solver_set_bounds(solve.solver.get(), std::ssize(upper), nullptr, upper.data()));
  require(rw_solver_set_real(solve.solver.get(), "gradient_tolerance", 1e-6));
  ASSERT_EQ(solve.run(), ROOTWARD_OK);
  EXPECT_EQ(max_norm(solve.x), 0.5);
}

// Two levels of 15 by 15 and 7 by 7 points, joined by callbacks, one of whose calls can be spoilt.
struct TwoLevels {
  GridEnergy energy{15};
  TransferHandle inner = grid({15, 15}, {7, 7}, ROOTWARD_GRID_INTERIOR);
  int calls = 0;
  int spoilt_call = 0;
  int32_t code = 2;

  template <int kTransposed>
  static int32_t apply(int64_t rows, int64_t columns, const double* v, double* result,
                       void* context) {
    TwoLevels& self = *static_cast<TwoLevels*>(context);
    if (kTransposed) std::swap(rows, columns);
    rw_transfer_apply(self.inner.get(), kTransposed, columns, v, rows, result);
    return ++self.calls == self.spoilt_call ? self.code : 0;
  }
  SolverHandle solver(rw_objective_fn coarse_value = GridEnergy::value) {
    const ProblemHandle fine = energy.problem(2, false);
    const ProblemHandle coarse = GridEnergy(7).problem(2, false);
    require(rw_problem_set_objective(coarse.get(), coarse_value));
    rw_transfer* transfer = nullptr;
    require(rw_transfer_create_callbacks(225, 49, apply<0>, apply<1>, this, &transfer));
    const TransferHandle owner(transfer, rw_transfer_destroy);
    require(rw_problem_add_level(fine.get(), coarse.get(), transfer, nullptr));
    return energy.solver(fine.get(), "multilevel");
  }
};

TEST(Multilevel, ResumesWithTheIteratesOfAnUnbrokenRun) {
  TwoLevels levels;
  Solve solve(levels.energy);
  solve.solver = levels.solver();
  ASSERT_EQ(solve.run(), ROOTWARD_OK);
  const Vector unbroken = solve.x;
  const int total = levels.calls;
  for (levels.spoilt_call = 3; levels.spoilt_call <= total; ++levels.spoilt_call) {
    levels.calls = 0;
    ASSERT_EQ(solve.run(), ROOTWARD_STOPPED);
    ASSERT_EQ(solve.resume(), ROOTWARD_OK);
    ASSERT_EQ(solve.x, unbroken) << levels.spoilt_call;
  }
}

TEST(Multilevel, SurvivesAUselessCoarseProblem) {
  for (const rw_objective_fn value : std::initializer_list<rw_objective_fn>{
           [](int64_t, const double*, double*, void*) { return 1; },
           [](int64_t, const double*x, double*f, void*) { return *f = -1e6 * square(x[0]), 0; }}) {
    TwoLevels levels;
    Solve solve(levels.energy);
    solve.solver = levels.solver(value);
    ASSERT_EQ(solve.run(), ROOTWARD_OK) << rw_last_error();
    EXPECT_LT(levels.energy.error(solve.x), 3.1e-3);
    EXPECT_LE(solve.count("iterations"), 40);
  }
}

TEST(Hierarchy, ThatDoesNotFitIsRefusedNamingTheLevel) {
  const ProblemHandle fine = GridEnergy(31, 15).problem(1, true);
  const ProblemHandle coarse = GridEnergy(7).problem(1, false);
  const TransferHandle fits = grid({15, 15}, {7, 7}, ROOTWARD_GRID_INTERIOR);
  const TransferHandle skips = grid({31, 31}, {7, 7}, ROOTWARD_GRID_INTERIOR);
  EXPECT_EQ(rw_problem_add_level(fine.get(), coarse.get(), skips.get(), nullptr),
            ROOTWARD_INVALID_ARGUMENT);
  EXPECT_THAT(rw_last_error(), HasSubstr("level 2 does not fit: its prolongation is 961 by 49"));
  EXPECT_EQ(rw_problem_add_level(fine.get(), coarse.get(), fits.get(), fits.get()),
            ROOTWARD_INVALID_ARGUMENT);
  EXPECT_THAT(rw_last_error(), HasSubstr("level 2 does not fit: its restriction"));
  EXPECT_EQ(rw_problem_add_level(fine.get(), coarse.get(), fits.get(), nullptr), ROOTWARD_OK);
  EXPECT_EQ(rw_problem_set_gradient(coarse.get(), nullptr), ROOTWARD_INVALID_ARGUMENT);
  EXPECT_THROW(create_solver(coarse.get(), "multilevel"), std::runtime_error);
}

TEST(Transfer, InterpolatesOnEveryKindOfGrid) {
  EXPECT_EQ(product(grid({5}, {2}, ROOTWARD_GRID_INTERIOR), {2, 4}, 5), (Vector{1, 2, 3, 4, 2}));
  EXPECT_EQ(product(grid({5}, {3}, ROOTWARD_GRID_VERTICES), {2, 4, 0}, 5), (Vector{2, 3, 4, 2, 0}));
  EXPECT_EQ(product(grid({4}, {2}, ROOTWARD_GRID_CELLS), {0, 4}, 4), (Vector{0, 1, 3, 4}));
  EXPECT_EQ(product(grid({4}, {2}, ROOTWARD_GRID_PERIODIC), {0, 4}, 4), (Vector{0, 2, 4, 2}));
  EXPECT_EQ(product(grid({3, 2}, {1, 2}, ROOTWARD_GRID_INTERIOR), {2, 4}, 6),
            (Vector{1, 2, 2, 4, 1, 2}));
  EXPECT_EQ(product(grid({3, 2}, {1, 2}, ROOTWARD_GRID_INTERIOR, ROOTWARD_COL_MAJOR), {2, 4}, 6),
            (Vector{1, 2, 1, 2, 4, 2}));
  EXPECT_EQ(product(grid({3, 3, 3}, {1, 1, 1}, ROOTWARD_GRID_INTERIOR), Vector(27, 1), 1, 1),
            Vector{8});
  EXPECT_THROW(grid({3}, {4}, ROOTWARD_GRID_INTERIOR), std::runtime_error);
  EXPECT_THROW(grid({1 << 20, 1 << 20}, {2, 2}, ROOTWARD_GRID_INTERIOR), std::runtime_error);
}

TEST(Transfer, TakesEntriesInAnyOrder) {
  const Sizes rows{3, 1, 3, 3};
  const Sizes columns{2, 1, 1, 2};
  const Vector values{1, 2, 3, 4};
  rw_transfer* transfer = nullptr;
  const auto create = [&](int32_t first_index) {
    return rw_transfer_create_sparse(3, 2, 4, rows.data(), columns.data(), values.data(),
                                     first_index, &transfer);
  };
  EXPECT_EQ(create(0), ROOTWARD_INVALID_ARGUMENT);
  EXPECT_THAT(rw_last_error(), HasSubstr("entry 0 has row index 3"));
  require(create(1));
  EXPECT_EQ(product({transfer, rw_transfer_destroy}, {1, 10}, 3), (Vector{2, 0, 53}));
}

}  // namespace
}  // namespace problems
