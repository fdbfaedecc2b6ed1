// Runs the contestants on one workload: checks each one's answer, then times those that are right.
#pragma once
#include <optional>
#include <string>
#include <vector>

#include "workload.h"

namespace benchmarks {

struct RaceOptions {
  bool ours = true;
  bool peers = true;
  bool other_layout = false;  // Give ours the layout that the workload does not prefer.
  double budget_seconds = 0.5;
};

struct Result {
  std::string name;
  std::string failure;  // Empty if the answer is right.
  double seconds = 0;
  Counts counts;
};

struct Race {
  std::optional<Result> ours;  // With residual_tolerance on a root problem, as the peers have.
  std::optional<Result> default_test;
  std::optional<Result> floor;
  std::vector<Result> peers;  // The fastest first, and failures last.
};

Race run_race(Workload& workload, const RaceOptions& options);

}  // namespace benchmarks
