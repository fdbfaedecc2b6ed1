#include <gmock/gmock.h>

#include <random>
#include <set>
#include <thread>

#include "harness.h"

namespace knots_test {
namespace {

using testing::HasSubstr;

double broken(double x) { return std::sin(5 * x) + (x > 0.4) + std::abs(x - 0.7); }

std::vector<std::function<Search()>> searches() {
  const Data data(300, broken, 0.05), many(20000, broken, 0.05);
  return {[] { return Search(kVariable.model(), 19); },
          [] { return Search(kBump.model(), Tolerance{0.01}); },
          [] { return Search(approximation<broken>(), 12); },
          [=] { return Search(data.model(), 14); },
          [=] { return Search(many.model(), 4); },
          [=] { return Search(data.model(), Tolerance{0.05}); },
          [] {
            return std::move(Search(kBump.model(), 19, "block-newton").set("max_iterations", 40));
          }};
}

TEST(LifeCycle, ResumingAfterLimitsGivesTheUnbrokenResult) {
  for (const auto& make : searches()) {
    Search whole = make(), pieces = make();
    const rw_status ending = whole.run();
    pieces.start();
    int interruptions = -1;
    rw_status status = ROOTWARD_LIMIT_REACHED;
    for (int64_t extra = 1;
         pieces.count("iterations") < whole.count("iterations") && status == ROOTWARD_LIMIT_REACHED;
         ++interruptions) {
      const int64_t before = pieces.count("iterations");
      const int64_t limit = pieces.count("objective_evaluations") + extra;
      status = rw_solver_solve(pieces.set("max_evaluations", limit).handle());
      ASSERT_LE(pieces.count("objective_evaluations"), limit);
      extra = pieces.count("iterations") > before ? 2 : 2 * extra + 1;
    }
    EXPECT_GT(interruptions, 2);
    EXPECT_EQ(status, ending);
    EXPECT_EQ(pieces.spline(), whole.spline());
  }
}

TEST(LifeCycle, AMonitorReadsAndStopsAndASolverIsReusable) {
  for (const auto& make : searches()) {
    Search search = make();
    const rw_status ending = search.run();
    const Spline whole = search.spline();
    const auto monitor = [](const rw_solver*, void* context) -> int32_t {
      const Search& own = *static_cast<Search*>(context);
      EXPECT_GT(own.real("error_estimate"), 0);
      EXPECT_TRUE(std::ranges::is_sorted(own.spline().knots));
      return 1;
    };
    require(rw_solver_set_monitor(search.handle(), monitor, &search));
    rw_status status = search.run();
    EXPECT_EQ(status, ROOTWARD_STOPPED);
    while (status == ROOTWARD_STOPPED) status = rw_solver_solve(search.handle());
    EXPECT_EQ(status, ending);
    EXPECT_EQ(search.spline(), whole);
  }
}

TEST(LifeCycle, ConcurrentSolversShareAModel) {
  const Model model = Data(300, broken, 0.05).model();
  Spline other;
  std::thread worker([&] { other = Search(model, 6).solve(); });
  const Spline own = Search(model, 6).solve();
  worker.join();
  EXPECT_EQ(own, other);
}

TEST(LifeCycle, XHoldsTheInteriorKnots) {
  Search search(kBump.model(), 3);
  const Spline spline = search.solve();
  Vector x(3);
  require(rw_solver_get_x(search.handle(), 3, x.data()));
  EXPECT_EQ(x, Vector(spline.knots.begin() + 1, spline.knots.end() - 1));
  std::swap(x[0], x[1]);
  EXPECT_EQ(rw_solver_start(search.handle(), 3, x.data()), ROOTWARD_INVALID_ARGUMENT);
  EXPECT_THAT(rw_last_error(), HasSubstr("increasing"));
  EXPECT_EQ(rw_knots_get_spline(search.handle(), 5, nullptr, nullptr, nullptr),
            ROOTWARD_INVALID_ARGUMENT);
}

TEST(LifeCycle, CallbacksGetTheUserPointerAndMayFailOrStop) {
  const auto answer = [](int64_t count, const double* x, double* values, void* user) -> int32_t {
    std::copy_n(x, count, values);
    return *static_cast<int32_t*>(user);
  };
  Search search(create(rw_knots_create_equation, +answer, 0, 1), 4);
  int32_t code = 1;
  require(rw_solver_set_user(search.handle(), &code));
  EXPECT_EQ(rw_knots_start(search.handle()), ROOTWARD_EVALUATION_FAILED);
  code = -1;
  EXPECT_EQ(rw_knots_start(search.handle()), ROOTWARD_STOPPED);
  EXPECT_EQ(rw_solver_solve(search.handle()), ROOTWARD_STOPPED);
  code = 0;
  const Spline spline = search.solve();
  const double x = spline.knots[2];
  EXPECT_NEAR(spline.values[2], (x - x * x * x) / 6, 1e-15);
}

TEST(LifeCycle, MisuseIsRefused) {
  const auto refuses = [](rw_status status, const char* cause) {
    EXPECT_EQ(status, ROOTWARD_INVALID_ARGUMENT) << cause;
    EXPECT_THAT(rw_last_error(), HasSubstr(cause));
  };
  rw_knots* none = nullptr;
  rw_problem* problem = nullptr;
  const Vector x{0, 1, 1};
  const Model model = kBump.model(), fit = kRootFit.model();
  refuses(rw_knots_create_fit(-1, x.data(), x.data(), nullptr, &none), "negative length");
  refuses(rw_knots_create_fit(3, x.data(), nullptr, nullptr, &none), "y is NULL");
  refuses(rw_knots_create_equation(nullptr, 0, 1, &none), "f is NULL");
  refuses(rw_knots_create_equation(curve<one>, 1, 1, &none), "lower < upper");
  refuses(rw_knots_set_end(model.get(), 2, 1, 0, 0), "side");
  refuses(rw_knots_set_end(model.get(), 0, 0, 0, 0), "a term in u");
  refuses(rw_knots_set_diffusion(fit.get(), 1, nullptr), "only an equation");
  refuses(rw_knots_create_problem(nullptr, 1, &problem), "model is NULL");
  refuses(rw_knots_create_problem(model.get(), INT64_MAX, &problem), "from 0 to");
  refuses(rw_knots_create_adaptive_problem(model.get(), NAN, &problem), "tolerance");
  refuses(rw_knots_evaluate(3, x.data(), x.data(), 0, nullptr, nullptr), "increasing");
  refuses(rw_knots_get_spline(Search(model, 2).start().handle(), 2, nullptr, nullptr, nullptr),
          "must be 4");
  EXPECT_EQ(none, nullptr);
  EXPECT_EQ(problem, nullptr);
}

// Few points, repeats, wild spacing, weights and pins, with any number of knots that they carry.
TEST(LifeCycle, RandomSmallFitsReportTheirTrueError) {
  std::mt19937_64 engine(1);
  std::normal_distribution<double> normal;
  for (int trial = 0; trial < 200; ++trial) {
    SCOPED_TRACE(trial);
    Data data(5 + static_cast<int>(engine() % 30), zero, 1);
    for (size_t i = 2; i < data.x.size(); ++i) {
      const double draw = normal(engine);
      data.x[i] = std::array{draw, std::round(4 * draw), std::exp(6 * draw)}[trial % 3];
      data.weights[i] = std::exp(trial % 2 * 2 * normal(engine));
    }
    const Model model = data.model();
    const auto distinct = std::set(data.x.begin(), data.x.end()).size();
    const auto knots = static_cast<int64_t>(engine() % (distinct - 1));
    const double pin = data.x[1] / 3;
    require(rw_knots_set_pins(model.get(), knots > 0 && trial % 5 == 0 ? 1 : 0, &pin));
    const bool is_default = trial % 7 > 0;
    Search search(model, knots, is_default ? "auto" : "block-newton");
    const rw_status status = search.set("max_iterations", 200).run();
    EXPECT_TRUE(status == ROOTWARD_OK || (!is_default && status > 0));
    const double norm = data.squares({{0, 1}, {0, 0}});
    EXPECT_NEAR(std::sqrt(data.squares(search.spline()) / norm), search.real("error_estimate"),
                1e-6);
    EXPECT_EQ(search.count("knots"), knots);
  }
}

}  // namespace
}  // namespace knots_test
