#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "solver/solver.h"

namespace rootward {

// The caller's arrays, as rw_batch_solve describes them. Any but x may be null.
struct Instances {
  Index count = 0;
  double* x = nullptr;
  std::int32_t* statuses = nullptr;
  double* values = nullptr;
  Index* iterations = nullptr;
  double* standard_errors = nullptr;
  void* data = nullptr;
  Index stride = 0;
};

// Solves independent instances of one problem, with one solver for each thread.
class Batch {
 public:
  // Makes a new solver with the settings of the pattern. It is called on the thread that uses it.
  using Copier = std::function<std::shared_ptr<Solver>()>;

  // Throws for what a batch cannot do. With threads = 0 OpenMP decides.
  Batch(const Solver& pattern, Copier copier, const Instances& instances, int threads);

  // Call it in the host's floating-point environment: threads that OpenMP starts here inherit
  // that, and go on to serve the host.
  void run() noexcept;
  // False if no thread could get a solver.
  bool has_run() const { return next_ > 0; }
  // Throws that failure, or else that of the first instance that has one.
  void report() const;

  // The instance that this thread is solving, or -1.
  static Index current_instance();

 private:
  void work() noexcept;
  void solve(Solver& solver, Index instance);
  void note_failure(Index instance, Status status, const char* cause);

  Copier copier_;
  Instances instances_;
  int threads_;
  Index chunk_;

  alignas(64) std::atomic<Index> next_ = 0;
  alignas(64) std::mutex failure_mutex_;
  Index failures_ = 0;
  Index first_failed_ = -1;
  Failure first_failure_;
  Failure copy_failure_;
};

}  // namespace rootward
