// A group of ranks for a test. threads.cpp makes them of threads, and processes.cpp of MPI
// processes.
#pragma once
#include <rootward/distributed.h>

#include <functional>
#include <span>

namespace parallel {

struct Team {
  int rank = 0;
  int ranks = 1;
  rw_reduce_fn reduce = nullptr;
  void* context = nullptr;

  void join(std::span<double> values, int32_t operation) const {
    reduce(static_cast<int64_t>(values.size()), values.data(), operation, context);
  }
  [[nodiscard]] double max(double value) const {
    join({&value, 1}, ROOTWARD_REDUCE_MAX);
    return value;
  }
  [[nodiscard]] bool agrees_on(double value) const { return max(value) == -max(-value); }
  [[nodiscard]] bool is_last() const { return rank == ranks - 1; }
};

// Runs `body` on each of 1, 2 or 3 ranks.
void on_ranks(int ranks, const std::function<void(const Team&)>& body);

}  // namespace parallel
