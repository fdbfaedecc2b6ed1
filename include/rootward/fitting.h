/* Fitting data: weights, covariance and a check of derivatives.
 * Robust losses are the options "loss" and "loss_scale". */
#ifndef ROOTWARD_FITTING_H
#define ROOTWARD_FITTING_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

/* Least squares only. Each weight multiplies its residual, so w = 1/sigma; a zero drops the row.
 * Copied, and used from the next start. NULL means no weights. rw_solver_get_residual then gives
 * the weighted residuals. */
ROOTWARD_API rw_status rw_solver_set_weights(rw_solver* solver, int64_t m, const double* weights);

/* After a least-squares solve has ended: the covariance (n by n) and the standard errors at x, and
 * the rank of the Jacobian. Any output may be NULL. May evaluate the Jacobian. A parameter that
 * the data do not determine has an infinite variance; one held by equal bounds has zero.
 * The weights are taken as relative, unless the option "absolute_weights" is 1. */
ROOTWARD_API rw_status rw_solver_compute_covariance(rw_solver* solver, int64_t n,
                                                    double* covariance, double* standard_errors,
                                                    int64_t* rank);

/* Compares the Jacobian, or the gradient, with differences at x, and reports the worst entry (from
 * 0; a gradient is row 0). error is relative and discounts the differences' own uncertainty: above
 * 1e-4 it points to a fault. Any output may be NULL. The string "message" describes the entry.
 * Ends a solve in progress: call start afterwards. */
ROOTWARD_API rw_status rw_solver_check_derivatives(rw_solver* solver, int64_t n, const double* x,
                                                   double* error, int64_t* row, int64_t* column);

#ifdef __cplusplus
}
#endif
#endif
