// NIST's certified nonlinear regressions, from both starts, at default settings.
#include "problems/nist.h"

#include <gtest/gtest.h>
#include <rootward/fitting.h>

#include <filesystem>
#include <iostream>

#include "problems/solver.h"

namespace problems {
namespace {

class Nist : public testing::TestWithParam<Derivatives> {
 protected:
  void SetUp() override {
    if (!std::filesystem::is_directory(ROOTWARD_NIST_DIR)) GTEST_SKIP() << "no " ROOTWARD_NIST_DIR;
  }

  static problems::Setup setup() {
    return {.goal = Goal::kLeastSquares, .derivatives = GetParam()};
  }
};

TEST_P(Nist, ParametersAgreeToSixDigits) {
  int solved = 0;
  int64_t residuals = 0;
  int64_t jacobians = 0;
  for (const std::string& name : nist_names()) {
    const NistSet set = read_nist(ROOTWARD_NIST_DIR, name);
    Solver solver(set.problem, setup());
    for (const size_t start : {0, 1}) {
      const rw_status status = solver.solve(set.starts.at(start));
      ASSERT_GE(status, 0) << name << ": " << solver.message();
      residuals += solver.get_int("residual_evaluations");
      jacobians += solver.get_int("jacobian_evaluations");
      const double digits = correct_digits(solver.x(), set.certified_values);
      if (status == ROOTWARD_OK && digits >= 6) {
        ++solved;
      } else {
        std::cout << "missed " << name << " from start " << start + 1 << ": " << digits
                  << " digits, " << rw_status_name(status) << ", " << solver.message() << "\n";
      }
    }
  }
  std::cout << "solved " << solved << " of 54, with " << residuals << " residuals and " << jacobians
            << " Jacobians in all\n";
  EXPECT_GE(solved, GetParam() == Derivatives::kDifferences ? 52 : 54);
}

// Other starts may lead to other minima, but a success must leave nothing for a second solve.
TEST_P(Nist, SuccessFromOtherStartsIsNotPremature) {
  Random random(5);
  int successes = 0;
  for (const std::string& name : nist_names()) {
    if (name == "Lanczos1") continue;
    const NistSet set = read_nist(ROOTWARD_NIST_DIR, name);
    Solver judge(set.problem, {.goal = Goal::kLeastSquares});
    for (const char* method : {"auto", "lm"}) {
      Solver solver(set.problem, {Goal::kLeastSquares, GetParam(), method});
      for (int trial = 0; trial < 6; ++trial) {
        Vector start = trial < 3 ? set.starts[1] : set.certified_values;
        for (double& value : start) value *= 1 + 0.05 * random.normal();
        if (solver.solve(start) != ROOTWARD_OK) continue;
        ++successes;
        judge.solve(solver.x());
        // Rounding alone moves the cost of Lanczos2 by 2e-10.
        EXPECT_LE(solver.get_real("objective"), (1 + 1e-9) * judge.get_real("objective"))
            << name << method;
        EXPECT_GE(correct_digits(solver.x(), judge.x()), 5.5) << name << method;
      }
    }
  }
  EXPECT_GE(successes, 300);
}

TEST_P(Nist, StandardErrorsAgreeToFourDigits) {
  for (const std::string& name : nist_names()) {
    if (name == "Lanczos1") continue;  // Its residuals are at the level of rounding.
    SCOPED_TRACE(name);
    const NistSet set = read_nist(ROOTWARD_NIST_DIR, name);
    Solver solver(set.problem, setup());
    EXPECT_EQ(solver.solve(set.starts[1]), ROOTWARD_OK) << solver.message();
    Vector errors(set.problem.n);
    int64_t rank = 0;
    ASSERT_EQ(
        rw_solver_compute_covariance(solver.handle(), set.problem.n, nullptr, errors.data(), &rank),
        ROOTWARD_OK)
        << rw_last_error();
    EXPECT_EQ(rank, set.problem.n);
    EXPECT_GE(correct_digits(errors, set.certified_errors), 4);
  }
}

INSTANTIATE_TEST_SUITE_P(Defaults, Nist, testing::ValuesIn(kAllDerivatives),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace problems
