#include <rootward/linear.h>

#include "model_arguments.h"
#include "models/linear/system.h"

using namespace rootward;
using namespace rootward::capi;

namespace {

Problem dense_problem(int64_t m, int64_t n, const double* a, int32_t layout, const double* b) {
  const Table matrix = checked_table("a", a, m, n, layout);
  return make_linear_problem(matrix, checked_array("b", b, m, m));
}

}  // namespace

rw_status rw_linear_solve(int64_t m, int64_t n, const double* a, int32_t layout, const double* b,
                          double* x) {
  return guarded(__func__, [&] {
    Solver solver(std::make_shared<Problem>(dense_problem(m, n, a, layout, b)), nullptr);
    const Vector answer = checked_array("x", x, n, n);
    Status status = solver.start(std::vector<double>(n));
    if (status == Status::kOk) status = solver.solve();
    if (status >= Status::kOk) copy(solver.point().x, answer);
    if (status != Status::kOk) fail(status, "%s", solver.message());
  });
}

rw_status rw_linear_create_problem(int64_t m, int64_t n, const double* a, int32_t layout,
                                   const double* b, rw_problem** out) {
  return guarded(__func__, [&] {
    rw_problem*& handle = cleared(out);
    handle = new rw_problem(dense_problem(m, n, a, layout, b));
  });
}

rw_status rw_linear_create_operator_problem(int64_t m, int64_t n, rw_linear_operator_fn apply,
                                            rw_linear_operator_fn apply_transposed,
                                            rw_linear_operator_fn precondition, const double* b,
                                            rw_problem** out) {
  return guarded(__func__, [&] {
    rw_problem*& handle = cleared(out);
    handle = new rw_problem(make_linear_problem(m, n, non_null(apply, "apply"), apply_transposed,
                                                precondition, non_null(b, "b")));
  });
}
