#include <gmock/gmock.h>
#include <rootward/groups.h>
#include <rootward/operators.h>

#include <filesystem>

#include "linalg/ruge_stueben.h"
#include "problems/nist.h"
#include "problems/solver.h"

namespace problems {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

Vector dense_column(const rootward::Coarsening& coarsening, size_t column, size_t rows) {
  Vector dense(rows);
  for (const auto& [row, value] : coarsening.interpolation.at(column)) dense.at(row) = value;
  return dense;
}

TEST(RugeStueben, TheSecondDifferenceGivesLinearInterpolation) {
  Vector entries(49);
  const rootward::Matrix a{entries.data(), 7, 7};
  for (int i = 0; i < 7; ++i) {
    a(i, i) = 2;
    if (i > 0) a(i, i - 1) = a(i - 1, i) = -1;
  }
  const rootward::Coarsening coarsening = rootward::ruge_stueben(a, 0.25);
  ASSERT_THAT(coarsening.kept, ElementsAre(1, 3, 5));
  EXPECT_THAT(dense_column(coarsening, 0, 7), ElementsAre(0.5, 1, 0.5, 0, 0, 0, 0));
  EXPECT_THAT(dense_column(coarsening, 1, 7), ElementsAre(0, 0, 0.5, 1, 0.5, 0, 0));
  EXPECT_THAT(dense_column(coarsening, 2, 7), ElementsAre(0, 0, 0, 0, 0.5, 1, 0.5));
}

TEST(RugeStueben, InterpolatesPositiveCouplingsAndKeepsLoneNodes) {
  const Vector entries{9, 2, -4, 0, 2, 5, 1, 0, -4, 1, 7, 0, 0, 0, 0, 1};
  const rootward::Coarsening coarsening = rootward::ruge_stueben({entries.data(), 4, 4}, 0.9);
  ASSERT_THAT(coarsening.kept, ElementsAre(0, 3));
  // Node 1 spreads its positive couplings over node 0; node 2 adds its own to the diagonal.
  EXPECT_THAT(dense_column(coarsening, 0, 4), ElementsAre(1, -3.0 / 5, 4.0 / 8, 0));
}

constexpr int64_t kNeurons = 8;

// A network of sines on m samples of a smooth function; its variables go neuron by neuron.
Problem small_network(int64_t m) {
  return from_formula("network", m, Random(3).normals(3 * kNeurons + 1), [m](auto* x, auto* f) {
    for (int64_t i = 0; i < m; ++i) {
      const double t = 2 * static_cast<double>(i) / static_cast<double>(m);
      f[i] = x[3 * kNeurons] - std::exp(-t * t);
      for (int64_t k = 0; k < kNeurons; ++k)
        f[i] = f[i] + x[3 * k] * sin(x[3 * k + 1] * t + x[3 * k + 2]);
    }
  });
}

Setup by_neurons(Derivatives derivatives = Derivatives::kColumnMajor) {
  return {Goal::kLeastSquares, derivatives, "multilevel", [](rw_problem* problem) {
            std::vector<int64_t> labels(3 * kNeurons + 1, -1);
            for (int64_t j = 0; j < 3 * kNeurons; ++j) labels[j] = j / 3;
            return rw_problem_set_groups(problem, 3 * kNeurons + 1, labels.data());
          }};
}

TEST(MultilevelLm, BothModelsHaveTheirStepsAcceptedInEveryShapeAndLayout) {
  for (const char* model : {"galerkin", "subnetwork"}) {
    for (const Derivatives derivatives : kAllDerivatives) {
      for (const int64_t m : {6, 40}) {
        SCOPED_TRACE(testing::Message() << model << ", " << derivatives << ", m = " << m);
        Solver solver(small_network(m), by_neurons(derivatives));
        solver.set_string("coarse_model", model).set_real("residual_tolerance", 1e-3);
        ASSERT_EQ(solver.solve(), ROOTWARD_OK) << solver.message();
        EXPECT_LE(norm(solver.problem().residual_at(solver.x())), 1e-3);
        EXPECT_LT(solver.get_int("coarse_unknowns"), 3 * kNeurons);
        EXPECT_EQ(solver.get_int("coarse_unknowns") % 3, 1);
        EXPECT_GT(2 * solver.get_int("accepted_coarse_steps"), solver.get_int("coarse_steps"));
        EXPECT_GT(solver.get_real("total_flops"), solver.get_real("product_flops"));
      }
    }
  }
}

TEST(MultilevelLm, CountsTwoFlopsForEachEntryInEachProduct) {
  // The columns are orthogonal and of one length, so CGLS takes one iteration.
  Solver solver(from_formula("plane", 3, {1, 1},
                             [](auto* x, auto* f) {
                               f[0] = x[0] - 3;
                               f[1] = x[1] + 5;
                               f[2] = 0 * x[0] + 1;
                             }),
                {.goal = Goal::kLeastSquares, .method = "multilevel"});
  ASSERT_EQ(solver.start(), ROOTWARD_OK);
  ASSERT_EQ(solver.step(), ROOTWARD_CONTINUE);
  EXPECT_EQ(solver.get_real("product_flops"), 4 * 2 * 3 * 2);  // The gradient, and three in CGLS.
  ASSERT_EQ(solver.resume(), ROOTWARD_OK);
  EXPECT_THAT(solver.x(), Pointwise(DoubleNear(1e-9), Vector{3, -5}));
}

TEST(MultilevelLm, StoppingAndResumingGivesTheUnbrokenRun) {
  for (const char* model : {"galerkin", "subnetwork"}) {
    int64_t calls = 0;
    int64_t stop_at = -1;
    Problem problem = small_network(6);
    problem.residual = [&, residual = problem.residual](const double* x, double* f) {
      return ++calls == stop_at ? -1 : residual(x, f);
    };
    Solver solver(problem, by_neurons());
    solver.set_string("coarse_model", model);
    ASSERT_EQ(solver.solve(), ROOTWARD_OK) << solver.message();
    const Vector expected = solver.x();
    const double flops = solver.get_real("total_flops");
    const int64_t total = calls;
    for (stop_at = 2; stop_at <= total; stop_at += stop_at + 40 < total ? 7 : 1) {
      calls = 0;
      ASSERT_EQ(solver.solve(), ROOTWARD_STOPPED);
      ASSERT_TRUE(std::isfinite(norm(solver.residual())));
      ASSERT_EQ(solver.resume(), ROOTWARD_OK);
      ASSERT_EQ(solver.x(), expected) << model << ", stopped at call " << stop_at;
      ASSERT_EQ(solver.get_real("total_flops"), flops);
    }
  }
}

TEST(MultilevelLm, AWrongJacobianIsNoSuccess) {
  Problem problem = circle_and_cubic();
  problem.jacobian = [jacobian = problem.jacobian](const double* x, double* entries) {
    jacobian(x, entries);
    for (int k = 0; k < 4; ++k) entries[k] = -entries[k];
    return 0;
  };
  Solver solver(problem, {.goal = Goal::kLeastSquares, .method = "multilevel"});
  EXPECT_EQ(solver.solve(), ROOTWARD_STALLED);
  EXPECT_THAT(solver.message(), HasSubstr("Jacobian"));
}

TEST(MultilevelLm, ReachesNistsValuesFromTheNearStarts) {
  if (!std::filesystem::is_directory(ROOTWARD_NIST_DIR)) GTEST_SKIP() << "no " ROOTWARD_NIST_DIR;
  int certified = 0;
  for (const std::string& name : nist_names()) {
    const NistSet set = read_nist(ROOTWARD_NIST_DIR, name);
    Solver solver(set.problem, {.goal = Goal::kLeastSquares, .method = "multilevel"});
    EXPECT_EQ(solver.solve(set.starts[1]), ROOTWARD_OK) << name << ": " << solver.message();
    const double digits = correct_digits(solver.x(), set.certified_values);
    EXPECT_TRUE(digits >= 6 || digits < 1) << name << " ended near the minimum, but not at it";
    certified += digits >= 6 ? 1 : 0;
  }
  EXPECT_GE(certified, 26);  // The sets have other local minima too.
}

TEST(MultilevelLm, RefusesUnlikeGroupsAndOperators) {
  const ProblemHandle problem = create_problem(Goal::kLeastSquares, 3, 3);
  EXPECT_EQ(rw_problem_set_groups(problem.get(), 3, std::array<int64_t, 3>{4, 4, 7}.data()),
            ROOTWARD_INVALID_ARGUMENT);
  EXPECT_THAT(rw_last_error(), HasSubstr("group 7 has 1"));
  EXPECT_EQ(rw_problem_set_groups(problem.get(), 3, std::array<int64_t, 3>{-1, -1, -2}.data()),
            ROOTWARD_INVALID_ARGUMENT);
  rw_problem_set_residual(problem.get(),
                          [](int64_t, int64_t, const double*, double*, void*) { return 1; });
  ASSERT_EQ(rw_problem_set_jacobian_products(problem.get(), nullptr, nullptr), ROOTWARD_OK);
  rw_solver* solver = nullptr;
  EXPECT_EQ(rw_solver_create(problem.get(), "multilevel", &solver), ROOTWARD_UNSUPPORTED);
}

}  // namespace
}  // namespace problems
