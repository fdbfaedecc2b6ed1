// Sound callbacks at extreme scales: a solve may give up, but it may not claim a false answer.
#include "trials.h"

namespace problems {
namespace {

TEST(Scales, ADistantStartLeavesNoTraceInTheAnswer) {
  for_each_trial(4, [](Trial& trial) {
    // Too few equations have answers at any distance.
    if (trial.problem.m > 0 && trial.problem.m < trial.problem.n) return;
    const std::unique_ptr<Rig> rig = trial.rig();
    const double reach = std::pow(10, trial.random.uniform(3, 60));
    if (rig->solve(trial.random.normals(rig->n(), reach)) != ROOTWARD_OK) return;
    const double error = trial.error(rig->x());
    EXPECT_TRUE(error <= 1e-4) << error << "from " << reach << " to " << max_norm(rig->x()) << ": "
                               << rig->message();
  });
}

TEST(Scales, ANarrowValleyIsNoMinimum) {
  for (const Recipe& recipe : all_recipes()) {
    if (recipe.kind != Kind::kMinimization) continue;
    for (const double steepness : {1e7, 1e10, 1e13, 1e15}) {
      for (const Vector& x0 : {Vector{3, 4}, Vector{-0.7, 2.2}}) {
        Rig rig(objective("valley", x0,
                          [=](auto* x) {
                            return steepness * square(x[0] - x[1]) + square(x[0] + x[1] - 2);
                          }),
                recipe);
        require(rw_solver_set_int(rig.handle(), "max_iterations", 300));
        if (rig.solve() != ROOTWARD_OK) continue;
        const double error = distance(rig.x(), {1, 1});
        EXPECT_TRUE(error <= 1e-3) << error << ": " << recipe << ", steepness " << steepness
                                   << ", from " << x0[0] << ": " << rig.message();
      }
    }
  }
}

}  // namespace
}  // namespace problems
