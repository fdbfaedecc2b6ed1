#include "harness.h"

namespace problems {
namespace {

using Form = LinearSolver::Form;
using testing::HasSubstr;

double two_to_one(double t) { return 2 - t; }

TEST(Linear, EveryShapeAndRankGivesTheLeastNormAnswer) {
  for (const auto& [m, n] : {std::pair{7, 7}, {61, 61}, {90, 50}, {50, 90}, {3, 200}, {200, 3}}) {
    const SingularVectors vectors(m, n, 3);
    const int order = std::min(m, n);
    for (const int rank : {order, order - 1, std::max(2, order / 2)}) {
      for (const Form form : LinearSolver::kForms) {
        SCOPED_TRACE(testing::Message() << m << " by " << n << ", rank " << rank << ", form "
                                        << static_cast<int>(form));
        LinearSystem system = vectors.with_values(rank, two_to_one);
        LinearSolver consistent(system, form);
        EXPECT_EQ(consistent.solve(), ROOTWARD_OK);
        EXPECT_LT(consistent.error(), 2e-14);
        if (rank == order) continue;
        for (int i = 0; i < m; ++i) system.b[i] += 1e-7 * vectors.last_left_vector()[i];
        LinearSolver inconsistent(system, form);
        EXPECT_EQ(inconsistent.solve(), ROOTWARD_NO_ROOT_FOUND);
        EXPECT_THAT(rw_last_error(), HasSubstr("inconsistent"));
        EXPECT_LT(inconsistent.error(), 2e-14);
        EXPECT_NEAR(inconsistent.real("residual_norm"), 1e-7, 1e-13);
      }
    }
  }
}

TEST(Linear, ItFactorisesOnlyWhatItMust) {
  constexpr int kOrder = 901;
  const SingularVectors vectors(kOrder, kOrder, 1);
  struct Case {
    int rank;
    double (*value)(double);
    int factorizations;
    double error;
  };
  for (const Case& each : {
           Case{kOrder, two_to_one, 0, 3e-15},
           Case{kOrder / 2, two_to_one, 0, 1e-14},
           Case{kOrder, [](double t) { return 1.01 - t; }, 1, 2e-14},
           Case{kOrder, [](double t) { return t < 1 ? 2 - t : 2e-8; }, 1, 2e-8},
           Case{kOrder, [](double t) { return t < 0.5 ? 2 - t : 2e-8; }, 1, 1e-7},
           Case{kOrder, [](double t) { return std::pow(1e-8, t); }, 1, 1e-8},
       }) {
    const LinearSystem system = vectors.with_values(each.rank, each.value);
    for (const Form form : {Form::kColumns, Form::kRows}) {
      LinearSolver solver(system, form);
      ASSERT_EQ(solver.solve(), ROOTWARD_OK);
      EXPECT_EQ(solver.count("factorizations"), each.factorizations) << each.error;
      EXPECT_LT(solver.error(), each.error);
      EXPECT_LT(solver.real("backward_error"), 1e-15);
    }
  }
}

// Float32 factors of a singular matrix look regular.
TEST(Linear, ASingularMatrixIsNotTakenForARegularOne) {
  const LinearSystem system =
      SingularVectors(300, 300, 2).with_values(299, [](double t) { return 1.1 - t; });
  LinearSolver solver(system);
  ASSERT_EQ(solver.solve(), ROOTWARD_OK);
  EXPECT_EQ(solver.count("rank"), 299);
  EXPECT_LT(solver.error(), 1e-13);
}

TEST(Linear, AConflictAmongSmallEquationsIsNotHiddenByALargeOne) {
  const Vector a{0.3, 0, 0, 0, 1, 1};
  Vector x(2);
  EXPECT_EQ(
      rw_linear_solve(3, 2, a.data(), ROOTWARD_COL_MAJOR, Vector{1e20, 1, 2}.data(), x.data()),
      ROOTWARD_NO_ROOT_FOUND);
  EXPECT_NEAR(x[1], 1.5, 1e-14);
  // The rounding of 1 + 1e-10 is no conflict, though it is large beside the last equation.
  const Vector sum{1, 1, 0, 1, 0, 1};
  EXPECT_EQ(rw_linear_solve(3, 2, sum.data(), ROOTWARD_COL_MAJOR,
                            Vector{1 + 1e-10, 1, 1e-10}.data(), x.data()),
            ROOTWARD_OK);
}

TEST(Linear, GrowthInTheEliminationDoesNotSpoilTheAnswer) {
  constexpr int64_t kOrder = 150;
  LinearSystem system{kOrder, kOrder, Vector(kOrder * kOrder), Random(1).normals(kOrder),
                      Vector(kOrder)};
  for (int64_t j = 0; j < kOrder; ++j) {
    for (int64_t i = 0; i < kOrder; ++i) {
      const double below = i > j ? -1 : 0;
      system.a[i + j * kOrder] = i == j || j == kOrder - 1 ? 1 : below;
      system.b[i] += system.a[i + j * kOrder] * system.x[j];
    }
  }
  LinearSolver solver(system);
  ASSERT_EQ(solver.solve(), ROOTWARD_OK);
  EXPECT_LT(solver.error(), 1e-13);
}

TEST(Linear, ResumingGivesTheIteratesOfAnUnbrokenRun) {
  const SingularVectors vectors(50, 50, 1);
  for (const int rank : {50, 40}) {
    LinearSystem system = vectors.with_values(rank, two_to_one);
    system.b[0] += 1;
    LinearSolver unbroken(system, Form::kOperator);
    const rw_status expected = unbroken.solve();
    for (int64_t stop = 1; stop <= unbroken.calls; stop += 7) {
      LinearSolver solver(system, Form::kOperator);
      solver.code = [=](int64_t call) { return call == stop ? 2 : 0; };
      ASSERT_EQ(solver.solve(), ROOTWARD_STOPPED);
      ASSERT_EQ(rw_solver_solve(solver.handle()), expected);
      ASSERT_EQ(solver.x(), unbroken.x()) << stop;
    }
    const Vector first = unbroken.x();
    ASSERT_EQ(unbroken.solve(), expected);
    EXPECT_EQ(unbroken.x(), first);
  }
}

TEST(Linear, AToleranceSavesWorkAndAnImpossibleOneIsNoSuccess) {
  LinearSolver solver(gaussian_system(500, 500, 1, 0.1));
  ASSERT_EQ(solver.solve(), ROOTWARD_OK);
  const int64_t products = solver.count("products");
  solver.set("residual_tolerance", 1e-3);
  ASSERT_EQ(solver.solve(), ROOTWARD_OK);
  EXPECT_LE(solver.real("residual_norm"), 1e-3);
  EXPECT_LT(solver.count("products"), products / 2);
  solver.set("residual_tolerance", 1e-30);
  EXPECT_EQ(solver.solve(), ROOTWARD_STALLED);
  EXPECT_LT(solver.error(), 1e-14);
}

TEST(Linear, BadInputIsNamed) {
  Vector a{1, 0, NAN, 1};
  Vector x{7, 7};
  const auto refusal = [&](int64_t m, const double* matrix, int32_t layout, const Vector& b) {
    EXPECT_EQ(rw_linear_solve(m, 2, matrix, layout, b.data(), x.data()), ROOTWARD_INVALID_ARGUMENT);
    return rw_last_error();
  };
  EXPECT_THAT(refusal(2, a.data(), ROOTWARD_ROW_MAJOR, {1, 1}), HasSubstr("row 1 of the matrix A"));
  a[2] = 0;
  EXPECT_THAT(refusal(2, a.data(), ROOTWARD_ROW_MAJOR, {1, INFINITY}), HasSubstr("vector b"));
  EXPECT_THAT(refusal(2, nullptr, ROOTWARD_ROW_MAJOR, {1, 1}), HasSubstr("a is NULL"));
  EXPECT_THAT(refusal(2, a.data(), 0, {1, 1}), HasSubstr("layout"));
  EXPECT_THAT(refusal(0, a.data(), ROOTWARD_ROW_MAJOR, {1, 1}), HasSubstr("m = 0"));
  EXPECT_EQ(x, Vector(2, 7));

  LinearSolver failing(even_system(5, 2), Form::kOperator);
  failing.code = [](int64_t) { return 1; };
  EXPECT_EQ(failing.solve(), ROOTWARD_EVALUATION_FAILED);
  EXPECT_EQ(rw_linear_solve(1, 1, Vector{1e-200}.data(), ROOTWARD_COL_MAJOR, Vector{1e200}.data(),
                            x.data()),
            ROOTWARD_STALLED);
}

}  // namespace
}  // namespace problems
