// Any number of ranks gives the serial answer.
#include <gmock/gmock.h>
#include <rootward/fitting.h>

#include "share.h"

namespace parallel {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

class Answers : public testing::TestWithParam<Layout> {
 protected:
  // Solves serially and split, after the same `configure`.
  static void compare(const Layout& layout, int ranks,
                      const std::function<void(Share&)>& configure) {
    const auto solved = [&](Share& share) {
      EXPECT_EQ(share.create_solver(), ROOTWARD_OK) << rw_last_error();
      configure(share);
      EXPECT_EQ(share.solve(), ROOTWARD_OK) << rw_last_error();
      return share.whole_x();
    };
    const problems::Problem problem = sample_problem(layout);
    Share serial({}, problem, layout.serial());
    const Vector expected = solved(serial);
    on_ranks(ranks, [&](const Team& team) {
      Share share(team, problem, layout);
      EXPECT_THAT(solved(share), Pointwise(DoubleNear(1e-7), expected));
      EXPECT_NEAR(share.get_real("residual_norm"), serial.get_real("residual_norm"), 1e-7);
      EXPECT_TRUE(team.agrees_on(share.get_real("residual_norm")));
      EXPECT_TRUE(team.agrees_on(static_cast<double>(share.get_int("reduced_bytes"))));
      EXPECT_GT(share.get_int("reductions"), 0);
    });
  }
};

TEST_P(Answers, OnOneTwoAndThreeRanks) {
  for (const int ranks : {1, 2, 3}) compare(GetParam(), ranks, [](Share&) {});
}

TEST_P(Answers, WhenARankOwnsNothing) {
  Layout layout = GetParam();
  layout.first_owns_nothing = true;
  compare(layout, 3, [](Share&) {});
}

TEST_P(Answers, WithABoundThatOneRankHolds) {
  Layout layout = GetParam();
  layout.method = "auto";
  // A square or tall system has one root, so there the bound can only lie next to it.
  const bool is_binding =
      layout.goal == problems::Goal::kLeastSquares || layout.split == ROOTWARD_SPLIT_UNKNOWNS;
  compare(layout, 2, [=](Share& share) {
    if (share.column_offset > 0) return;
    Vector upper(share.n, INFINITY);
    upper[0] = is_binding ? 0.35 : 0.501;
    EXPECT_EQ(rw_solver_set_bounds(share.solver(), share.n, nullptr, upper.data()), ROOTWARD_OK);
  });
}

INSTANTIATE_TEST_SUITE_P(Each, Answers, testing::ValuesIn(all_layouts()),
                         testing::PrintToStringParamName());

TEST_F(Answers, WithWeightsAndARobustLoss) {
  Layout layout{"", ROOTWARD_SPLIT_RESIDUALS, problems::Goal::kLeastSquares};
  layout.first_owns_nothing = true;
  compare(layout, 3, [](Share& share) {
    Vector weights(share.m);
    for (int64_t i = 0; i < share.m; ++i) weights[i] = static_cast<double>(share.row_offset + i);
    EXPECT_EQ(rw_solver_set_weights(share.solver(), share.m, weights.data()), ROOTWARD_OK);
    EXPECT_EQ(rw_solver_set_string(share.solver(), "loss", "soft_l1"), ROOTWARD_OK);
  });
}

TEST(Sizes, AreFoundThroughTheReduction) {
  on_ranks(3, [](const Team& team) {
    rw_problem* problem = nullptr;
    const int64_t n = std::array{4, 0, 5}[team.rank];
    ASSERT_EQ(rw_problem_create_distributed_roots(2, n, ROOTWARD_SPLIT_UNKNOWNS, team.rank, 3,
                                                  team.reduce, team.context, &problem),
              ROOTWARD_OK);
    std::array<int64_t, 4> layout{};
    EXPECT_EQ(rw_problem_get_layout(problem, &layout[0], &layout[1], &layout[2], &layout[3]),
              ROOTWARD_OK);
    EXPECT_THAT(layout, testing::ElementsAre(2, 9, 0, team.rank == 0 ? 0 : 4));
    rw_problem_destroy(problem);
  });
}

}  // namespace
}  // namespace parallel
