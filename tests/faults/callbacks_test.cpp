// Callbacks that misbehave at random: no crash, no hang and no false success.
#include <algorithm>

#include "trials.h"

namespace problems {
namespace {

// Solves with a hook that may spoil any output, and holds the library to its side of the contract.
rw_status solve_spoiled(const Trial& trial, Rig& rig,
                        const std::function<int32_t(const Call&)>& spoil) {
  constexpr int kEndless = 2'000'000;
  int calls = 0;
  bool is_inside = true;
  rig.hook = [&](const Call& call) {
    for (size_t j = 0; j < call.x.size(); ++j) {
      is_inside =
          is_inside && std::isfinite(call.x[j]) &&
          (trial.lower.empty() || (call.x[j] >= trial.lower[j] && call.x[j] <= trial.upper[j]));
    }
    return ++calls > kEndless ? 2 : spoil(call);
  };
  rw_status status = rig.start();
  if (status == ROOTWARD_OK) {
    do status = rig.resume();
    while (status == ROOTWARD_STOPPED && calls <= kEndless);
    EXPECT_TRUE(std::isfinite(max_norm(rig.x())));
  }
  EXPECT_LE(calls, kEndless) << "the solve does not end";
  EXPECT_TRUE(is_inside) << "a callback saw a point that is not finite, or not in the box";
  EXPECT_TRUE(status >= ROOTWARD_OK && status != ROOTWARD_CONTINUE) << rig.message();
  rig.hook = nullptr;
  return status;
}

void expect_true_success(const Trial& trial, const Rig& rig, double slack = 0) {
  const double tolerance = (trial.recipe.kind == Kind::kRoots ? 1e-8 : 1e-3) + slack;
  // A wild value at x0 can send x far away, to a root whose rounding is large.
  const bool has_roots_far_away = trial.problem.m > 0 && trial.problem.m < trial.problem.n;
  if (has_roots_far_away && norm(trial.problem.residual_at(rig.x())) <= 1e-13 * norm(rig.x()))
    return;
  const double error = trial.error(rig.x());
  EXPECT_TRUE(error <= tolerance) << "false success, off by " << error << ": " << rig.message();
}

// Sets one entry, or all, to one of `values` in a random share of the calls.
void run_with_wild_values(Trial& trial, const Vector& values, bool gives_codes) {
  Random& random = trial.random;
  int stops = 0;
  const double rate = std::pow(10, random.uniform(-2.5, -0.5));
  const std::unique_ptr<Rig> rig = trial.rig();
  const rw_status status = solve_spoiled(trial, *rig, [&](const Call& call) {
    if (random.uniform() > rate || call.output.empty()) return 0;
    // A stop repeats the piece of work that it cuts short, so endless stops would allow no end.
    if (gives_codes && pick(random, 3) == 0) return pick(random, 8) == 0 && ++stops < 50 ? -7 : 1;
    const double value = values[pick(random, std::ssize(values))];
    call.output[pick(random, std::ssize(call.output))] = value;
    if (pick(random, 4) == 0) std::ranges::fill(call.output, value);
    return 0;
  });
  if (status == ROOTWARD_OK) expect_true_success(trial, *rig);
}

TEST(Callbacks, SoundOnesLeadToTheAnswer) {
  for_each_trial(8, [](Trial& trial) {
    const std::unique_ptr<Rig> rig = trial.rig();
    const rw_status status = solve_spoiled(trial, *rig, [](const Call&) { return 0; });
    if (status == ROOTWARD_OK) return expect_true_success(trial, *rig);
    // A plain iteration may diverge, and one that converges linearly may need more steps.
    const bool is_promised =
        trial.recipe.takes_bounds() ||
        (status != ROOTWARD_LIMIT_REACHED && !trial.recipe.options.contains("step_size"));
    EXPECT_FALSE(trial.has_answer && is_promised)
        << rig->message() << "; off by " << trial.error(rig->x());
  });
}

TEST(Callbacks, NanInfinityRefusalsAndStops) {
  for_each_trial(12, [](Trial& trial) {
    run_with_wild_values(trial, {NAN, HUGE_VAL, -HUGE_VAL}, true);
  });
}

TEST(Callbacks, HugeValues) {
  for_each_trial(12,
                 [](Trial& trial) {
                   run_with_wild_values(
                       trial, {1e300, -1e300, 1.7e308, 1e155, 1e30, -1e30, 1e15, -1e8}, false);
                 },
                 {12812,  23805,  26060,  29176,  36048,  36927,  43013,  48205,  56910,
                  61043,  63681,  66229,  85935,  88769,  98575,  117981, 119051, 159820,
                  179231, 238508, 245172, 277906, 100315, 106097, 117576, 179588});
}

TEST(Callbacks, Noise) {
  for_each_trial(3,
                 [](Trial& trial) {
                   const double level = std::pow(10, trial.random.uniform(-15, -2));
                   const std::unique_ptr<Rig> rig = trial.rig();
                   const rw_status status = solve_spoiled(trial, *rig, [&](const Call& call) {
                     if (call.name != "value") return 0;
                     for (double& entry : call.output) entry += level * trial.random.uniform(-1, 1);
                     return 0;
                   });
                   // Noise in a cost hides a gradient of its square root.
                   const double hidden =
                       30 * (trial.recipe.kind == Kind::kRoots ? level : std::sqrt(level));
                   if (status == ROOTWARD_OK) expect_true_success(trial, *rig, hidden);
                 },
                 {4685});
}

}  // namespace
}  // namespace problems
