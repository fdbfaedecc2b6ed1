#include "solver/batch.h"

#include <rootward/batch.h>

#include "shell.h"

using namespace rootward;
using namespace rootward::capi;

namespace {

std::shared_ptr<Solver> copy_of(const Solver& pattern) {
  const auto handle = std::make_shared<rw_solver>(pattern.shared_problem(), pattern.method_name());
  handle->solver.copy_settings(pattern, handle.get());
  return {handle, &handle->solver};
}

}  // namespace

rw_status rw_batch_solve(const rw_solver* solver, int64_t count, int64_t n, double* x,
                         int32_t threads, int32_t* statuses, double* values, int64_t* iterations,
                         double* standard_errors, void* data, int64_t stride) {
  std::optional<Batch> batch;
  rw_status status = guarded(__func__, [&] {
    const Solver& pattern = solver_of(solver);
    require_length("each instance's x", n, pattern.problem().n);
    if (count < 0) fail(Status::kInvalidArgument, "count = %" PRId64 " is negative", count);
    if (count > 0) non_null(x, "x");
    batch.emplace(
        pattern, [&pattern] { return copy_of(pattern); },
        Instances{count, x, statuses, values, iterations, standard_errors, data, stride}, threads);
  });
  if (batch) {
    batch->run();
    status = guarded(__func__, [&] { batch->report(); });
  }
  if (statuses != nullptr && !(batch && batch->has_run())) std::fill_n(statuses, count, status);
  return status;
}

int64_t rw_batch_index() { return Batch::current_instance(); }
