// Problems whose own scales hide the answer, or imitate one.
#include <gtest/gtest.h>

#include <cmath>

#include "problems/solver.h"

namespace problems {
namespace {

TEST(Scales, SlightlyContradictoryRowsAreNoRootHoweverFarXRuns) {
  for (const int n : {2, 3, 9, 42, 66}) {
    for (const double gap : {1e-5, 1e-9, 1e-11}) {
      const Problem problem = from_formula("parallel", n, Vector(n, 0.0), [=](auto* x, auto* f) {
        f[0] = x[0] + x[1] - 1;
        f[1] = (n % 2 == 0 ? 1 : 0.7) * (x[0] + x[1] - 1 - gap);
        for (int i = 2; i < n; ++i) f[i] = x[i] - 1;
      });
      for (const Derivatives derivatives : kAllDerivatives) {
        Solver solver(problem, {.derivatives = derivatives});
        EXPECT_GT(solver.solve(), ROOTWARD_CONTINUE) << n << ", " << gap << ", " << derivatives;
      }
    }
  }
}

TEST(Scales, RandomSingularSystemsWithAContradictionAreNoRoots) {
  for (uint64_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const int n = std::array{2, 3, 6, 12, 16}[seed % 5];
    const int m = n > 2 ? n - 1 + static_cast<int>(seed % 3) : n;
    const Vector a = random.normals(int64_t{m} * n);
    const Vector b = random.normals(m);
    const double gap = std::pow(10, random.uniform(-8, -4));
    // The last row repeats the first but for the gap, and the last unknown acts as the first.
    const Problem problem = from_formula("singular", m, random.normals(n, seed % 4 == 0 ? 0 : 1),
                                         [=](auto* x, auto* f) {
                                           for (int i = 0; i + 1 < m; ++i) {
                                             f[i] = a[i] * (x[0] + x[n - 1]) - b[i];
                                             for (int j = 1; j + 1 < n; ++j)
                                               f[i] = f[i] + a[i + j * m] * x[j];
                                           }
                                           f[m - 1] = 0.7 * f[0] + gap;
                                         });
    Solver solver(problem, {.derivatives = seed % 2 == 0 ? Derivatives::kDifferences
                                                         : Derivatives::kRowMajor});
    EXPECT_GT(solver.solve(), ROOTWARD_CONTINUE) << seed;
  }
}

TEST(Scales, MultipleRootsAreFoundByDifferencesToo) {
  for (const int power : {2, 3, 4, 5}) {
    const Problem problem = from_scalar("power", 0, [=](auto x) {
      auto product = x - 1.3;
      for (int k = 1; k < power; ++k) product = product * (x - 1.3);
      return product;
    });
    for (const Derivatives derivatives : kAllDerivatives) {
      Solver solver(problem, {.derivatives = derivatives});
      EXPECT_EQ(solver.solve(), ROOTWARD_OK) << power << ", " << solver.message();
      EXPECT_NEAR(solver.x()[0], 1.3, 1e-10) << power;
    }
  }
}

TEST(Scales, APeakAtATimeStampFitsAsItDoesAtZero) {
  const auto peak_at = [](double origin) {
    constexpr int kSamples = 200;
    const Vector noise = Random(1).normals(kSamples, 0.01);
    return from_formula("peak", kSamples, {2, origin + 45, 10}, [=](auto* x, auto* f) {
      using std::exp;
      for (int i = 0; i < kSamples; ++i) {
        const auto offset = (origin + i / 2.0 - x[1]) / x[2];
        f[i] = x[0] * exp(-offset * offset) - 3 * exp(-std::pow((i / 2.0 - 40) / 7, 2)) - noise[i];
      }
    });
  };
  Solver reference(peak_at(0), {.goal = Goal::kLeastSquares});
  ASSERT_EQ(reference.solve(), ROOTWARD_OK);
  for (const double origin : {1e4, 2.46e6, 1.7e9}) {
    for (const Derivatives derivatives : kAllDerivatives) {
      Solver solver(peak_at(origin), {Goal::kLeastSquares, derivatives});
      EXPECT_EQ(solver.solve(), ROOTWARD_OK) << origin << ", " << solver.message();
      Vector x = solver.x();
      x[1] -= origin;
      for (const int j : {0, 1, 2})
        EXPECT_NEAR(x[j], reference.x()[j], 1e-5) << origin << derivatives;
    }
  }
}

}  // namespace
}  // namespace problems
