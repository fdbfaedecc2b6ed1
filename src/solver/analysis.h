#pragma once

#include "iteration/derivative_check.h"
#include "solver/solver.h"

// Questions about a problem that are not part of solving it. They may evaluate callbacks, and
// allocate.
namespace rootward {

void require_one_process(const Problem& problem, const char* what);
// A Jacobian apart from the method's own; throws if it has no value at the point.
std::unique_ptr<Jacobian> jacobian_at(Context& context, const Point& point);

// At the solver's point. Either output may be empty. Returns the rank of the Jacobian.
Index compute_covariance(Solver& solver, Vector covariance, Vector standard_errors);

// At x. Ends any solve in progress, and leaves a description in the solver's message.
WorstEntry check_derivatives(Solver& solver, ConstVector x);

}  // namespace rootward
