// The built-in models, with each allocation failing in turn and with wild numbers in their data.
#include <rootward/eigenpairs.h>
#include <rootward/knots.h>
#include <rootward/linear.h>
#include <rootward/network.h>

#include "allocations.h"
#include "trials.h"

namespace problems {
namespace {

// Each takes 16 numbers, builds a model from them, solves it and frees it.
rw_status fit_network(const double* data) {
  constexpr std::array<int64_t, 3> kWidths{2, 5, 1};
  rw_network* network = nullptr;
  rw_status status = rw_network_create(3, kWidths.data(), "tanh", 0, 1, 1, &network);
  if (status == ROOTWARD_OK)
    status = rw_network_fit(network, 5, 2, data, 1, data + 10, ROOTWARD_ROW_MAJOR, 0);
  rw_network_destroy(network);
  return status;
}

rw_status fit_knots(const double* data) {
  rw_knots* model = nullptr;
  rw_problem* problem = nullptr;
  rw_solver* solver = nullptr;
  rw_status status = rw_knots_create_fit(8, data, data + 8, nullptr, &model);
  if (status == ROOTWARD_OK) status = rw_knots_create_problem(model, 2, &problem);
  if (status == ROOTWARD_OK) status = rw_solver_create(problem, nullptr, &solver);
  if (status == ROOTWARD_OK) status = rw_knots_start(solver);
  if (status == ROOTWARD_OK) status = rw_solver_solve(solver);
  rw_solver_destroy(solver);
  rw_problem_destroy(problem);
  rw_knots_destroy(model);
  return status;
}

rw_status find_eigenpairs(const double* data) {
  std::array<double, 16> matrix{};
  for (int k = 0; k < 16; ++k) matrix[k] = data[std::min(k, k % 4 * 4 + k / 4)];
  std::array<double, 2> values{};
  std::array<double, 8> vectors{};
  const rw_status status =
      rw_eigenpairs_compute(4, matrix.data(), 2, 1, values.data(), vectors.data());
  EXPECT_TRUE(status != ROOTWARD_OK || std::isfinite(max_norm(values) * 0 + max_norm(vectors)));
  return status;
}

rw_status solve_linear(const double* data) {
  std::array<double, 4> x{};
  const rw_status status = rw_linear_solve(3, 4, data, ROOTWARD_COL_MAJOR, data + 12, x.data());
  EXPECT_TRUE(status != ROOTWARD_OK || std::isfinite(max_norm(x)));
  return status;
}

constexpr std::array kModels{fit_network, fit_knots, find_eigenpairs, solve_linear};

TEST(Models, EveryAllocationMayFail) {
  const Vector data = Random(1).normals(16);
  for (size_t k = 0; k < kModels.size(); ++k) {
    rw_status status = ROOTWARD_CONTINUE;
    const auto run = [&] { status = kModels[k](data.data()); };
    const int64_t total = watch_allocations(run).count;
    ASSERT_EQ(status, ROOTWARD_OK) << "model " << k << ": " << rw_last_error();
    for (int64_t fail_at = 0; fail_at < total; ++fail_at) {
      ASSERT_EQ(watch_allocations(run, fail_at).live, 0)
          << "model " << k << ", allocation " << fail_at;
      // A sort can do without its buffer.
      ASSERT_TRUE(status == ROOTWARD_OUT_OF_MEMORY || status == ROOTWARD_OK)
          << "model " << k << ", allocation " << fail_at << ": " << rw_last_error();
    }
  }
}

TEST(Models, WildDataGivesAStatus) {
  constexpr std::array kWild{0.0, 5e-324, 1e-300, 1e155, 1e300, -1.7e308, HUGE_VAL, double{NAN}};
  for (int64_t seed = 0; seed < from_environment("ROOTWARD_FAULT_RUNS", 120) && !HasFailure();
       ++seed) {
    Random random(seed);
    Vector data = random.normals(16);
    for (int k = 0; k < 2; ++k) data[pick(random, 15)] = kWild.at(pick(random, kWild.size()));
    EXPECT_NE(kModels[seed % kModels.size()](data.data()), ROOTWARD_INTERNAL_ERROR)
        << "seed " << seed << ": " << rw_last_error();
    EXPECT_FALSE(HasNonfatalFailure()) << "seed " << seed;
  }
}

}  // namespace
}  // namespace problems
