// Hard problems and random faults, which reach the rare branches of the methods. These make too
// many reductions for oversubscribed MPI processes, so they run on threads alone.
#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>

#include "problems/mgh.h"
#include "problems/nist.h"
#include "share.h"

namespace parallel {
namespace {

using problems::Goal;
using problems::MghSuite;

struct Case {
  Layout layout;
  MghSuite suite;
};
std::ostream& operator<<(std::ostream& stream, const Case& each) { return stream << each.layout; }

class Hard : public testing::TestWithParam<Case> {};

TEST_P(Hard, SolvesWhatOneProcessSolves) {
  const Layout layout = GetParam().layout;
  int serial_successes = 0;
  int successes = 0;
  const std::vector<problems::MghCase> suite = problems::mgh_suite(GetParam().suite);
  for (std::size_t k = 0; k < suite.size(); k += 2) {
    const problems::MghCase& each = suite[k];
    const auto solve = [&](Share& share) {
      if (const rw_status status = share.create_solver()) return status;
      rw_solver_set_int(share.solver(), "max_evaluations", 1000);
      return share.solve();
    };
    Share serial({}, each.problem, layout.serial());
    const rw_status expected = solve(serial);
    serial_successes += expected == ROOTWARD_OK ? 1 : 0;
    on_ranks(2, [&](const Team& team) {
      Share share(team, each.problem, layout);
      const rw_status status = solve(share);
      ASSERT_GE(status, 0) << each.problem.name << rw_last_error();
      EXPECT_TRUE(team.agrees_on(status)) << each.problem.name;
      if (status != ROOTWARD_OK) return;
      const Vector x = share.whole_x();
      if (team.rank > 0) return;
      ++successes;
      if (layout.goal == Goal::kRoots && each.problem.m >= each.problem.n) {
        EXPECT_LT(problems::distance_to_root(each.precise, each.problem.m, x), 1e-6)
            << each.problem.name;
      }
    });
  }
  EXPECT_GE(successes, serial_successes - 2);
}

INSTANTIATE_TEST_SUITE_P(
    Each, Hard,
    testing::Values(
        Case{{"Columns", ROOTWARD_SPLIT_UNKNOWNS}, MghSuite::kFirstRowDropped},
        Case{{"SquareColumns", ROOTWARD_SPLIT_UNKNOWNS}, MghSuite::kSquare},

        Case{{"RowRoots", ROOTWARD_SPLIT_RESIDUALS}, MghSuite::kExtraRows},
        Case{{"Rows", ROOTWARD_SPLIT_RESIDUALS, Goal::kLeastSquares}, MghSuite::kExtraRows},
        Case{{"RowDifferences", ROOTWARD_SPLIT_RESIDUALS, Goal::kRoots, Form::kDifferences},
             MghSuite::kExtraRows},
        Case{{"Both", ROOTWARD_SPLIT_BOTH, Goal::kRoots, Form::kDifferencedProducts},
             MghSuite::kSquare}),
    testing::PrintToStringParamName());

TEST(Nist, SplitRowsReachTheCertifiedValues) {
  if (!std::filesystem::is_directory(ROOTWARD_NIST_DIR)) GTEST_SKIP() << "no " ROOTWARD_NIST_DIR;
  for (const std::string& name : problems::nist_names()) {
    problems::NistSet set = problems::read_nist(ROOTWARD_NIST_DIR, name);
    on_ranks(3, [&](const Team& team) {
      Share share(team, set.problem, {"", ROOTWARD_SPLIT_RESIDUALS, Goal::kLeastSquares});
      EXPECT_EQ(share.solve(), ROOTWARD_OK) << name << rw_last_error();
      EXPECT_GE(problems::correct_digits(share.whole_x(), set.certified_values), 6) << name;
    });
  }
}

// Its Gram matrix is singular in double precision, so only an orthogonal factorisation will do.
TEST(IllConditioned, PolynomialFitMatchesItsCoefficients) {
  constexpr int kPoints = 20;
  constexpr int kTerms = 14;
  const problems::Problem fit =
      problems::from_formula("polynomial", kPoints, Vector(kTerms), [](auto* x, auto* f) {
        for (int i = 0; i < kPoints; ++i) {
          f[i] = 0 * x[0];
          for (int j = 0; j < kTerms; ++j) f[i] = f[i] * (i / (kPoints - 1.0)) + (x[j] - 1 - j);
        }
      });
  on_ranks(3, [&](const Team& team) {
    Share share(
        team, fit,
        {"", ROOTWARD_SPLIT_RESIDUALS, Goal::kLeastSquares, Form::kRowMajor, nullptr, true});
    EXPECT_EQ(share.solve(), ROOTWARD_OK) << rw_last_error();
    const Vector x = share.whole_x();
    for (int j = 0; j < kTerms; ++j) EXPECT_NEAR(x[j], 1 + j, 1e-4);
    EXPECT_LT(share.get_int("jacobian_evaluations"), 20);
  });
}

class RandomFaults : public testing::TestWithParam<Layout> {};

TEST_P(RandomFaults, LeaveTheRanksInStep) {
  const Layout layout = GetParam();
  const problems::Problem problem = sample_problem(layout);
  for (int seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    on_ranks(2, [&](const Team& team) {
      Share share(team, problem, layout);
      ASSERT_EQ(share.create_solver(), ROOTWARD_OK);
      rw_solver_set_int(share.solver(), "max_evaluations", 200);
      if (seed % 2 == 1 && layout.method == nullptr) {
        const Vector upper(share.n, 0.9);
        if (share.column_offset == 0)
          rw_solver_set_bounds(share.solver(), share.n, nullptr, upper.data());
      }
      problems::Random random(100 * seed + team.rank);
      share.tamper = [&](std::span<double> output) {
        const auto fault = static_cast<int>(random.uniform(0, 30 + 10 * seed));
        if (fault < 4)
          output[seed % output.size()] *= std::array<double, 4>{NAN, INFINITY, 1e300, 1.01}[fault];
        return fault == 4 ? 1 : (fault == 5 ? -1 : 0);
      };
      rw_status status = share.solve();
      for (int round = 0; round < 20 && status == ROOTWARD_STOPPED; ++round)
        status = rw_solver_solve(share.solver());
      EXPECT_TRUE(team.agrees_on(status));
      EXPECT_NE(status, ROOTWARD_INTERNAL_ERROR) << rw_last_error();
    });
  }
}

INSTANTIATE_TEST_SUITE_P(Each, RandomFaults, testing::ValuesIn(all_layouts()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace parallel
