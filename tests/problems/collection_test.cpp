// The collection and its judge must be right before they can say anything about a solver.
#include <gtest/gtest.h>

#include <filesystem>

#include "mgh.h"
#include "nist.h"

namespace problems {
namespace {

void expect_exact_jacobian(const Problem& problem, const Vector& x) {
  const Vector jacobian = problem.jacobian_at(x);
  for (int64_t j = 0; j < problem.n; ++j) {
    Vector ahead = x;
    Vector behind = x;
    ahead[j] *= 1 + 1e-6;
    behind[j] *= 1 - 1e-6;
    Vector error = problem.residual_at(ahead);
    const Vector f_behind = problem.residual_at(behind);
    const std::span column(&jacobian[j * problem.m], problem.m);
    for (int64_t i = 0; i < problem.m; ++i) {
      error[i] = (error[i] - f_behind[i]) / (ahead[j] - behind[j]) - column[i];
    }
    EXPECT_LE(norm(error), 1e-4 * norm(column)) << problem.name << ", column " << j;
  }
}

TEST(Collection, SuitesHaveTheirSizes) {
  EXPECT_EQ(mgh_suite(MghSuite::kSquare).size(), 66);
  EXPECT_EQ(mgh_suite(MghSuite::kFirstRowDropped).size(), 63);
  EXPECT_EQ(mgh_suite(MghSuite::kHalfTheRows).size(), 63);
  EXPECT_EQ(mgh_suite(MghSuite::kExtraRows).size(), 66);
  EXPECT_EQ(mgh_suite(MghSuite::kOtherSizes).size(), 180);
}

TEST(Collection, MghJacobiansAgreeWithDifferences) {
  Random random(1);
  for (const MghCase& mgh : mgh_suite(MghSuite::kSquare)) {
    if (!mgh.problem.name.ends_with("x1")) continue;
    Vector x(mgh.problem.n);
    for (double& value : x) value = random.uniform(0.2, 0.4);
    expect_exact_jacobian(mgh.problem, x);
  }
}

TEST(Collection, UnitsCarryTheJacobianAlong) {
  const Problem scaled = Units::random(2, 2, 1).apply(circle_and_cubic());
  expect_exact_jacobian(scaled, scaled.x0);
}

TEST(Collection, NistModelsGiveTheCertifiedSumsOfSquares) {
  if (!std::filesystem::is_directory(ROOTWARD_NIST_DIR)) GTEST_SKIP() << "no " ROOTWARD_NIST_DIR;
  EXPECT_EQ(nist_names().size(), 27);
  for (const std::string& name : nist_names()) {
    const NistSet set = read_nist(ROOTWARD_NIST_DIR, name);
    // The absolute term is for Lanczos1, whose fit is closer than its 11 certified digits can show.
    EXPECT_NEAR(square(norm(set.problem.residual_at(set.certified_values))),
                set.certified_sum_of_squares, 1e-9 * set.certified_sum_of_squares + 1e-19)
        << name;
    expect_exact_jacobian(set.problem, set.certified_values);
  }
}

TEST(DistanceToRoot, MeasuresTheWayToARoot) {
  const auto circle = [](auto* x, auto* f) { f[0] = 1e20 * (square(x[0]) + square(x[1]) - 25); };
  EXPECT_NEAR(distance_to_root(circle, 1, {3 + 3e-9, 4 + 4e-9}), 1e-9, 1e-12);
}

TEST(DistanceToRoot, IsInfiniteWithoutARoot) {
  const auto parabola = [](auto* x, auto* f) { f[0] = square(x[0] - 1) + 1e-6; };
  EXPECT_TRUE(std::isinf(distance_to_root(parabola, 1, {1.0001})));
  const auto two_lines = [](auto* x, auto* f) {
    f[0] = x[0] - 1;
    f[1] = x[0] - 2;
  };
  EXPECT_TRUE(std::isinf(distance_to_root(two_lines, 2, {1})));
}

}  // namespace
}  // namespace problems
