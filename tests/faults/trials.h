// Seeded trials over every recipe. ROOTWARD_FAULT_RUNS=100000 makes each test run that many, and
// ROOTWARD_FAULT_SEED names the first, which is how a reported failure is repeated.
#pragma once
#include <gtest/gtest.h>

#include <cstdlib>
#include <memory>

#include "problems/random_system.h"
#include "problems/rig.h"

namespace problems {

inline int64_t from_environment(const char* name, int64_t otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::strtoll(text, nullptr, 10) : otherwise;
}

inline int64_t pick(Random& random, int64_t count) {
  return static_cast<int64_t>(random.uniform(0, static_cast<double>(count)));
}

// A well-conditioned problem that suits the recipe. Some have no root, and some have a box.
struct Trial {
  Trial(Recipe chosen, uint64_t seed);

  [[nodiscard]] std::unique_ptr<Rig> rig() const;
  // How far x is from being an answer: |F| for roots, and otherwise the projected gradient.
  [[nodiscard]] double error(const Vector& x) const;

  Recipe recipe;
  Random random;
  Problem problem;
  Objective objective;
  Vector lower, upper;
  bool has_answer = true;
};

// Runs check(trial) for `rounds` seeds of each recipe, and ends after a few failures. Unless the
// environment names a count, it also runs `hard_seeds`, which reach rare paths.
void for_each_trial(int64_t rounds, const std::function<void(Trial&)>& check,
                    std::vector<int64_t> hard_seeds = {});

// What two runs must share to count as the same.
struct Ending {
  Ending(const Rig& rig, rw_status how)
      : status(how), x(rig.x()), iterations(rig.count("iterations")) {}
  bool operator==(const Ending&) const = default;
  friend std::ostream& operator<<(std::ostream& stream, const Ending& ending) {
    return stream << rw_status_name(ending.status) << " after " << ending.iterations
                  << " at x[0] = " << std::hexfloat << ending.x[0];
  }

  rw_status status;
  Vector x;
  int64_t iterations;
};

}  // namespace problems
