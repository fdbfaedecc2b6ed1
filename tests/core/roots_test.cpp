// The default root solver over shapes, sizes, conditioning and forms of Jacobian.
#include <gmock/gmock.h>
#include <rootward/operators.h>

#include <numbers>

#include "problems/mgh.h"
#include "problems/random_system.h"
#include "problems/rig.h"

namespace problems {
namespace {

// Expects success with |F| at the rounding level of the terms, and returns x.
Vector root_of(const Problem& problem, const Recipe& recipe) {
  Rig rig(problem, recipe);
  const rw_status status = rig.solve();
  Vector x = rig.x();
  const double terms = max_norm(problem.jacobian_at(x)) * norm(x) * std::sqrt(problem.m);
  const double residual = norm(problem.residual_at(x));
  EXPECT_TRUE(status == ROOTWARD_OK && residual <= 1e-13 * terms)
      << recipe << ", " << problem.m << " by " << problem.n << ", |F| = " << residual << ": "
      << rig.message();
  return x;
}

TEST(Roots, SizesOnEachSideOfTheInternalSwitches) {
  for (const int order : {1, 2, 12, 13, 15, 16, 17, 24, 25, 31, 32, 33, 40, 41, 46, 95, 96}) {
    for (const auto& [m, n] : {std::pair{order, order},
                               {order, 2 * order - 1},
                               {order, 2 * order},
                               {2 * order, order}}) {
      const System system = random_system(random_matrix(m, n, 10, m), n);
      for (const Form form : {Form::kDense, Form::kRowMajor, Form::kDifferences}) {
        const Vector x = root_of(system, {.form = form});
        if (m >= n) {
          EXPECT_LE(distance(x, system.root), 1e-13 * norm(x)) << m << " by " << n;
        }
      }
    }
  }
}

TEST(Roots, LongSidesThatSpanSeveralPanels) {
  for (const auto& [m, n] : {std::pair{5, 385}, {385, 5}, {64, 513}, {1025, 64}}) {
    const System system = random_system(random_matrix(m, n, 10, m), n);
    for (const Form form : {Form::kDense, Form::kRowMajor}) root_of(system, {.form = form});
  }
}

TEST(Roots, IllConditionedSystemsAreSolvedAsWellAsTheyAllow) {
  for (const auto& [m, n] :
       {std::pair{6, 6}, {20, 20}, {100, 100}, {5, 12}, {40, 90}, {12, 5}, {90, 40}}) {
    for (const double condition : {1e3, 1e6, 1e9, 1e12}) {
      // Rounding outside the range of a tall Jacobian enters the step with the square of this.
      if (m > n && condition > 1e9) continue;
      SCOPED_TRACE(condition);
      const System system = random_system(random_matrix(m, n, condition, m), n);
      for (const Form form : {Form::kDense, Form::kRowMajor}) {
        const Vector x = root_of(system, {.form = form});
        if (m >= n) {
          EXPECT_LE(distance(x, system.root), 1e-14 * condition * norm(x)) << m << " by " << n;
        }
      }
      if (condition <= 1e6) root_of(system, {.form = Form::kDifferences});
    }
  }
}

TEST(Roots, RankDeficientSystemsInEveryForm) {
  for (const auto& [m, n] : {std::pair{6, 6}, {40, 40}, {5, 12}, {40, 90}, {12, 5}, {90, 40}}) {
    const System system = random_system(random_matrix(m, n, 10, m, std::min(m, n) - 2), n);
    for (const Recipe& recipe : default_recipes(Kind::kRoots, m, n)) {
      // GMRES need not solve a singular system, so J' v is needed.
      if (recipe.takes_shape(m, n + 1)) root_of(system, recipe);
    }
  }
}

TEST(Roots, ALinearSystemGivesTheRootNearestToTheStart) {
  for (const auto& [m, n, rank] :
       {std::array{1, 2, 1}, {20, 200, 20}, {40, 100, 40}, {20, 50, 12}}) {
    const Dense a = random_matrix(m, n, 100, m, rank);
    System system = random_system(a, n, 0);
    for (const Vector& x0 : {system.x0, Vector(n)}) {
      system.x0 = x0;
      const Vector nearest = plus(x0, -1, a.pseudo_inverse() * system.residual_at(x0));
      for (const char* method : {"auto", "broyden", "newton", "lm"}) {
        for (const Form form : {Form::kDense, Form::kRowMajor, Form::kProducts, Form::kGram}) {
          // A Gram matrix cannot tell a dependent row from a nearly dependent one, so a last Newton
          // step may leave the row space.
          if (form == Form::kGram && rank < m && method != std::string_view("auto")) continue;
          const Recipe recipe{.form = form, .method = method};
          EXPECT_LE(distance(root_of(system, recipe), nearest), 1e-10 * norm(nearest))
              << recipe << ", " << m << " by " << n;
        }
      }
    }
  }
}

TEST(Roots, AnInconsistentSystemEndsAtItsLeastResidual) {
  const System system = random_system(random_matrix(9, 4, 10, 1), 2, 0.3, 0.1);
  for (const Recipe& recipe : default_recipes(Kind::kRoots, 9, 4)) {
    Rig rig(system, recipe);
    EXPECT_EQ(rig.solve(), ROOTWARD_NO_ROOT_FOUND) << recipe << ": " << rig.message();
    EXPECT_LE(steepest_cosine(system, rig.x()), 1e-4) << recipe;
  }
}

TEST(Roots, ARootlessSystemIsRefusedInEveryForm) {
  constexpr int kOrder = 20;
  const Problem problem = from_formula("rootless", kOrder, Vector(kOrder, 1), [](auto* x, auto* f) {
    for (int i = 0; i < kOrder; ++i)
      f[i] = i == 7 ? square(x[i]) + 1e-6 : 3 * x[i] - x[std::max(i - 1, 0)] - 1;
  });
  for (const Recipe& recipe : default_recipes(Kind::kRoots, kOrder, kOrder)) {
    Rig rig(problem, recipe);
    EXPECT_THAT(rig.solve(), testing::AnyOf(ROOTWARD_NO_ROOT_FOUND, ROOTWARD_STALLED))
        << recipe << ": " << rig.message();
    EXPECT_LE(rig.real("residual_norm"), 1e-4) << recipe;
  }
}

TEST(Roots, RestartsFindARootBeyondALocalMinimumAndAreRepeatable) {
  // Flat to rounding around the start, so that no local step can tell the way.
  const Problem problem = from_scalar("well", 40, [](auto x) { return 1 - 2 * exp(-square(x)); });
  EXPECT_GT(Rig(problem, {}).solve(), ROOTWARD_CONTINUE);
  const Recipe recipe{.options = {{"restarts", 6}}};
  const Vector x = root_of(problem, recipe);
  EXPECT_NEAR(std::abs(x[0]), std::sqrt(std::numbers::ln2), 1e-14);
  EXPECT_EQ(root_of(problem, recipe), x);
}

TEST(Roots, ReusedFactorsSaveJacobiansAndSurviveAChangeOfProblem) {
  for (const int n : {3, 30, 120}) {
    for (const Form form : {Form::kDense, Form::kDifferences, Form::kBand}) {
      for (const char* method : {"auto", "broyden"}) {
        const System base = random_system(random_band(n, 1, 1, 4, n), n);
        double time = 0;
        double gain = 1;
        Problem problem = base;
        problem.residual = [&](const double* x, double* f) {
          base.residual(x, f);
          for (int i = 0; i < n; ++i) f[i] = gain * (f[i] - time);
          return 0;
        };
        problem.jacobian = [&](const double* x, double* jacobian) {
          base.jacobian(x, jacobian);
          for (int k = 0; k < n * n; ++k) jacobian[k] *= gain;
          return 0;
        };
        const Recipe recipe{.form = form, .method = method, .options = {{"reuse_jacobian", 1}}};
        SCOPED_TRACE(testing::Message() << recipe << ", n = " << n);
        Rig rig(problem, recipe);
        ASSERT_EQ(rig.solve(), ROOTWARD_OK);
        int64_t jacobians = 0;
        for (const double next_gain :
             {1., 1., 1., 1., 1., 1., 1., 1., 1., 1., -1., 1e-14, 1e14, 1.}) {
          time += 1e-3;
          gain = next_gain;
          ASSERT_EQ(rig.solve(rig.x()), ROOTWARD_OK) << gain << ": " << rig.message();
          EXPECT_LE(max_norm(problem.residual_at(rig.x())), 1e-13 * std::abs(gain)) << gain;
          if (time < 0.0105) jacobians += rig.count("jacobian_evaluations");
        }
        EXPECT_LE(jacobians, 3);
      }
    }
  }
}

TEST(Roots, NoisyAndSinglePrecisionResidualsSucceedAtTheirNoise) {
  for (const int n : {1, 4, 30}) {
    for (const double level : {1e-12, 1e-9, 0.0}) {
      const System sound = random_system(random_band(n, 1, 1, 4, n), n);
      Problem problem = sound;
      problem.residual = [&, random = Random(n)](const double* x, double* f) mutable {
        sound.residual(x, f);
        for (int i = 0; i < n; ++i) {
          f[i] = level > 0 ? f[i] + level * random.uniform(-1, 1)
                           : static_cast<float>(f[i] + 3.3) - 3.3;
        }
        return 0;
      };
      for (const Recipe& recipe : default_recipes(Kind::kRoots, n, n)) {
        Rig rig(problem, recipe);
        EXPECT_EQ(rig.solve(), ROOTWARD_OK)
            << recipe << ", n = " << n << ", noise " << level << ": " << rig.message();
        EXPECT_LE(max_norm(sound.residual_at(rig.x())), level > 0 ? 10 * level : 1e-6)
            << recipe << ", n = " << n;
      }
    }
  }
}

TEST(Bands, UnequalWidthsWithPivoting) {
  for (const auto& [lower, upper] :
       {std::pair{0, 0}, {1, 1}, {0, 2}, {3, 0}, {1, 4}, {5, 2}, {39, 39}}) {
    // Without a strong diagonal the pivots come from other rows.
    Dense a = random_band(40, lower, upper, lower == 0 || upper == 0 ? 4 : 0, lower + upper);
    if (lower > 0 && upper > 0) a(0, 0) = a(17, 17) = 0;
    const System system = random_system(a, 1);
    for (const Form form : {Form::kBand, Form::kDifferencedBand}) {
      for (const char* method : {"auto", "newton"}) {
        const Vector x =
            root_of(system, {.form = form, .method = method, .lower = lower, .upper = upper});
        EXPECT_LE(distance(x, system.root), 1e-9) << lower << ", " << upper;
      }
    }
  }
}

TEST(Bands, ADifferencedJacobianCostsOneEvaluationADiagonal) {
  Rig rig(random_system(random_band(50, 2, 3, 6, 1), 1), {.form = Form::kDifferencedBand,
                                                          .method = "newton",
                                                          .options = {{"step_size", 1.0}},
                                                          .lower = 2,
                                                          .upper = 3});
  require(rig.start(Vector(50, 1)));
  ASSERT_EQ(rig.step(), ROOTWARD_CONTINUE);
  EXPECT_EQ(rig.count("residual_evaluations"), 1 + 6 + 1);
}

// |F| is at rounding level long before x is accurate, since the condition number is 4e9.
TEST(Bands, BratuOnAFineGridIsAccurateAtDefaults) {
  constexpr int64_t kOrder = 100'000;
  constexpr double kSpacing = 1.0 / (kOrder + 1);
  const Problem bratu{"Bratu",
                      kOrder,
                      kOrder,
                      Vector(kOrder),
                      [](const double* u, double* f) {
                        for (int64_t i = 0; i < kOrder; ++i) {
                          f[i] = (i > 0 ? u[i - 1] : 0) - 2 * u[i] +
                                 (i + 1 < kOrder ? u[i + 1] : 0) +
                                 square(kSpacing) * std::exp(u[i]);
                        }
                        return 0;
                      },
                      nullptr};
  const rw_band_fn given = [](int64_t n, int64_t, int64_t, const double* u, double* band, void*) {
    for (int64_t j = 0; j < n; ++j) {
      band[3 * j] = band[3 * j + 2] = 1;
      band[3 * j + 1] = square(kSpacing) * std::exp(u[j]) - 2;
    }
    return 0;
  };
  double theta = 1;
  for (int k = 0; k < 50; ++k) theta = std::numbers::sqrt2 * std::cosh(theta / 4);
  for (const rw_band_fn band : {given, rw_band_fn{nullptr}}) {
    Solver solver(bratu, {.configure = [band](rw_problem* problem) {
                    return rw_problem_set_band(problem, 1, 1, band);
                  }});
    ASSERT_EQ(solver.solve(), ROOTWARD_OK) << solver.message();
    Vector error = solver.x();
    for (int64_t i = 0; i < kOrder; ++i) {
      error[i] +=
          2 * std::log(std::cosh((static_cast<double>(i + 1) * kSpacing - 0.5) * theta / 2) /
                       std::cosh(theta / 4));
    }
    EXPECT_LE(max_norm(error), 1e-9);
  }
}

// -u'' + speed u' + u^3 = 1, with rows of unequal size. It is symmetric only without both.
Problem convection(int n, double speed, double row_growth) {
  const double h = 1.0 / (n + 1);
  return from_formula("convection", n, Vector(n), [=](auto* u, auto* f) {
    for (int i = 0; i < n; ++i) {
      const auto left = i > 0 ? u[i - 1] : 0 * u[i];
      const auto right = i + 1 < n ? u[i + 1] : 0 * u[i];
      f[i] = (1 + row_growth * i) *
             (2 * u[i] - left - right + speed * h * (u[i] - left) + h * h * (cube(u[i]) - 1));
    }
  });
}

TEST(MatrixFree, AgreesWithTheDenseSolveWhetherSymmetricOrNot) {
  for (const Problem& problem :
       {convection(90, 0, 0), convection(90, 40, 0), convection(60, 5, 1)}) {
    const Vector expected = root_of(problem, {});
    for (const Recipe& recipe : default_recipes(Kind::kRoots, problem.m, problem.n)) {
      EXPECT_LE(distance(root_of(problem, recipe), expected), 1e-10 * norm(expected)) << recipe;
    }
  }
}

TEST(MatrixFree, APreconditionerOrAGramMatrixSavesProducts) {
  Dense a = random_band(80, 1, 1, 8, 1);
  for (int64_t j = 0; j < 80; ++j) a(j, j) *= 1 + square(static_cast<double>(j));
  const auto products = [system = random_system(a, 1)](Form form) {
    Rig rig(system, {.form = form});
    EXPECT_EQ(rig.solve(), ROOTWARD_OK) << rig.message();
    return rig.count("products");
  };
  const int64_t plain = products(Form::kProducts);
  EXPECT_LT(4 * products(Form::kPreconditioned), plain);
  EXPECT_LT(4 * products(Form::kGram), plain);
}

TEST(MatrixFree, WideAndTallSystems) {
  for (const auto& [m, n] : {std::pair{30, 100}, {100, 30}}) {
    for (const double condition : {10.0, 1e3}) {
      for (const Form form : {Form::kProducts, Form::kGram})
        root_of(random_system(random_matrix(m, n, condition, m), n), {.form = form});
    }
  }
}

TEST(MatrixFree, SolvesClassicSystemsThatNeedGlobalisation) {
  for (const auto& [name, n] : {std::pair{"rosenbrock", 2},
                                {"helical_valley", 3},
                                {"broyden_tridiagonal", 30},
                                {"powell_singular", 4}}) {
    for (const Form form : {Form::kProducts, Form::kGram, Form::kDifferencedProducts}) {
      const Problem problem = mgh_problem(name, n, 10);
      Rig rig(problem, {.form = form});
      EXPECT_EQ(rig.solve(), ROOTWARD_OK)
          << name << ", " << Recipe{.form = form} << ": " << rig.message();
      EXPECT_LE(norm(problem.residual_at(rig.x())), 1e-10) << name;
    }
  }
}

}  // namespace
}  // namespace problems
