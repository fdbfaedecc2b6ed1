// However a solve is driven, it is the same solve.
#include <thread>

#include "trials.h"

namespace problems {
namespace {

TEST(LifeCycle, SteppingEqualsSolving) {
  for_each_trial(2, [](Trial& trial) {
    const std::unique_ptr<Rig> whole = trial.rig();
    const Ending expected(*whole, whole->solve());
    const std::unique_ptr<Rig> stepped = trial.rig();
    ASSERT_EQ(stepped->start(), ROOTWARD_OK);
    rw_status status = ROOTWARD_CONTINUE;
    while (status == ROOTWARD_CONTINUE) status = stepped->step();
    EXPECT_EQ(Ending(*stepped, status), expected);
    stepped->hook = [](const Call&) { return ADD_FAILURE() << "an ended solve evaluates", 0; };
    EXPECT_EQ(Ending(*stepped, stepped->step()), expected);
  });
}

TEST(LifeCycle, AUsedSolverEqualsANewOne) {
  for_each_trial(3, [](Trial& trial) {
    if (trial.recipe.options.contains("reuse_jacobian")) return;
    const std::unique_ptr<Rig> rig = trial.rig();
    const Ending expected(*rig, rig->solve());
    // In between, a solve from elsewhere that is spoiled and perhaps left half done.
    rig->hook = [&](const Call& call) {
      if (!call.output.empty() && pick(trial.random, 20) == 0)
        call.output[0] = pick(trial.random, 2) == 0 ? NAN : 1e200;
      return pick(trial.random, 100) == 0 ? 2 : 0;
    };
    rig->solve(trial.random.normals(rig->n(), 30));
    rig->hook = nullptr;
    EXPECT_EQ(Ending(*rig, rig->solve()), expected);
  });
}

TEST(LifeCycle, StoppingAtAnyCallAndResumingEqualsAnUnbrokenRun) {
  for_each_trial(2, [](Trial& trial) {
    trial.recipe.options.erase("reuse_jacobian");
    const std::unique_ptr<Rig> rig = trial.rig();
    int64_t calls = 0;
    int64_t stop_at = -1;
    rig->hook = [&](const Call& call) {
      if (calls++ != stop_at) return 0;
      std::ranges::fill(call.output, 7);  // What a stopping callback leaves must not be used.
      return 2;
    };
    const Ending expected(*rig, rig->solve());
    const int64_t total = calls;
    for (int64_t next = 0; next < total; next += 1 + pick(trial.random, total / 10)) {
      stop_at = -1;
      ASSERT_EQ(rig->start(), ROOTWARD_OK);
      calls = 0;
      stop_at = next;
      rw_status status = rig->resume();
      if (calls <= next) break;
      ASSERT_TRUE(status == ROOTWARD_STOPPED && calls == next + 1)
          << "call " << next << ": " << rig->message();
      status = rig->resume();
      ASSERT_EQ(Ending(*rig, status), expected) << "call " << next << " of " << total;
    }
  });
}

TEST(LifeCycle, RaisingALimitAndResumingEqualsAnUnbrokenRun) {
  for_each_trial(2, [](Trial& trial) {
    const std::unique_ptr<Rig> whole = trial.rig();
    const Ending expected(*whole, whole->solve());
    if (expected.status == ROOTWARD_LIMIT_REACHED) return;
    for (const auto& [limit, counter] :
         {std::pair{"max_iterations", "iterations"}, {"max_evaluations", "residual_evaluations"}}) {
      const std::unique_ptr<Rig> rig = trial.rig();
      ASSERT_EQ(rig->start(), ROOTWARD_OK);
      rw_status status = ROOTWARD_LIMIT_REACHED;
      for (int64_t allowed = rig->count(counter) + 1; status == ROOTWARD_LIMIT_REACHED;
           allowed += 1 + allowed / 4) {
        require(rw_solver_set_int(rig->handle(), limit, allowed));
        status = rig->resume();
        ASSERT_LE(rig->count(counter), allowed) << limit;
      }
      ASSERT_EQ(Ending(*rig, status), expected) << limit;
    }
  });
}

TEST(LifeCycle, ConcurrentSolversEqualOneAtATime) {
  std::vector<Trial> trials;
  std::vector<Ending> expected;
  for (const Recipe& recipe : all_recipes()) {
    const std::unique_ptr<Rig> rig = trials.emplace_back(recipe, trials.size()).rig();
    expected.emplace_back(*rig, rig->solve());
  }
  std::array<std::jthread, 3> threads;
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (size_t k = 0; k < trials.size(); ++k) {
        const std::unique_ptr<Rig> rig = trials[k].rig();
        EXPECT_EQ(Ending(*rig, rig->solve()), expected[k]) << trials[k].recipe;
      }
    });
  }
}

TEST(LifeCycle, ConcurrentSolversShareAProblemAndKeepTheirOwnErrors) {
  const ProblemHandle problem = create_problem(Goal::kRoots, 1, 1);
  require(rw_problem_set_residual(problem.get(),
                                  [](int64_t, int64_t, const double* x, double* f, void* user) {
                                    f[0] = cube(x[0]) - *static_cast<double*>(user);
                                    return 0;
                                  }));
  std::array<std::jthread, 4> threads;
  for (int k = 0; k < std::ssize(threads); ++k) {
    threads[k] = std::jthread([&problem, k] {
      const std::string name = "unknown_" + std::to_string(k);
      for (int run = 0; run < 50; ++run) {
        const SolverHandle solver = create_solver(problem.get());
        double target = cube(k + 2.0);
        double x = 1;
        EXPECT_EQ(rw_solver_set_real(solver.get(), name.c_str(), 1), ROOTWARD_INVALID_ARGUMENT);
        require(rw_solver_set_user(solver.get(), &target));
        require(rw_solver_start(solver.get(), 1, &x));
        require(rw_solver_solve(solver.get()));
        require(rw_solver_get_x(solver.get(), 1, &x));
        EXPECT_NEAR(x, k + 2, 1e-13);
        EXPECT_NE(std::string(rw_last_error()).find(name), std::string::npos);
      }
    });
  }
}

}  // namespace
}  // namespace problems
