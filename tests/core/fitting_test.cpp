// Least squares: methods, weights, losses, covariance and the derivative check.
#include <gmock/gmock.h>
#include <rootward/fitting.h>

#include "problems/random_system.h"
#include "problems/rig.h"

namespace problems {
namespace {

constexpr Kind kFit = Kind::kLeastSquares;

Vector fitted(const Problem& problem, const Recipe& recipe, const Vector& weights = {}) {
  Rig rig(problem, recipe);
  if (!weights.empty()) require(rw_solver_set_weights(rig.handle(), problem.m, weights.data()));
  EXPECT_EQ(rig.solve(), ROOTWARD_OK)
      << recipe << ", " << problem.m << " by " << problem.n << ": " << rig.message();
  return rig.x();
}

std::vector<Recipe> fit_recipes(int64_t m, int64_t n) {
  std::vector<Recipe> recipes = all_recipes();
  std::erase_if(recipes, [&](const Recipe& recipe) {
    return recipe.kind != kFit || !recipe.takes_bounds() || recipe.is_band() ||
           !recipe.takes_shape(m, n);
  });
  return recipes;
}

TEST(Fit, EveryMethodAndFormReachesAMinimumInAnyShapeAndRank) {
  for (const auto& [m, n, rank] : {std::array{30, 4, 4},
                                   {400, 12, 12},
                                   {60, 13, 13},
                                   {50, 25, 25},
                                   {30, 6, 4},
                                   {8, 8, 5},
                                   {6, 15, 4}}) {
    const System system = random_system(random_matrix(m, n, 30, m, rank), n, 0.3, 0.01);
    for (const Recipe& recipe : fit_recipes(m, n)) {
      EXPECT_LE(steepest_cosine(system, fitted(system, recipe)), 1e-5)
          << recipe << ", " << m << " by " << n;
    }
  }
}

TEST(Fit, UndeterminedParametersDoNotWander) {
  for (const auto& [m, n] : {std::pair{6, 15}, {15, 6}}) {
    const System system = random_system(random_matrix(m, n, 30, m, 4), n, 0.3, 0.01);
    for (const Form form : {Form::kDense, Form::kProducts}) {
      EXPECT_LE(distance(fitted(system, {.kind = kFit, .form = form}), system.x0),
                2 * distance(system.root, system.x0))
          << m;
    }
  }
}

TEST(Fit, IllConditionedLinearFitsReachTheLeastResidual) {
  for (const int n : {2, 5, 20}) {
    for (const double condition : {1e3, 1e6, 1e8, 1e10}) {
      const Dense a = random_matrix(3 * n, n, condition, n);
      const System system = random_system(a, n, 0, 1 / condition, 10);
      const double least = norm(system.residual_at(
          plus(system.root, -1, a.pseudo_inverse() * system.residual_at(system.root))));
      for (Recipe recipe : fit_recipes(3 * n, n)) {
        // Krylov steps and differences resolve condition numbers up to about 1e8.
        if (condition > 1e8 && (recipe.form == Form::kProducts ||
                                recipe.form == Form::kDifferences || !recipe.options.empty()))
          continue;
        recipe.options["max_iterations"] = 100;
        Rig rig(system, recipe);
        const rw_status status = rig.solve();
        SCOPED_TRACE(testing::Message() << recipe << ", n = " << n << ", condition " << condition
                                        << ": " << rig.message());
        // Without the matrix itself a fit may give up, but it may not claim the minimum.
        if (recipe.options.size() == 1 &&
            (recipe.form == Form::kDense || recipe.form == Form::kRowMajor)) {
          EXPECT_EQ(status, ROOTWARD_OK);
        }
        if (status == ROOTWARD_OK) {
          EXPECT_LE(rig.real("residual_norm") / least, 1.0001);
        }
      }
    }
  }
}

TEST(Fit, ANarrowValleyIsFollowedToItsEnd) {
  for (const double steepness : {1e3, 1e5, 1e7, 1e9, 1e11}) {
    for (const double floor : {0.0, 1.0}) {
      const Problem valley = from_formula("valley", 3, {3, 4}, [=](auto* x, auto* f) {
        f[0] = steepness * (x[0] - x[1]);
        f[1] = x[0] + x[1] - 2;
        f[2] = floor + 0 * x[0];
      });
      for (const Recipe& recipe : fit_recipes(3, 2)) {
        Rig rig(valley, recipe);
        const rw_status status = rig.solve();
        SCOPED_TRACE(testing::Message() << recipe << ", steepness " << steepness << ", floor "
                                        << floor << ": " << rig.message());
        if (recipe.options.empty() && recipe.form == Form::kDense) {
          EXPECT_EQ(status, ROOTWARD_OK);
        }
        if (status == ROOTWARD_OK) {
          EXPECT_LE(distance(rig.x(), {1, 1}), 1e-3);
        }
      }
    }
  }
}

TEST(Fit, GeodesicAccelerationShortensACurvedValley) {
  const Problem valley = from_formula("curved valley", 3, {-1.2, 1}, [](auto* x, auto* f) {
    f[0] = 1000 * (x[1] - square(x[0]));
    f[1] = 1 - x[0];
    f[2] = 1 + 0 * x[0];
  });
  const auto jacobians = [&](int accelerates) {
    Rig rig(valley,
            {.kind = kFit, .method = "lm", .options = {{"geodesic_acceleration", accelerates}}});
    EXPECT_EQ(rig.solve(), ROOTWARD_OK) << rig.message();
    EXPECT_LE(distance(rig.x(), {1, 1}), 1e-7);
    return rig.count("jacobian_evaluations");
  };
  EXPECT_LT(2 * jacobians(1), jacobians(0));
}

TEST(Fit, CglsFactorsNothing) {
  Rig rig(random_system(random_matrix(40, 10, 10, 1), 1, 0.3, 0.1),
          {.kind = kFit, .method = "lm", .options = {{"inner_solver", "cgls"}}});
  EXPECT_EQ(rig.solve(), ROOTWARD_OK);
  EXPECT_EQ(rig.count("factorizations"), 0);
}

TEST(Weights, EachMultipliesItsResidualAndZeroDropsItEvenIfNan) {
  for (const auto& [m, n] : {std::pair{20, 3}, {4, 9}}) {
    const System system = random_system(random_matrix(m, n, 3, 1, 2 + m / 20), 1, 0.3, 0.1);
    Random random(1);
    Vector weights(m);
    for (double& weight : weights) weight = random.uniform(0.1, 10);
    weights[2] = 0;
    Problem holed = system;
    holed.residual = [&](const double* x, double* f) {
      return system.residual(x, f), f[2] = NAN, 0;
    };
    const Problem by_hand = Units{Vector(n, 1), weights}.apply(system);
    for (const Recipe& recipe : fit_recipes(m, n)) {
      EXPECT_LE(steepest_cosine(by_hand, fitted(holed, recipe, weights)), 1e-5)
          << recipe << ", m = " << m;
    }
  }
}

TEST(Losses, MinimiseTheirStatedCostAndResistOutliers) {
  constexpr double kScale = 0.05;
  const System clean = random_system(random_matrix(60, 3, 2, 1), 1, 0.3, 0.01, 0.3);
  Problem dirty = clean;
  dirty.residual = [&](const double* x, double* f) {
    clean.residual(x, f);
    for (int i = 0; i < 60; i += 12) f[i] += 30;
    return 0;
  };
  using Rho = double (*)(double);
  const std::array<std::pair<const char*, Rho>, 3> losses{
      {{"huber", [](double s) { return s <= 1 ? s : 2 * std::sqrt(s) - 1; }},
       {"soft_l1", [](double s) { return 2 * (std::sqrt(1 + s) - 1); }},
       {"cauchy", [](double s) { return std::log1p(s); }}}};
  ASSERT_GT(distance(fitted(dirty, {.kind = kFit}), clean.root), 3);
  for (const auto& [name, rho] : losses) {
    const auto cost = [&, rho = rho](const Vector& x) {
      double total = 0;
      for (const double f : dirty.residual_at(x))
        total += square(kScale) * rho(square(2 * f / kScale)) / 2;
      return total;
    };
    for (Recipe recipe : fit_recipes(60, 3)) {
      recipe.options.insert({{"loss", name}, {"loss_scale", kScale}});
      SCOPED_TRACE(testing::Message() << recipe);
      Rig rig(dirty, recipe);
      require(rw_solver_set_weights(rig.handle(), 60, Vector(60, 2).data()));
      ASSERT_EQ(rig.solve(), ROOTWARD_OK) << rig.message();
      const Vector x = rig.x();
      EXPECT_LE(distance(x, clean.root), 0.1);
      EXPECT_NEAR(rig.real("objective"), cost(x), 1e-12 * cost(x));
      Vector f(60);
      require(rw_solver_get_residual(rig.handle(), 60, f.data()));
      EXPECT_LE(norm(plus(f, -2, dirty.residual_at(x))), 1e-12 * norm(f));
      Random random(1);
      for (int k = 0; k < 20; ++k) EXPECT_GT(cost(plus(x, 1e-5, random.normals(3))), cost(x));
    }
  }
}

struct Covariance {
  explicit Covariance(Rig& rig) : matrix{rig.n(), rig.n()}, errors(rig.n()) {
    EXPECT_EQ(rig.solve(), ROOTWARD_OK) << rig.message();
    require(rw_solver_compute_covariance(rig.handle(), rig.n(), matrix.entries.data(),
                                         errors.data(), &rank));
  }
  Dense matrix;
  Vector errors;
  int64_t rank = -1;
};

TEST(Covariance, IsTheTextbookMatrixInAnyUnitsAndForm) {
  const System system = random_system(random_matrix(25, 4, 100, 1), 1, 0.3, 1e-3);
  const Vector x = fitted(system, {.kind = kFit});
  const Dense inverse = jacobian_of(system, x).pseudo_inverse();
  const Dense expected = inverse * inverse.transposed();
  const double variance = square(norm(system.residual_at(x))) / (25 - 4);
  for (const Recipe& recipe : default_recipes(kFit, 25, 4)) {
    for (const Units& units :
         {Units{Vector(4, 1), Vector(25, 1)}, Units{{1e-9, 1, 1e11, 30}, Vector(25, 1e-7)}}) {
      SCOPED_TRACE(testing::Message() << recipe << ", first unit " << units.unknowns[0]);
      Rig rig(units.apply(system), recipe);
      const Covariance found(rig);
      EXPECT_EQ(found.rank, 4);
      for (int j = 0; j < 4; ++j) {
        EXPECT_NEAR(square(found.errors[j]) / found.matrix(j, j), 1, 1e-14);
        for (int i = 0; i < 4; ++i) {
          const double entry = found.matrix(i, j) / units.unknowns[i] / units.unknowns[j];
          EXPECT_NEAR(entry / variance / expected(i, j), 1, 1e-5);
        }
      }
    }
  }
}

// The line x0 + slope(x) t through five points.
template <class Slope>
Problem line(Vector x0, Slope slope) {
  return from_formula("line", 5, std::move(x0), [slope](auto* x, auto* f) {
    constexpr std::array kData{1.1, 2.9, 5.2, 6.8, 9.0};
    for (int i = 0; i < 5; ++i) f[i] = x[0] + slope(x) * (i - 2.0) - kData[i];
  });
}
constexpr double kLineSquares = 0.091;

TEST(Covariance, MarksWhatTheDataDoNotDetermine) {
  for (const Recipe& recipe : default_recipes(kFit, 5, 4)) {
    SCOPED_TRACE(testing::Message() << recipe);
    Rig rig(line({1, 2, 3, 4}, [](auto* x) { return x[1] * x[2]; }), recipe);
    const Covariance found(rig);
    EXPECT_EQ(found.rank, 2);
    EXPECT_NEAR(found.errors[0], std::sqrt(kLineSquares / 3 / 5), 1e-8);
    for (int j = 1; j < 4; ++j)
      EXPECT_TRUE(found.errors[j] == HUGE_VAL && found.matrix(j, j) == HUGE_VAL) << j;
  }
}

TEST(Covariance, CountsFixedUnknownsAndDroppedRowsAndAbsoluteWeights) {
  const Problem problem = line({1, 2, 3}, [](auto* x) { return x[1] * x[2]; });
  Rig rig(problem, {.kind = kFit});
  rig.set_bounds({-HUGE_VAL, -HUGE_VAL, 1}, {HUGE_VAL, HUGE_VAL, 1});
  EXPECT_THAT(Covariance(rig).errors,
              testing::Pointwise(testing::DoubleNear(1e-10), {std::sqrt(kLineSquares / 15),
                                                              std::sqrt(kLineSquares / 30), 0.0}));
  // Two points leave no freedom to estimate the variance from.
  require(rw_solver_set_weights(rig.handle(), 5, Vector{0, 4, 0, 4, 0}.data()));
  EXPECT_THAT(Covariance(rig).errors, testing::ElementsAre(HUGE_VAL, HUGE_VAL, 0));
  require(rw_solver_set_int(rig.handle(), "absolute_weights", 1));
  EXPECT_THAT(Covariance(rig).errors,
              testing::Pointwise(testing::DoubleNear(1e-10),
                                 {std::sqrt(1.0 / 32), std::sqrt(1.0 / 32), 0.0}));
}

TEST(Covariance, AnExactFitLeavesUndeterminedUnknownsInfinite) {
  Rig rig(from_formula("exact", 3, {1, 1}, [](auto* x, auto* f) { std::fill_n(f, 3, x[0] - 2); }),
          {.kind = kFit});
  EXPECT_THAT(Covariance(rig).errors, testing::ElementsAre(testing::Le(1e-14), HUGE_VAL));
}

TEST(DerivativeCheck, PassesRightDerivativesAndNamesAWrongEntryInAnyUnits) {
  for (uint64_t seed = 0; seed < 20; ++seed) {
    const Problem system = random_system(random_band(6, 1, 1, 4, seed), seed);
    Problem sound = seed % 2 == 0 ? system : Units::random(6, 6, seed).apply(system);
    if (seed % 4 >= 2) sound.x0[3] = 0;
    Problem wrong = sound;
    wrong.jacobian = [&](const double* x, double* jacobian) {
      return sound.jacobian(x, jacobian), jacobian[4 + 3 * 6] *= 1.01, 0;
    };
    for (const Form form : {Form::kDense, Form::kRowMajor, Form::kBand, Form::kProducts}) {
      SCOPED_TRACE(testing::Message() << Recipe{.form = form} << ", seed " << seed);
      double error = NAN;
      int64_t row = -1;
      int64_t column = -1;
      require(rw_solver_check_derivatives(Rig(sound, {.form = form}).handle(), 6, sound.x0.data(),
                                          &error, nullptr, nullptr));
      EXPECT_LE(error, 1e-6);
      const Rig rig(wrong, {.form = form});
      require(rw_solver_check_derivatives(rig.handle(), 6, sound.x0.data(), &error, &row, &column));
      EXPECT_NEAR(error, 0.01, 1e-3);
      EXPECT_THAT(std::pair(row, column), testing::Pair(4, 3));
      EXPECT_THAT(rig.message(), testing::HasSubstr("disagrees"));
    }
  }
}

TEST(DerivativeCheck, NamesAWrongEntryOfAGradient) {
  Rig rig(random_objective(5, 1), {.kind = Kind::kMinimization, .form = Form::kGradient});
  double error = NAN;
  int64_t column = -1;
  require(rw_solver_check_derivatives(rig.handle(), 5, rig.problem().x0.data(), &error, nullptr,
                                      nullptr));
  EXPECT_LE(error, 1e-6);
  rig.hook = [](const Call& call) {
    if (call.name == "derivative") call.output[2] = 0;
    return 0;
  };
  require(rw_solver_check_derivatives(rig.handle(), 5, rig.problem().x0.data(), &error, nullptr,
                                      &column));
  EXPECT_GT(error, 0.9);
  EXPECT_EQ(column, 2);
}

}  // namespace
}  // namespace problems
