#include <rootward/distributed.h>

#include "problem/agreement.h"
#include "problem/distribution.h"
#include "shell.h"

using namespace rootward;
using namespace rootward::capi;

namespace {

static_assert(ROOTWARD_REDUCE_SUM == static_cast<int>(Reduction::kSum) &&
              ROOTWARD_REDUCE_MAX == static_cast<int>(Reduction::kMax));

rw_status create(const char* function, Kind kind, Index m, Index n, int32_t split, int32_t rank,
                 int32_t ranks, const Group& given, rw_problem** out) {
  return guarded(function, [&] {
    give<rw_problem*>(out, nullptr);
    non_null(given.function, "reduce");
    if (ranks < 1) fail(Status::kInvalidArgument, "ranks = %d; this process is in no group", ranks);
    Group group = given;
    std::unique_ptr<rw_problem> made;
    RollCall(group, std::max(rank, 0)).run([&] {
      non_null(out, "out");
      made = std::make_unique<rw_problem>(
          make_distributed_problem(kind, m, n, split, rank, ranks, group));
    });
    made->problem->distribution.group = given;
    *out = made.release();
  });
}

}  // namespace

rw_status rw_problem_create_distributed_roots(int64_t m, int64_t n, int32_t split, int32_t rank,
                                              int32_t ranks, rw_reduce_fn reduce, void* context,
                                              rw_problem** out) {
  return create(__func__, kRoots, m, n, split, rank, ranks, {reduce, context}, out);
}

rw_status rw_problem_create_distributed_least_squares(int64_t m, int64_t n, int32_t split,
                                                      int32_t rank, int32_t ranks,
                                                      rw_reduce_fn reduce, void* context,
                                                      rw_problem** out) {
  return create(__func__, kLeastSquares, m, n, split, rank, ranks, {reduce, context}, out);
}

rw_status rw_problem_get_layout(const rw_problem* problem, int64_t* global_m, int64_t* global_n,
                                int64_t* row_offset, int64_t* column_offset) {
  return guarded(__func__, [&] {
    const Problem& described = *non_null(problem, "problem")->problem;
    const Distribution& layout = described.distribution;
    give(global_m, layout.is_split() ? layout.global_m : described.m);
    give(global_n, layout.is_split() ? layout.global_n : described.n);
    give(row_offset, layout.row_offset);
    give(column_offset, layout.column_offset);
  });
}

rw_status rw_solver_agree(const rw_solver* solver, rw_status status) {
  return guarded(__func__, [&] {
    on_every_rank(solver_of(solver).problem().distribution, [&] {
      if (status < ROOTWARD_INTERNAL_ERROR || status > ROOTWARD_EVALUATION_FAILED) {
        fail(Status::kInvalidArgument, "status = %d is not a status", status);
      }
      if (status != ROOTWARD_OK) fail(static_cast<Status>(status), "%s", rw_last_error());
    });
  });
}
