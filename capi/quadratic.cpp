#include "models/quadratic.h"

#include <rootward/quadratic.h>

#include "model_arguments.h"

using namespace rootward;
using namespace rootward::capi;

rw_status rw_quadratic_create_problem(int64_t m, int64_t n, const double* a, const double* b,
                                      const double* c, int32_t layout, rw_problem** out) {
  return guarded(__func__, [&] {
    rw_problem*& handle = cleared(out);
    const Table linear = checked_table("b", b, m, n, layout);
    handle = new rw_problem(
        make_quadratic_problem(non_null(a, "a"), linear, checked_array("c", c, m, m)));
  });
}

rw_status rw_quadratic_compute_lipschitz(const rw_problem* problem, double* value) {
  return guarded(__func__,
                 [&] { *non_null(value, "value") = quadratic_lipschitz(problem_of(problem)); });
}
