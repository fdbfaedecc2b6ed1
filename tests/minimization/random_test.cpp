// Seeded families of problems whose outcome is known. ROOTWARD_TRIALS sets the size of each.
#include <cstdlib>

#include "every_way.h"

namespace problems {
namespace {

int trials() {
  const char* asked = std::getenv("ROOTWARD_TRIALS");
  return asked != nullptr ? std::atoi(asked) : 12;
}

// The sum of weight[i] shape(row[i].(x - centre)), less tilt.x, in random units.
struct Ridges {
  Ridges(int seed, int missing_rows)
      : random(seed), n(2 + seed % 5), centre(random.normals(n)), tilt(n), units(n) {
    for (int i = 0; i < n - missing_rows; ++i) {
      rows.push_back(random.normals(n, 0.3));
      rows[i][i] += 2;
      weights.push_back(pow(10, random.uniform(-2, 2)));
    }
    if (seed % 3 == 0) centre[0] = 0;
    for (double& unit : units) unit = seed % 2 == 0 ? 1 : pow(10, random.uniform(-6, 6));
  }

  template <class Shape>
  Objective from(const Vector& x0, Shape shape, double offset) {
    const double factor = pow(10, random.uniform(-10, 10));
    return objective("ridges", x0,
                     [*this, shape](auto* x) {
                       ScalarOf<decltype(x)> sum = 0;
                       for (size_t i = 0; i < rows.size(); ++i) {
                         ScalarOf<decltype(x)> along = 0;
                         for (int j = 0; j < n; ++j) along += rows[i][j] * (x[j] - centre[j]);
                         sum += weights[i] * shape(along);
                       }
                       for (int j = 0; j < n; ++j) sum += -tilt[j] * x[j];
                       return sum;
                     })
        .in_units(units, factor, offset * factor);
  }

  Random random;
  int n;
  Vector centre, tilt, units, weights;
  std::vector<Vector> rows;
};

TEST(RandomProblem, ThatIsConvexIsSolvedFromAnyStart) {
  for (int seed = 0; seed < trials(); ++seed) {
    Ridges ridges(seed, 0);
    Vector near = ridges.centre;
    for (double& entry : near) entry += pow(10, ridges.random.uniform(-14, -3));
    const double offset = seed % 4 == 1 ? 100 : 0;
    for (const Vector& x0 : {Vector(ridges.n), near, ridges.random.normals(ridges.n, 5)}) {
      int kind = 0;
      for (const Objective& problem : {ridges.from(
                                           x0, [](auto t) { return square(t); }, offset),
                                       ridges.from(
                                           x0, [](auto t) { return sqrt(1 + square(t)); }, offset),
                                       ridges.from(
                                           x0, [](auto t) { return exp(t) - 1 - t; }, offset)}) {
        ++kind;
        for_each_way([&](const Way& way) {
          if (way.order == 3) return;
          const auto solver = way.set_up(problem);
          EXPECT_EQ(solver->solve(), ROOTWARD_OK)
              << seed << " " << kind << ": " << solver->message();
          double error = 0;
          for (int j = 0; j < ridges.n; ++j)
            error = std::max(error, std::abs(solver->x()[j] / ridges.units[j] - ridges.centre[j]));
          EXPECT_LT(error, way.given == Given::kValues ? 1e-4 : 1e-7) << seed << " " << kind;
        });
      }
    }
  }
}

TEST(RandomProblem, ThatIsUnboundedIsNeverASuccess) {
  for (int seed = 0; seed < trials(); ++seed) {
    Ridges ridges(seed, 1);
    ridges.tilt = ridges.random.normals(ridges.n);
    const Objective problem = ridges.from(
        ridges.random.normals(ridges.n), [](auto t) { return square(t); }, 0);
    for_each_way([&](const Way& way) {
      if (way.order == 3) return;
      const auto solver = way.set_up(problem);
      require(rw_solver_set_int(solver->handle(), "max_iterations", 1000));
      EXPECT_GT(solver->solve(), ROOTWARD_CONTINUE)
          << seed << " " << solver->x()[0] / ridges.units[0] << solver->message();
    });
  }
}

}  // namespace
}  // namespace problems
