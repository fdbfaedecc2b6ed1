/* For bindings to languages in which each call, and each argument, is expensive. */
#ifndef ROOTWARD_BINDING_H
#define ROOTWARD_BINDING_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

/* The getters in one call. state has size = n + m + ROOTWARD_STATE_MEASURES entries: x, the
 * residual (m is 0 in minimisation), "residual_norm", "objective" and "gradient_norm" (not of
 * roots). What is not available is NaN. counts has ROOTWARD_STATE_COUNTS entries: iterations,
 * residual or objective evaluations, Jacobians, factorisations, gradients and Hessians. counts and
 * message may be NULL. */
enum { ROOTWARD_STATE_MEASURES = 3, ROOTWARD_STATE_COUNTS = 6 };
ROOTWARD_API rw_status rw_solver_get_state(const rw_solver* solver, int64_t size, double* state,
                                           int64_t* counts, const char** message);

/* A relay evaluates a problem through fixed arrays: it writes the point to x, calls notify with one
 * of two contexts, and reads f or the row-major jacobian. notify returns 0, or anything else to
 * stop, after which it is not called until the next rw_relay_solve. */
typedef struct rw_relay rw_relay;
typedef int32_t (*rw_notify_fn)(void* context);

/* Sets the callbacks of a roots or least-squares problem. A NULL jacobian means differences.
 * The arrays are not copied: they must outlive the relay. */
ROOTWARD_API rw_status rw_relay_create(rw_problem* problem, int64_t m, int64_t n, double* x,
                                       double* f, double* jacobian, rw_notify_fn notify,
                                       void* residual_context, void* jacobian_context,
                                       rw_relay** out);
ROOTWARD_API void rw_relay_destroy(rw_relay* relay);

/* The next count points also go to the rows of points, one each, for functions that may keep their
 * argument. It replaces the last supply, and may be called from notify. */
ROOTWARD_API rw_status rw_relay_supply(rw_relay* relay, int64_t count, double* points);

/* Starts a solver of that problem at x, where f must already hold the residual, and solves.
 * The relay becomes the solver's user pointer, so it must outlive the solver's evaluations. */
ROOTWARD_API rw_status rw_relay_solve(rw_relay* relay, rw_solver* solver);

#ifdef __cplusplus
}
#endif
#endif
