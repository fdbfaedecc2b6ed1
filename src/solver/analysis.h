#pragma once

#include "iteration/derivative_check.h"
#include "solver/solver.h"

// Questions about a problem that are not part of solving it. Both evaluate callbacks and allocate.
namespace rootward {

// At the solver's point. Either output may be empty. Returns the rank of the Jacobian.
Index compute_covariance(Solver& solver, Vector covariance, Vector standard_errors);

// At x. Ends any solve in progress, and leaves a description in the solver's message.
WorstEntry check_derivatives(Solver& solver, ConstVector x);

}  // namespace rootward
