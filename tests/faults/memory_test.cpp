// A reused solver does not allocate, and an allocation that fails gives a status and no leak.
#include <rootward/fitting.h>

#include "allocations.h"
#include "trials.h"

namespace problems {
namespace {

TEST(Memory, AReusedSolverDoesNotAllocate) {
  for_each_trial(4, [](Trial& trial) {
    const std::unique_ptr<Rig> rig = trial.rig();
    // The first solve is as short as can be, so the second takes paths that are new.
    ASSERT_EQ(rig->start(), ROOTWARD_OK);
    rig->step();
    const Vector far = trial.random.normals(rig->n(), 10);
    EXPECT_EQ(watch_allocations([&] { rig->solve(far); }).count, 0);
  });
}

TEST(Memory, EveryAllocationMayFail) {
  for_each_trial(1, [](Trial& trial) {
    trial.recipe.options["max_iterations"] = 4;
    const std::unique_ptr<Rig> rig = trial.rig();
    const Vector weights(rig->problem().m, 2);
    Vector x(rig->n());
    Vector expected;
    rig->destroy();
    // Recipes share most of their allocations, so the quick run takes a random sample of each
    // one's.
    const int64_t stride = from_environment("ROOTWARD_FAULT_RUNS", 0) > 0 ? 1 : 8;
    for (int64_t fail_at = -1, total = 1; fail_at < total;
         fail_at += 1 + pick(trial.random, stride)) {
      int refusals = 0;
      // A call that ran out of memory is made again, and must then succeed.
      const auto insist = [&](const auto& call) {
        rw_status status = call();
        if (status == ROOTWARD_OUT_OF_MEMORY && ++refusals == 1) status = call();
        return status;
      };
      bool is_sound = true;
      const Allocations seen = watch_allocations(
          [&] {
            is_sound = insist([&] { return rig->create(); }) == ROOTWARD_OK;
            rw_solver* solver = rig->handle();
            if (!trial.lower.empty())
              insist([&] {
                return rw_solver_set_bounds(solver, rig->n(), trial.lower.data(),
                                            trial.upper.data());
              });
            insist(
                [&] { return rw_solver_set_weights(solver, std::ssize(weights), weights.data()); });
            insist([&] { return rw_solver_set_real(solver, "no_such_option", 1); });
            insist([&] {
              return rw_solver_check_derivatives(solver, rig->n(), rig->problem().x0.data(),
                                                 nullptr, nullptr, nullptr);
            });
            is_sound = is_sound && insist([&] { return rig->solve(); }) >= ROOTWARD_OK;
            insist([&] {
              return rw_solver_compute_covariance(solver, rig->n(), nullptr, x.data(), nullptr);
            });
            rw_solver_get_x(solver, rig->n(), x.data());
            rig->destroy();
          },
          fail_at);
      if (fail_at < 0) {
        total = seen.count;
        expected = x;
      }
      ASSERT_TRUE(is_sound) << "allocation " << fail_at << ": " << rw_last_error();
      ASSERT_EQ(refusals, fail_at < 0 ? 0 : 1) << "allocation " << fail_at;
      ASSERT_EQ(seen.live, 0) << "allocation " << fail_at;
      ASSERT_EQ(x, expected) << "allocation " << fail_at;
    }
  });
}

}  // namespace
}  // namespace problems
