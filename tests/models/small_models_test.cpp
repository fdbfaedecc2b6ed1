#include <gtest/gtest.h>

#include "base/random.h"
#include "models/certificates/certificate.h"
#include "models/certificates/guarantees.h"
#include "models/eigenpairs/deflation.h"
#include "models/eigenpairs/eigenproblem.h"
#include "models/quadratic.h"
#include "solver/solver.h"

namespace rootward {
namespace {

TEST(Guarantees, NestInsideTheoremOne) {
  for (int k = 0; k <= 215; ++k) {
    const double h = k / 1000.0;
    const double undamped = undamped_radius(h).value_or(kInfinity);
    EXPECT_LE(undamped, damped_radius(h).value_or(2) * (1 + 1e-11)) << h;
    EXPECT_EQ(damped_rate(h, 0.5).value_or(1) < 1, 6 * h < 1) << h;
  }
  EXPECT_TRUE(undamped_radius(kBroydenProximity));
  for (const double h : {0.2154, 1.0, kInfinity, kNaN}) EXPECT_FALSE(undamped_radius(h)) << h;
  EXPECT_FALSE(damped_rate(0.01, 1.4));
}

// Two equations in three unknowns, of which `c` sets the distance from a root.
std::shared_ptr<const Problem> random_quadratic(std::uint64_t seed, double size) {
  const RandomStream random(seed);
  std::array<double, 26> data{};
  for (Index i = 0; i < length(data); ++i) data[i] = random.normal(i) * (i < 24 ? 1 : size);
  return std::make_shared<const Problem>(
      make_quadratic_problem(data.data(), {&data[18], 2, 3}, view(&data[24], 2)));
}

TEST(Certificate, AStartAtTheLimitConvergesInsideItsRadius) {
  const std::array<double, 3> origin{};
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const double h = Certificate(*random_quadratic(seed, 1), nullptr, origin, {}).get("proximity");
    const auto problem = random_quadratic(seed, kBroydenProximity / h);
    const Certificate certificate(*problem, nullptr, origin, {});
    ASSERT_EQ(certificate.get("broyden_guaranteed"), 1);
    Solver solver(problem, "broyden");
    solver.set_number("step_size", OptionType::kReal, 1);
    solver.set_number("residual_tolerance", OptionType::kReal,
                      1e-10 * certificate.get("residual_norm"));
    ASSERT_EQ(solver.start(origin), Status::kOk);
    do {
      solver.step();
      ASSERT_LE(norm(solver.point().x), certificate.get("broyden_radius")) << seed;
    } while (solver.status() == Status::kContinue);
    ASSERT_EQ(solver.status(), Status::kOk) << seed << ": " << solver.message();
  }
}

TEST(Eigenpairs, EveryFormFindsAValueThatDeflationFinds) {
  const std::array<double, 9> entries{2, -1, 0, -1, 2, -1, 0, -1, 2};
  const ConstMatrix a{entries.data(), 3, 3};
  std::array<double, 3> values{};
  std::array<double, 9> vectors{};
  find_eigenpairs(a, 0, values, {vectors.data(), 3, 3});
  EXPECT_NEAR(values[0], 2 - std::sqrt(2), 1e-14);
  for (const auto form :
       {Normalization::kNone, Normalization::kExtraRow, Normalization::kEachStep}) {
    for (const char* method : {"auto", "broyden"}) {
      const auto problem =
          std::make_shared<const Problem>(make_eigenproblem(a, form, {vectors.data(), 3, 0}));
      Solver solver(problem, method);
      ASSERT_EQ(solver.start(std::array{0.5, 0.5, 0.8, 0.4}), Status::kOk);
      ASSERT_EQ(solver.solve(), Status::kOk) << solver.message();
      std::array<double, 3> vector{};
      extract_eigenvector(*problem, solver.point().x, 0, vector);
      EXPECT_NEAR(solver.point().x[0], values[0], 1e-12);
      EXPECT_NEAR(std::abs(dot(vector, view(vectors.data(), 3))), 1, 1e-12);
      EXPECT_THROW(extract_eigenvector(*problem, std::array{1.0, 1e-20, 0.0, 0.0}, 0, vector),
                   Failure);
    }
  }
}

}  // namespace
}  // namespace rootward
