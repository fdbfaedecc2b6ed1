// How many Moré-Garbow-Hillstrom systems the default solves. Every verdict is checked outside the
// solver, in the problem's original units.
#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>

#include "problems/mgh.h"
#include "problems/solver.h"

namespace problems {
namespace {

constexpr double kRootResidual = 1e-8;
constexpr double kRootDistance = 1e-10;
// At condition 1e9, rounding leaves an honest answer this far out: neither solved nor false.
constexpr double kRoundingDistance = 1e-8;

struct Suite {
  const char* name;
  MghSuite cases;
  int required;  // With exact Jacobians, in the original units.
  int slack;     // For differences or random units: the last few cases are chaotic.
};

void PrintTo(const Suite& suite, std::ostream* stream) { *stream << suite.name; }

// Random units reweight the rows of an overdetermined system, which moves its local minima.
constexpr std::array kSuites = {Suite{"Square", MghSuite::kSquare, 62, 2},
                                Suite{"FirstRowDropped", MghSuite::kFirstRowDropped, 61, 2},
                                Suite{"HalfTheRows", MghSuite::kHalfTheRows, 61, 2},
                                Suite{"ExtraRows", MghSuite::kExtraRows, 59, 9},
                                Suite{"OtherSizes", MghSuite::kOtherSizes, 169, 3}};

int64_t median(std::vector<int64_t> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

class Tally {
 public:
  void solve_and_judge(const MghCase& mgh, const Units& units, Derivatives derivatives) {
    const Problem& problem = mgh.problem;
    Solver solver(units.apply(problem), {.derivatives = derivatives});
    const rw_status status = solver.solve();
    ASSERT_GE(status, 0) << problem.name << ": " << solver.message();
    residuals_.push_back(solver.get_int("residual_evaluations"));
    jacobians_.push_back(solver.get_int("jacobian_evaluations"));

    const Vector x = units.original_unknowns(solver.x());
    const double misfit = norm(problem.residual_at(x));
    const double distance =
        misfit <= kRootResidual ? 0 : distance_to_root(mgh.precise, problem.m, x);
    if (status == ROOTWARD_OK) {
      EXPECT_LE(distance, kRoundingDistance)
          << "false success on " << problem.name << ", |F| = " << misfit;
    } else {
      EXPECT_GT(distance, kRootDistance) << "false failure on " << problem.name
                                         << ", |F| = " << misfit << ": " << solver.message();
    }
    if (status == ROOTWARD_OK && distance <= kRootDistance) {
      ++solved_;
    } else {
      misses_ += " " + problem.name + " (" + rw_status_name(status) + ")";
    }
  }

  [[nodiscard]] int solved() const { return solved_; }

  void print() const {
    std::cout << "solved " << solved_ << " of " << residuals_.size() << "; median residuals "
              << median(residuals_) << ", Jacobians " << median(jacobians_)
              << "; missed:" << misses_ << "\n";
  }

 private:
  int solved_ = 0;
  std::string misses_;
  std::vector<int64_t> residuals_;
  std::vector<int64_t> jacobians_;
};

class Robustness : public testing::TestWithParam<std::tuple<Suite, Derivatives, bool>> {};

TEST_P(Robustness, SolvesEnoughAndNeverMisreports) {
  const auto [suite, derivatives, random_units] = GetParam();
  Tally tally;
  uint64_t seed = 0;
  for (const MghCase& mgh : mgh_suite(suite.cases)) {
    const int64_t m = mgh.problem.m;
    const int64_t n = mgh.problem.n;
    const Units units =
        random_units ? Units::random(m, n, ++seed) : Units{Vector(n, 1), Vector(m, 1)};
    ASSERT_NO_FATAL_FAILURE(tally.solve_and_judge(mgh, units, derivatives));
  }
  tally.print();
  const bool handicapped = random_units || derivatives == Derivatives::kDifferences;
  EXPECT_GE(tally.solved(), suite.required - (handicapped ? suite.slack : 0));
}

std::string case_name(const testing::TestParamInfo<Robustness::ParamType>& info) {
  const auto [suite, derivatives, random_units] = info.param;
  return suite.name + testing::PrintToString(derivatives) + (random_units ? "RandomUnits" : "");
}

INSTANTIATE_TEST_SUITE_P(Mgh, Robustness,
                         testing::Combine(testing::ValuesIn(kSuites),
                                          testing::ValuesIn(kAllDerivatives), testing::Bool()),
                         case_name);

}  // namespace
}  // namespace problems
