#include <rootward/fitting.h>

#include "shell.h"
#include "solver/analysis.h"

using namespace rootward;
using namespace rootward::capi;

rw_status rw_solver_set_weights(rw_solver* solver, int64_t m, const double* weights) {
  return guarded(__func__, [&] {
    Solver& core = solver_of(solver);
    if (core.problem().kind == kLeastSquares) require_length("weights", m, core.problem().m);
    core.set_weights(weights);
  });
}

rw_status rw_solver_compute_covariance(rw_solver* solver, int64_t n, double* covariance,
                                       double* standard_errors, int64_t* rank) {
  return guarded(__func__, [&] {
    Solver& core = solver_of(solver);
    require_length("standard_errors", n, core.problem().n);
    give(rank, compute_covariance(core, view(covariance, covariance != nullptr ? n * n : 0),
                                  view(standard_errors, standard_errors != nullptr ? n : 0)));
  });
}

rw_status rw_solver_check_derivatives(rw_solver* solver, int64_t n, const double* x, double* error,
                                      int64_t* row, int64_t* column) {
  return guarded(__func__, [&] {
    Solver& core = solver_of(solver);
    const WorstEntry worst = check_derivatives(core, checked_array("x", x, n, core.problem().n));
    give(error, worst.error);
    give(row, worst.row);
    give(column, worst.column);
  });
}
