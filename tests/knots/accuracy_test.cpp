// The least errors known for a set of problems, and the figures of Herrera, Cai, Doktorova and
// Falgout, "Convergence Analysis for 1D Neural Network Method".
#include <numbers>

#include "harness.h"

namespace knots_test {
namespace {

struct Target {
  int knots;
  double even, optimised;
};

void expect_targets(const Exact& exact, const std::vector<Target>& targets) {
  const Model model = exact.model();
  for (const Target& target : targets) {
    SCOPED_TRACE(target.knots);
    Search search(model, target.knots);
    EXPECT_NEAR(exact.relative_error(search.start().spline()) / target.even, 1, 1e-5);
    EXPECT_NEAR(search.real("error_estimate") / target.even, 1, 0.01);
    const double error = exact.relative_error(search.solve());
    EXPECT_LE(error / target.optimised, 1.002);
    EXPECT_GE(error / target.optimised, 0.9999);
    EXPECT_NEAR(search.real("error_estimate") / error, 1, 0.01);
    EXPECT_LE(search.count("iterations"), 30);
  }
}

TEST(BestKnown, Bump) {
  expect_targets(kBump, {{5, 4.53816e-01, 2.699674e-01},
                         {10, 4.21220e-01, 1.511174e-01},
                         {19, 2.49800e-01, 8.658544e-02},
                         {20, 2.38375e-01, 8.253216e-02},
                         {31, 1.58170e-01, 5.491088e-02},
                         {100, 5.04947e-02, 1.780308e-02},
                         {1000, 5.09916e-03, 1.814735e-03},
                         {10000, 5.10379e-04, 1.818370e-04}});
}

TEST(BestKnown, EndSingularity) {
  expect_targets(kPower, {{5, 3.72116e-01, 1.823695e-01},
                          {10, 3.36400e-01, 1.130220e-01},
                          {19, 3.04510e-01, 6.725740e-02},
                          {20, 3.02045e-01, 6.436578e-02},
                          {31, 2.81571e-01, 4.370872e-02},
                          {100, 2.32486e-01, 1.451553e-02},
                          {1000, 1.58628e-01, 1.494997e-03},
                          {10000, 1.08088e-01, 1.499498e-04}});
}

TEST(BestKnown, VariableCoefficients) {
  expect_targets(kVariable, {{5, 1.09899e-01, 6.300378e-02},
                             {10, 1.02156e-01, 3.551998e-02},
                             {19, 6.02505e-02, 2.007291e-02},
                             {20, 5.74986e-02, 1.912664e-02},
                             {31, 3.81664e-02, 1.275622e-02},
                             {100, 1.21875e-02, 4.125522e-03},
                             {1000, 1.23078e-03, 4.201846e-04},
                             {10000, 1.23190e-04, 4.209902e-05}});
}

TEST(BestKnown, InteriorLayers) {
  expect_targets(kLayer, {{5, 2.17554e-01, 3.138049e-02},
                          {10, 1.87737e-01, 1.678971e-02},
                          {19, 1.60738e-01, 9.082781e-03},
                          {20, 1.29285e-01, 8.562528e-03},
                          {31, 1.22697e-01, 5.693491e-03},
                          {100, 4.05241e-02, 1.821635e-03},
                          {1000, 4.21839e-03, 1.849832e-04},
                          {10000, 4.22437e-04, 1.852744e-05}});
}

TEST(BestKnown, FitOfSquareRoot) {
  expect_targets(kRootFit, {{5, 1.20872e-02, 3.138933e-03},
                            {10, 6.59409e-03, 9.938862e-04},
                            {19, 3.62692e-03, 3.113848e-04},
                            {20, 3.45422e-03, 2.830220e-04},
                            {31, 2.26685e-03, 1.236517e-04},
                            {100, 7.18216e-04, 1.265079e-05},
                            {1000, 7.24675e-05, 1.298309e-07},
                            {10000, 7.25327e-06, 1.301705e-09}});
}

TEST(BestKnown, FitOfBump) {
  expect_targets(kBumpFit, {{5, 1.33391e-01, 3.412263e-02},
                            {10, 7.89198e-02, 9.241121e-03},
                            {19, 1.96078e-02, 2.835019e-03},
                            {20, 1.75403e-02, 2.575158e-03},
                            {31, 6.98384e-03, 1.126958e-03},
                            {100, 6.64058e-04, 1.164809e-04},
                            {1000, 6.72003e-06, 1.202636e-06},
                            {10000, 6.73172e-08, 1.206745e-08}});
}

TEST(BestKnown, BumpHasTheGloballyOptimalKnots) {
  const Vector optimal{0.152402, 0.185480, 0.208542, 0.228496, 0.248684, 0.304519, 0.319024,
                       0.331107, 0.342229, 0.353091, 0.364246, 0.376406, 0.391090, 0.444757,
                       0.462772, 0.479988, 0.498589, 0.521276, 0.555831};
  Search search(kBump.model(), 19);
  const Spline spline = search.solve();
  for (int j = 1; j <= 19; ++j) {
    EXPECT_NEAR(spline.knots[j], optimal[j - 1], 2e-5);
    EXPECT_NEAR(spline.values[j], bump(spline.knots[j]), 1e-13);
  }
  EXPECT_NEAR(search.real("objective"), -0.737712476222, 1e-10);
}

double parabola(double x) { return x * x; }

TEST(BestKnown, ClosedForms) {
  for (const int elements : {1, 2, 7, 300}) {
    Search equation_search(equation<two>(), elements - 1),
        fit(approximation<parabola>(), elements - 1);
    equation_search.solve();
    fit.solve();
    EXPECT_NEAR(equation_search.real("error_estimate") * elements, 1, 1e-6);
    EXPECT_NEAR(fit.real("error_estimate") * 6 * elements * elements, 1, 1e-6);
  }
}

template <int kDigits>
void expect_resolved_layers(double seminorm_error) {
  using Thin = Layer<kDigits>;
  const Spline spline = Search(Thin::model(), 31).solve();
  // The slope's error, from the integral of u'^2 and the exact integrals of u' over the elements.
  double norm = 0, gained = 0;
  for (int k = -4000; k < 4000; ++k) {
    norm += 2 * std::pow(Thin::slope(0.5 + k * Thin::width() / 200), 2) * Thin::width() / 200;
  }
  for (int e = 0; e < 32; ++e) {
    const double rise = spline.values[e + 1] - spline.values[e];
    const double exact_rise = Thin::u(spline.knots[e + 1]) - Thin::u(spline.knots[e]);
    gained += rise * (2 * exact_rise - rise) / (spline.knots[e + 1] - spline.knots[e]);
  }
  EXPECT_NEAR(std::sqrt(1 - gained / norm), seminorm_error, 1e-4);
}

TEST(BestKnown, LayersOfAnyWidth) {
  expect_resolved_layers<2>(0.06904);
  expect_resolved_layers<3>(0.06913);
  expect_resolved_layers<4>(0.06914);
}

TEST(BestKnown, ToleranceIsMetWithLittleToSpare) {
  for (const Exact& exact : {kBump, kPower, kVariable, kLayer, kRootFit, kBumpFit}) {
    const double tolerance = exact.a == zero ? 1e-6 : 1e-3;
    const double error = exact.relative_error(Search(exact.model(), Tolerance{tolerance}).solve());
    EXPECT_LE(error, tolerance);
    EXPECT_GE(error, 0.93 * tolerance);
  }
}

double polyline(double x) {
  static const Spline kCorners{{0, 0.13, 0.3, 0.37, 0.62, 0.85, 1},
                               {0, 1, 0.2, 0.9, 0.7, -0.3, 0.4}};
  return kCorners(x);
}
double doppler(double x) {
  return std::sqrt(x * (1 - x)) * std::sin(2.1 * std::numbers::pi / (x + 0.05));
}
double steps(double x) { return (x > 0.2) - 2 * (x > 0.45) + 1.5 * (x > 0.5) + 0.7 * (x > 0.8); }

void expect_squares(const Data& data, const std::array<double, 4>& best, double even) {
  const Model model = data.model();
  const std::array counts{5, 8, 20, 100};
  for (int k = 0; k < 4; ++k) {
    Search search(model, counts[k]);
    const double squares = data.squares(search.solve());
    EXPECT_LE(squares / best[k], k < 3 ? 1.02 : 1.05) << counts[k];
    EXPECT_NEAR(2 * search.real("objective") / squares, 1, 1e-9);
  }
  EXPECT_NEAR(data.squares(Search(model, 20).start().spline()) / even, 1, 1e-5);
}

TEST(BestKnown, Data) {
  expect_squares({500, polyline, 0.05}, {0.620622, 0.596528, 0.544309, 0.308286}, 0.77164);
  expect_squares({4096, doppler, 0.02}, {74.3448, 34.4332, 6.95972, 0.819759}, 51.7021);
  expect_squares({2000, root, 0}, {0.0108225, 0.00246432, 7.78933e-5, 1.05027e-7}, 0.0142697);
  expect_squares({1000, steps, 0.05, true}, {57.8366, 2.48884, 2.35486, 1.68856}, 60.1152);
}

TEST(BestKnown, CornersOfExactDataAreRecovered) {
  const Vector corners{0, 0.13, 0.3, 0.37, 0.62, 0.85, 1};
  for (const int size : {500, 50000}) {
    const Spline spline = Search(Data(size, polyline, 0).model(), 5).solve();
    for (int j = 0; j < 7; ++j) EXPECT_NEAR(spline.knots[j], corners[j], 1e-12);
  }
}

TEST(Slides, BumpAfterAHundredIterations) {
  const Model model = kBump.model();
  Vector errors;
  for (int seed = 0; seed < 31; ++seed) {
    Search search(model, 19, "block-newton");
    ASSERT_EQ(search.set("seed", seed).set("max_iterations", 100).run(), ROOTWARD_LIMIT_REACHED);
    errors.push_back(search.real("error_estimate"));
  }
  std::ranges::sort(errors);
  EXPECT_LT(errors.front(), 0.102);  // The slides' figure lies within the spread.
  EXPECT_NEAR(errors[15], 0.105, 0.005);
  EXPECT_LT(errors.back(), 0.13);
}

TEST(Slides, ConditionTwoFixesEveryKnotThatMatters) {
  Search search(kBump.model(), 19, "block-newton");
  require(rw_solver_set_string(search.handle(), "fixing", "slides"));
  EXPECT_EQ(search.run(), ROOTWARD_STALLED);
  EXPECT_NEAR(search.real("error_estimate"), 0.2498, 1e-3);
}

TEST(Slides, SufficientConditionLetsKnotsMove) {
  Search search(kBump.model(), 19, "block-newton");
  require(rw_solver_set_string(search.handle(), "fixing", "sufficient"));
  search.set("max_iterations", 100).run();
  EXPECT_LT(search.real("error_estimate"), 0.18);
}

TEST(Slides, ReactionAndFits) {
  const auto error_after_100 = [](const Exact& exact, int knots) {
    Search search(exact.model(), knots, "block-newton");
    search.set("max_iterations", 100).run();
    return exact.relative_error(search.spline());
  };
  EXPECT_NEAR(error_after_100(kRootFit, 11), 4.9e-3, 1e-4);
  EXPECT_LT(error_after_100(kLayer, 31), 0.01);     // 0.123 on even knots.
  EXPECT_LT(error_after_100(kVariable, 20), 0.04);  // 0.0575.
  const Data data(500, polyline, 0.05);
  Search search(data.model(), 5, "block-newton");
  const double even = data.squares(search.start().spline());
  search.run();
  EXPECT_LT(data.squares(search.spline()), even / 2);
}

TEST(Slides, RateOnAConstantLoad) {
  for (const int n : {5, 19, 40}) {
    const double angle = std::numbers::pi / (n + 1);
    Search search(equation<two>(), n, "block-newton");
    require(rw_solver_set_real(search.handle(), "penalty", 0));
    Vector x(n);
    for (int j = 1; j <= n; ++j) x[j - 1] = (j + 0.3 * std::sin(j * angle)) / (n + 1);
    require(rw_solver_start(search.handle(), n, x.data()));
    const auto distance = [&] { return search.spline().knots[3] - 3.0 / (n + 1); };
    for (int k = 0; k < 10; ++k) {
      const double before = distance();
      ASSERT_EQ(rw_solver_step(search.handle()), ROOTWARD_CONTINUE);
      EXPECT_NEAR(distance() / before, std::pow(std::cos(angle / 2), 2), 1e-8);
    }
    require(rw_solver_solve(search.set("max_iterations", 100000).handle()));
    EXPECT_NEAR(search.real("error_estimate") * (n + 1), 1, 1e-5);
  }
}

}  // namespace
}  // namespace knots_test
