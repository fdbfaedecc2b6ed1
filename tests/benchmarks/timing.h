// Timing on a noisy machine, for every benchmark program here.
#pragma once
#include <functional>
#include <string>
#include <vector>

namespace benchmarks {

// OpenBLAS's thread count, which OPENBLAS_NUM_THREADS sets.
int thread_count();

// One run, in CPU time at one thread and in wall time at more.
double seconds_for(const std::function<void()>& task);

// The best time of one run of each task. The tasks take turns, so that all meet the same noise, for
// at least three rounds and then until the budget is spent. Short tasks are timed in batches.
std::vector<double> best_seconds(const std::vector<std::function<void()>>& tasks,
                                 double budget_seconds = 0.5);

// Three digits and a unit: "491 ns", "4.20 ms".
std::string format_seconds(double seconds);

// Which OpenBLAS, kernel and clock are in use.
std::string describe_setting();

}  // namespace benchmarks
