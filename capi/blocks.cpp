#include <rootward/blocks.h>

#include "methods/block_newton/spectral_radius.h"
#include "problem/blocks.h"
#include "shell.h"

using namespace rootward;
using namespace rootward::capi;

rw_status rw_problem_set_blocks(rw_problem* problem, int64_t n, const int64_t* labels) {
  return guarded(__func__, [&] {
    Problem& edited = editable(problem, kMinimization);
    edited.attach(Blocks(checked_array("labels", labels, n, edited.n)));
  });
}

rw_status rw_solver_compute_block_radius(rw_solver* solver, int64_t n, const double* x,
                                         double* radius) {
  return guarded(__func__, [&] {
    Solver& core = solver_of(solver);
    double& result = *non_null(radius, "radius");
    require_length("x", n, core.problem().n);
    const ConstVector point = x != nullptr ? view(x, n) : ConstVector(core.point().x);
    result = core.inspect([&](Context& context) { return block_spectral_radius(context, point); });
  });
}
