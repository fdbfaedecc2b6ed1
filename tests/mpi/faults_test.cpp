// A fault on one rank gives every rank the same status.
#include <gmock/gmock.h>
#include <rootward/fitting.h>
#include <rootward/operators.h>

#include <cstdlib>
#include <new>

#include "share.h"

namespace {

// This thread's allocations that succeed before one fails; negative for all.
thread_local int64_t allocations_left = -1;

}  // namespace

void* operator new(std::size_t bytes) {
  void* block = allocations_left >= 0 && allocations_left-- == 0
                    ? nullptr
                    : std::malloc(std::max<std::size_t>(bytes, 1));
  return block != nullptr ? block : throw std::bad_alloc();
}
void* operator new[](std::size_t bytes) { return operator new(bytes); }
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
void operator delete[](void* block) noexcept { operator delete(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { operator delete(block); }
void operator delete[](void* block, std::size_t /*bytes*/) noexcept { operator delete(block); }

namespace parallel {
namespace {

using problems::Goal;
using testing::HasSubstr;

const Layout kColumns{"", ROOTWARD_SPLIT_UNKNOWNS};
const Layout kRows{"", ROOTWARD_SPLIT_RESIDUALS, Goal::kLeastSquares};

void with_solver(const Layout& layout, const std::function<void(const Team&, Share&)>& body) {
  on_ranks(2, [&](const Team& team) {
    Share share(team, sample_problem(layout), layout);
    ASSERT_EQ(share.create_solver(), ROOTWARD_OK) << rw_last_error();
    body(team, share);
  });
}

void expect_error(rw_status status, rw_status expected, const char* words) {
  EXPECT_EQ(status, expected);
  EXPECT_THAT(rw_last_error(), HasSubstr(words));
}

class Faults : public testing::TestWithParam<Layout> {};

TEST_P(Faults, LastingNaNFailsEverywhere) {
  for (const int good_calls : {0, 1, 2}) {
    with_solver(GetParam(), [=](const Team& team, Share& share) {
      share.tamper = [&, calls = 0](std::span<double> output) mutable {
        if (team.is_last() && calls++ >= good_calls) output.back() = NAN;
        return 0;
      };
      EXPECT_EQ(share.solve(), ROOTWARD_EVALUATION_FAILED) << rw_last_error();
    });
  }
}

TEST_P(Faults, StopIsSharedAndResumes) {
  with_solver(GetParam(), [](const Team& team, Share& share) {
    ASSERT_EQ(share.solve(), ROOTWARD_OK);
    const Vector unbroken = share.whole_x();
    share.tamper = [&, calls = 0](std::span<double>) mutable {
      return team.is_last() && ++calls == 4 ? -1 : 0;
    };
    EXPECT_EQ(share.solve(), ROOTWARD_STOPPED);
    EXPECT_EQ(rw_solver_solve(share.solver()), ROOTWARD_OK);
    EXPECT_EQ(share.whole_x(), unbroken);
  });
}

TEST_P(Faults, LimitsOfOneRankBindAll) {
  with_solver(GetParam(), [](const Team& team, Share& share) {
    const auto check = [&](auto set, const char* name, auto tight, auto loose) {
      if (team.is_last()) set(share.solver(), name, tight);
      expect_error(share.solve(), ROOTWARD_LIMIT_REACHED, name);
      if (team.is_last()) set(share.solver(), name, loose);
      EXPECT_EQ(rw_solver_solve(share.solver()), ROOTWARD_OK) << rw_last_error();
    };
    check(rw_solver_set_real, "max_seconds", 0, 1e6);
    check(rw_solver_set_int, "max_iterations", 1, 1000);
    check(rw_solver_set_int, "max_evaluations", 2, 100000);
  });
}

// The first, and then each later allocation, from the problem's creation to the end of the solve.
TEST_P(Faults, FailedAllocation) {
  problems::Problem problem = sample_problem(GetParam());
  problem.jacobian = [inner = problem.jacobian](const double* x, double* jacobian) {
    const int64_t rest = std::exchange(allocations_left, -1);  // The callback's own are spared.
    const int32_t code = inner(x, jacobian);
    allocations_left = rest;
    return code;
  };
  on_ranks(2, [&](const Team& team) {
    int64_t allowed = 0;
    for (bool has_failed = true; has_failed; ++allowed) {
      Share share(team, problem, GetParam());
      if (team.is_last()) allocations_left = allowed;
      rw_status status = share.create_solver();

      const int64_t rest = std::exchange(allocations_left, -1);
      if (status == ROOTWARD_OK) {
        // These need more workspace, where the method takes them.

        rw_solver_set_int(share.solver(), "history", 100);
        rw_solver_set_string(share.solver(), "inner_solver", "cgls");
        allocations_left = rest;
        status = share.solve();
      }
      has_failed = team.max(team.is_last() && std::exchange(allocations_left, -1) < 0 ? 1 : 0) > 0;
      ASSERT_EQ(status, has_failed ? ROOTWARD_OUT_OF_MEMORY : ROOTWARD_OK)
          << allowed << rw_last_error();
    }
    EXPECT_GT(allowed, 20);
  });
}

INSTANTIATE_TEST_SUITE_P(Each, Faults, testing::ValuesIn(all_layouts()),
                         testing::PrintToStringParamName());

TEST(OneRank, MonitorStopsAll) {
  with_solver(kRows, [](const Team& team, Share& share) {
    if (team.is_last())
      rw_solver_set_monitor(
          share.solver(), [](const rw_solver*, void*) { return 1; }, nullptr);
    expect_error(share.solve(), ROOTWARD_STOPPED, "monitor");
    EXPECT_EQ(share.get_int("iterations"), 1);
  });
}

TEST(OneRank, BadStartIsExplainedToAll) {
  with_solver(kColumns, [](const Team& team, Share& share) {
    const bool is_bad = team.is_last();
    const double* x0 = share.x0.data();
    expect_error(rw_solver_start(share.solver(), share.n + (is_bad ? 1 : 0), x0),
                 ROOTWARD_INVALID_ARGUMENT, "length");
    expect_error(rw_solver_start(share.solver(), share.n, is_bad ? nullptr : x0),
                 ROOTWARD_INVALID_ARGUMENT, is_bad ? "x0 is NULL" : "on rank 1: x0 is NULL");
    EXPECT_EQ(rw_solver_solve(share.solver()), ROOTWARD_INVALID_ARGUMENT);
    EXPECT_EQ(share.solve(), ROOTWARD_OK);
    if (is_bad) share.x0[1] = NAN;
    expect_error(share.solve(), ROOTWARD_INVALID_ARGUMENT, "x0[1] is NaN");
  });
}

TEST(OneRank, OptionIsRefusedByName) {
  with_solver(kRows, [](const Team& team, Share& share) {
    ASSERT_EQ(share.start(), ROOTWARD_OK);
    ASSERT_EQ(rw_solver_step(share.solver()), ROOTWARD_CONTINUE);
    if (team.is_last()) rw_solver_set_real(share.solver(), "gradient_tolerance", 1e-3);
    expect_error(rw_solver_step(share.solver()), ROOTWARD_INVALID_ARGUMENT, "gradient_tolerance");
    expect_error(share.start(), ROOTWARD_INVALID_ARGUMENT, "gradient_tolerance");
    rw_solver_set_real(share.solver(), "gradient_tolerance", 1e-3);
    EXPECT_EQ(share.solve(), ROOTWARD_OK);
  });
}

TEST(OneRank, SteppingWhileOthersSolveIsRefused) {
  with_solver(kRows, [](const Team& team, Share& share) {
    ASSERT_EQ(share.start(), ROOTWARD_OK);
    expect_error((team.is_last() ? rw_solver_step : rw_solver_solve)(share.solver()),
                 ROOTWARD_INVALID_ARGUMENT, "step");
  });
}

TEST(OneRank, WholeVectorsThatDifferAreRefused) {
  with_solver(kRows, [](const Team& team, Share& share) {
    const Vector upper(share.n, 5 + team.rank);
    rw_solver_set_bounds(share.solver(), share.n, nullptr, upper.data());
    expect_error(share.solve(), ROOTWARD_INVALID_ARGUMENT, "the bounds");
    rw_solver_set_bounds(share.solver(), share.n, nullptr, nullptr);
    share.x0[2] += 1e-15 * team.rank;
    expect_error(share.solve(), ROOTWARD_INVALID_ARGUMENT, "x0");
  });
  with_solver({"", ROOTWARD_SPLIT_UNKNOWNS, Goal::kLeastSquares},
              [](const Team& team, Share& share) {
                if (team.is_last())
                  rw_solver_set_weights(share.solver(), share.m, Vector(share.m, 2).data());
                expect_error(share.solve(), ROOTWARD_INVALID_ARGUMENT, "the weights");
              });
}

TEST(OneRank, PartOfAWholeResidualIsRefused) {
  with_solver(kColumns, [](const Team& team, Share& share) {
    share.tamper = [&](std::span<double> output) {
      output[1] += team.rank;
      return 0;
    };
    expect_error(share.solve(), ROOTWARD_INVALID_ARGUMENT, "the residual differs between ranks");
  });
}

TEST(OneRank, MayHaveZeroWeightsButNotAll) {
  with_solver(kRows, [](const Team& team, Share& share) {
    const Vector zeros(share.m);
    if (team.rank == 0) rw_solver_set_weights(share.solver(), share.m, zeros.data());
    EXPECT_EQ(share.solve(), ROOTWARD_OK) << rw_last_error();
    rw_solver_set_weights(share.solver(), share.m, zeros.data());
    expect_error(share.solve(), ROOTWARD_INVALID_ARGUMENT, "all weights are zero");
  });
}

TEST(OneRank, FailedSetterCanBeShared) {
  with_solver(kColumns, [](const Team& team, Share& share) {
    const Vector lower(share.n, team.is_last() ? NAN : 0);
    const rw_status status = rw_solver_set_bounds(share.solver(), share.n, lower.data(), nullptr);
    expect_error(rw_solver_agree(share.solver(), status), ROOTWARD_INVALID_ARGUMENT, "is NaN");
    EXPECT_EQ(rw_solver_agree(share.solver(), ROOTWARD_OK), ROOTWARD_OK);
  });
}

TEST(OneRank, OtherDescriptionIsRefused) {
  const auto check = [](Layout first, Layout last, const char* words) {
    on_ranks(2, [&](const Team& team) {
      Share share(team, sample_problem(first), team.is_last() ? last : first);
      expect_error(share.create_solver(), ROOTWARD_INVALID_ARGUMENT, words);
      EXPECT_EQ(share.solver(), nullptr);
    });
  };
  const int32_t split = ROOTWARD_SPLIT_RESIDUALS;
  check(kRows, {"", split, Goal::kRoots}, "kind of problem");
  check(kRows, {"", ROOTWARD_SPLIT_BOTH, kRows.goal}, "split differs");
  check(kRows, {"", 7, kRows.goal}, "split = 7");
  check(kRows, {"", split, kRows.goal, Form::kDifferences}, "whether a Jacobian is given");
  check(kRows, {"", split, kRows.goal, Form::kColumnMajor, "lm"}, "the method must");
  check(kRows, {"", split, kRows.goal, Form::kColumnMajor, "simplex"}, "unknown method");
}

TEST(OneRank, BadSizesAreRefused) {
  on_ranks(2, [](const Team& team) {
    const auto create = [&](int64_t m, int64_t n, int32_t split, int rank) {
      rw_problem* problem = nullptr;
      return rw_problem_create_distributed_roots(m, n, split, rank, 2, team.reduce, team.context,
                                                 &problem);
    };
    const int rank = team.rank;
    expect_error(create(2, -rank, ROOTWARD_SPLIT_UNKNOWNS, rank), ROOTWARD_INVALID_ARGUMENT,
                 "n = -1");
    expect_error(create(2, 0, ROOTWARD_SPLIT_UNKNOWNS, rank), ROOTWARD_INVALID_ARGUMENT,
                 "n = 0 on every rank");
    expect_error(create(2 + rank, 5, ROOTWARD_SPLIT_UNKNOWNS, rank), ROOTWARD_INVALID_ARGUMENT,
                 "m, which is not split");
    expect_error(create(2, 5, ROOTWARD_SPLIT_UNKNOWNS, 0), ROOTWARD_INVALID_ARGUMENT,
                 "exactly once");
    expect_error(create(2 + rank, 3 - rank, ROOTWARD_SPLIT_BOTH, rank), ROOTWARD_UNSUPPORTED,
                 "split differently");
  });
}

TEST(Unsupported, IsRefusedByName) {
  const auto check = [](const Layout& layout, const char* words) {
    on_ranks(2, [&](const Team& team) {
      Share share(team, sample_problem(layout), layout);
      expect_error(share.solve(), ROOTWARD_UNSUPPORTED, words);
    });
  };
  check({"", ROOTWARD_SPLIT_UNKNOWNS, Goal::kRoots, Form::kDifferences}, "finite differences");
  check({"", ROOTWARD_SPLIT_BOTH}, "both rows and columns");
  on_ranks(2, [](const Team& team) {
    Share tall(team, sample_problem(kRows), kColumns);
    expect_error(tall.solve(), ROOTWARD_UNSUPPORTED, "split the residuals");
    Share wide(team, sample_problem(kColumns), kRows);
    expect_error(wide.solve(), ROOTWARD_UNSUPPORTED, "split the unknowns");
  });
  with_solver(kRows, [](const Team&, Share& share) {
    ASSERT_EQ(share.solve(), ROOTWARD_OK);
    expect_error(rw_solver_check_derivatives(share.solver(), share.n, share.x0.data(), nullptr,
                                             nullptr, nullptr),
                 ROOTWARD_UNSUPPORTED, "derivative check");
  });
}

TEST(Reduction, ThatFailsEndsTheSolve) {
  int calls_left = 1000;
  const auto reduce = [](int64_t, double*, int32_t, void* left) {
    return (*static_cast<int*>(left))-- > 0 ? 0 : 17;
  };
  Share share({0, 1, reduce, &calls_left}, sample_problem(kRows), kRows);
  ASSERT_EQ(share.create_solver(), ROOTWARD_OK);
  for (const int good_calls : {0, 3, 30}) {
    calls_left = good_calls;
    expect_error(share.solve(), ROOTWARD_INTERNAL_ERROR, "returned 17");
    EXPECT_EQ(calls_left, -1);
  }
}

}  // namespace
}  // namespace parallel
