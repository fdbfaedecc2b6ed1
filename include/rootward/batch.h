/* Many independent instances of one problem, on several threads. See docs/batches.md. */
#ifndef ROOTWARD_BATCH_H
#define ROOTWARD_BATCH_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

/* Solves count instances, each as a new solver with the method, options, bounds, weights and
 * monitor of `solver` would. That solver is only read. The callbacks must be safe to call from
 * several threads at once. threads = 0 leaves their number to OpenMP; the results do not depend on
 * it.
 *
 * x[j + i*n] holds the start of instance i, and then its answer or best point. Its callbacks get
 * (char*)data + i*stride as their user pointer or, if data is NULL, the solver's own.
 * Any of the other outputs may be NULL, and what an instance does not have is NaN:
 *   statuses[i], iterations[i]
 *   values[i]                 the residual norm or, in minimisation, the objective
 *   standard_errors[j + i*n]  for least squares, as from rw_solver_compute_covariance
 *
 * Returns OK if every instance converged, and otherwise the status of the first that did not, which
 * rw_last_error explains. If the call is refused, every status is that error and x is unchanged. */
ROOTWARD_API rw_status rw_batch_solve(const rw_solver* solver, int64_t count, int64_t n, double* x,
                                      int32_t threads, int32_t* statuses, double* values,
                                      int64_t* iterations, double* standard_errors, void* data,
                                      int64_t stride);

/* Inside a callback of a batch: the instance, from 0, that this thread is solving. Otherwise -1. */
ROOTWARD_API int64_t rw_batch_index(void);

#ifdef __cplusplus
}
#endif
#endif
