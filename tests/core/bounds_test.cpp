// Bounds on roots and least squares, in every form of Jacobian.
#include <gtest/gtest.h>

#include <algorithm>

#include "problems/random_system.h"
#include "problems/rig.h"

namespace problems {
namespace {

struct Box {
  Vector lower, upper;
};

// Solves, and expects every callback to stay inside the box.
rw_status solve_inside(Rig& rig, const Box& box) {
  rig.set_bounds(box.lower, box.upper);
  int64_t outside = 0;
  rig.hook = [&](const Call& call) {
    for (size_t j = 0; j < call.x.size(); ++j)
      outside += call.x[j] < box.lower[j] || call.x[j] > box.upper[j] ? 1 : 0;
    return 0;
  };
  const rw_status status = rig.solve();
  rig.hook = nullptr;
  EXPECT_EQ(outside, 0);
  return status;
}

// Runs check(rig, system, random) on seeded problems of each shape, in each form.
template <class Check>
void for_each_problem(Kind kind, double misfit, const Check& check) {
  for (const auto& [m, n] :
       {std::pair{1, 1}, {4, 4}, {20, 20}, {12, 5}, {50, 20}, {3, 8}, {12, 30}}) {
    for (uint64_t seed = 0; seed < 6; ++seed) {
      for (const Recipe& recipe : default_recipes(kind, m, n)) {
        SCOPED_TRACE(testing::Message() << recipe << ", " << m << " by " << n << ", seed " << seed);
        const bool is_banded = recipe.is_band() || recipe.form == Form::kPreconditioned;
        const System system =
            random_system(is_banded ? random_band(n, 1, 1, 3, seed) : random_matrix(m, n, 30, seed),
                          seed, 0.3, misfit);
        Rig rig(system, recipe);
        Random random(seed);
        check(rig, system, random);
      }
    }
  }
}

// Each side is absent, at the root, or near it.
Box box_around(const Vector& root, Random& random, double overlap) {
  Box box{root, root};
  for (size_t j = 0; j < root.size(); ++j) {
    const auto gap = [&] {
      const double choice = random.uniform();
      return choice < 0.25 ? HUGE_VAL : (choice < 0.5 ? 0 : random.uniform());
    };
    const double shift = overlap * random.normal();
    box.lower[j] += shift - gap();
    box.upper[j] += shift + gap();
  }
  return box;
}

TEST(Bounds, ARootInsideOrOnTheBoxIsFound) {
  for (const Kind kind : {Kind::kRoots, Kind::kLeastSquares}) {
    for_each_problem(kind, 0, [](Rig& rig, const System& system, Random& random) {
      const rw_status status = solve_inside(rig, box_around(system.root, random, 0));
      const double residual = norm(system.residual_at(rig.x()));
      EXPECT_TRUE(status == ROOTWARD_OK && residual <= 1e-12)
          << "|F| = " << residual << ": " << rig.message();
    });
  }
}

TEST(Bounds, AFitMeetsTheOptimalityConditionsWithExactActiveBounds) {
  for_each_problem(Kind::kLeastSquares, 0.1, [](Rig& rig, const System& system, Random& random) {
    const Box box = box_around(system.root, random, 1);
    EXPECT_EQ(solve_inside(rig, box), ROOTWARD_OK) << rig.message();
    if (rig.real("residual_norm") > 1e-12) {
      EXPECT_LE(steepest_cosine(system, rig.x(), box.lower, box.upper), 1e-5);
    }
  });
}

TEST(Bounds, ARootOutsideTheBoxIsNoSuccess) {
  for_each_problem(Kind::kRoots, 0, [](Rig& rig, const System& system, Random& random) {
    if (system.m < system.n || system.n > 5) return;
    Box box = box_around(system.root, random, 0);
    box.lower[0] = system.root[0] + 1e-6;
    box.upper[0] = HUGE_VAL;
    const rw_status status = solve_inside(rig, box);
    EXPECT_TRUE(status == ROOTWARD_NO_ROOT_FOUND || status == ROOTWARD_STALLED) << rig.message();
  });
}

TEST(Bounds, AStartIsProjectedAndEqualBoundsFixAVariable) {
  const System system = random_system(random_band(3, 1, 1, 3, 1), 1);
  for (const Kind kind : {Kind::kRoots, Kind::kLeastSquares}) {
    for (const Recipe& recipe : default_recipes(kind, 3, 3)) {
      Rig rig(system, recipe);
      rig.set_bounds({0.1, -1, 0.3}, {0.1, 0.7, 5});
      ASSERT_EQ(rig.start({9, 9, 0.3}), ROOTWARD_OK);
      EXPECT_EQ(rig.x(), (Vector{0.1, 0.7, 0.3}));
      rig.resume();
      EXPECT_EQ(rig.x()[0], 0.1);
      // With nothing left to move, the point is a minimum, and a root only if it happens to be.
      EXPECT_EQ(solve_inside(rig, {system.root, system.root}), ROOTWARD_OK)
          << recipe << ": " << rig.message();
      EXPECT_EQ(solve_inside(rig, {system.x0, system.x0}) == ROOTWARD_OK,
                kind == Kind::kLeastSquares)
          << recipe << ": " << rig.message();
    }
  }
}

TEST(Bounds, ABoxNarrowerThanADifferenceStep) {
  const Problem problem = from_scalar("line", 0, [](auto x) { return 3 * x - (3 + 1e-10); });
  for (const Kind kind : {Kind::kRoots, Kind::kLeastSquares}) {
    for (const Recipe& recipe : default_recipes(kind, 1, 1)) {
      // A difference along a vector has one length for all unknowns, which a box does not shorten.
      if (recipe.form == Form::kDifferencedProducts) continue;
      Rig rig(problem, recipe);
      EXPECT_EQ(solve_inside(rig, {{1}, {1 + 1e-10}}), ROOTWARD_OK)
          << recipe << ": " << rig.message();
      EXPECT_NEAR(rig.x()[0], 1 + 1e-10 / 3, 1e-14) << recipe;
    }
  }
}

TEST(Bounds, ChooseAmongRootsAndKeepOutOfAnUndefinedRegion) {
  const Problem two_roots = from_scalar("two roots", 0.1, [](auto x) { return square(x) - 4; });
  const Problem root = from_scalar("square root", 9, [](auto x) { return sqrt(x) - 0.1; });
  for (const Kind kind : {Kind::kRoots, Kind::kLeastSquares}) {
    for (const Recipe& recipe : default_recipes(kind, 1, 1)) {
      Rig negative(two_roots, recipe);
      EXPECT_EQ(solve_inside(negative, {{-HUGE_VAL}, {0}}), ROOTWARD_OK)
          << recipe << ": " << negative.message();
      EXPECT_NEAR(negative.x()[0], -2, 1e-13) << recipe;
      // The derivative is infinite on the bound, where the first step lands.
      Rig positive(root, recipe);
      EXPECT_EQ(solve_inside(positive, {{0}, {HUGE_VAL}}), ROOTWARD_OK)
          << recipe << ": " << positive.message();
      EXPECT_NEAR(positive.x()[0], 0.01, 1e-14) << recipe;
    }
  }
}

}  // namespace
}  // namespace problems
