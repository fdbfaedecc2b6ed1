/* The core of rootward's C interface. The other headers follow its style: opaque handles,
 * fixed-width integers, checked lengths, no public structs, no varargs, append-only constants.
 * Constants are ROOTWARD_*, because host codes often define RW_OK themselves.
 *
 * No call prints, aborts or throws. Floating-point traps are masked during every call, callbacks
 * included, and the caller's floating-point environment is restored on return.
 * One thread at a time per solver; any number of solvers may share a problem. */
#ifndef ROOTWARD_H
#define ROOTWARD_H
#include <stdint.h>

#define ROOTWARD_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rw_problem rw_problem; /* What to solve: sizes and callbacks. */
typedef struct rw_solver rw_solver;   /* One method, its options, its workspace and its iterate. */

/* Zero is the only success, so `if (rw_solver_solve(s))` is a complete check.
 * Positive: the iteration has no answer (yet); once it has ended, x is the best point seen.
 * Negative: an error. A failed setter or getter changes nothing; a failed create sets *out to NULL.
 * After a start that was not OK (STOPPED included), or a negative step, step and solve repeat that
 * status until a start succeeds. */
typedef int32_t rw_status;
enum {
  ROOTWARD_OK = 0,                /* From step and solve: converged. */
  ROOTWARD_CONTINUE = 1,          /* Step again. */
  ROOTWARD_NO_ROOT_FOUND = 2,     /* A stationary point of |F| that is not a root. */
  ROOTWARD_STALLED = 3,           /* No further progress, and the convergence test does not hold. */
  ROOTWARD_LIMIT_REACHED = 4,     /* Iterations, evaluations or time. Raise the limit to resume. */
  ROOTWARD_STOPPED = 5,           /* A callback asked to stop. Step again to resume. */
  ROOTWARD_EVALUATION_FAILED = 6, /* A callback failed or gave NaN/Inf, and no retreat was left. */
  ROOTWARD_INVALID_ARGUMENT = -1,
  ROOTWARD_UNSUPPORTED =
      -2, /* The method cannot do this problem; the message names one that can. */
  ROOTWARD_OUT_OF_MEMORY = -3,
  ROOTWARD_INTERNAL_ERROR = -4
};
enum { ROOTWARD_ROW_MAJOR = 101, ROOTWARD_COL_MAJOR = 102 }; /* The CBLAS values. */

ROOTWARD_API const char* rw_version(void);
ROOTWARD_API const char* rw_status_name(rw_status status);
/* The cause of this thread's last status other than OK or CONTINUE. Valid until its next such
 * status. */
ROOTWARD_API const char* rw_last_error(void);

/* Callbacks return 0 for success, 1 for "not defined here, try a shorter step", anything else to
 * stop. Vectors and scalars arrive as NaN: assign every entry. Matrices are packed and arrive
 * zeroed; of a Hessian only hessian[i + j*n], i >= j, is read. NaN or Inf in an output counts as
 * returning 1. x is always finite and within the bounds. The last evaluation need not be at the
 * returned x. Callbacks must not throw or longjmp. Inside them their own solver accepts only
 * getters (and must not be destroyed); other solvers may be used freely. */
typedef int32_t (*rw_residual_fn)(int64_t m, int64_t n, const double* x, double* f, void* user);
typedef int32_t (*rw_jacobian_fn)(int64_t m, int64_t n, const double* x, double* jac, void* user);
typedef int32_t (*rw_objective_fn)(int64_t n, const double* x, double* value, void* user);
typedef int32_t (*rw_gradient_fn)(int64_t n, const double* x, double* gradient, void* user);
typedef int32_t (*rw_hessian_fn)(int64_t n, const double* x, double* hessian, void* user);
/* Called after each step. Any nonzero return stops. */
typedef int32_t (*rw_monitor_fn)(const rw_solver* solver, void* context);

/* m equations in n unknowns, any shape. Only a root counts as success. */
ROOTWARD_API rw_status rw_problem_create_roots(int64_t m, int64_t n, rw_problem** out);
/* min |F(x)|^2 / 2, any shape. A local minimum counts as success. */
ROOTWARD_API rw_status rw_problem_create_least_squares(int64_t m, int64_t n, rw_problem** out);
ROOTWARD_API rw_status rw_problem_create_minimization(int64_t n, rw_problem** out);
ROOTWARD_API void rw_problem_destroy(
    rw_problem* problem); /* NULL is fine, and so is any order of destruction. */

/* A derivative that is not set comes from finite differences. */
ROOTWARD_API rw_status rw_problem_set_residual(rw_problem* problem, rw_residual_fn residual);
ROOTWARD_API rw_status rw_problem_set_jacobian(rw_problem* problem, rw_jacobian_fn jacobian,
                                               int32_t layout);
ROOTWARD_API rw_status rw_problem_set_objective(rw_problem* problem, rw_objective_fn objective);
ROOTWARD_API rw_status rw_problem_set_gradient(rw_problem* problem, rw_gradient_fn gradient);
ROOTWARD_API rw_status rw_problem_set_hessian(rw_problem* problem, rw_hessian_fn hessian);

/* method: NULL or "auto" for the default, or a method's name. The problem is frozen from here on:
 * its setters are refused, so that a late change cannot be silently missed. */
ROOTWARD_API rw_status rw_solver_create(rw_problem* problem, const char* method, rw_solver** out);
ROOTWARD_API void rw_solver_destroy(rw_solver* solver);

/* Passed to the problem's callbacks; initially NULL. After changing it, or its data, call start. */
ROOTWARD_API rw_status rw_solver_set_user(rw_solver* solver, void* user);
/* Copied, and used from the next start. NULL or an infinite entry means no bound. */
ROOTWARD_API rw_status rw_solver_set_bounds(rw_solver* solver, int64_t n, const double* lower,
                                            const double* upper);
ROOTWARD_API rw_status rw_solver_set_monitor(rw_solver* solver, rw_monitor_fn monitor,
                                             void* context);

/* Options go by name. Refused: an unknown name, a value out of range, and an option that a method
 * chosen by name would ignore. Fixed here:
 *   "residual_tolerance"  real  roots: succeed when |F|_2 <= value, in place of the scale-free test
 *   "step_size"           real  a fixed step length: the named method's plain iteration, no
 * safeguards "max_iterations", "max_evaluations", "restarts"  int;   "max_seconds"  real */
ROOTWARD_API rw_status rw_solver_set_real(rw_solver* solver, const char* name, double value);
ROOTWARD_API rw_status rw_solver_set_int(rw_solver* solver, const char* name, int64_t value);
ROOTWARD_API rw_status rw_solver_set_string(rw_solver* solver, const char* name, const char* value);

/* Begins a solve at x0 (copied): resets the counters, keeps options and workspace, evaluates at x0.
 * OK means "evaluated", not "converged". */
ROOTWARD_API rw_status rw_solver_start(rw_solver* solver, int64_t n, const double* x0);
/* One iteration: CONTINUE, or how the solve ended, which further calls repeat without evaluating.
 */
ROOTWARD_API rw_status rw_solver_step(rw_solver* solver);
/* step until it ends. */
ROOTWARD_API rw_status rw_solver_solve(rw_solver* solver);

/* Getters never call callbacks. A value that is not available is INVALID_ARGUMENT. */
ROOTWARD_API rw_status rw_solver_get_x(const rw_solver* solver, int64_t n, double* x);
ROOTWARD_API rw_status rw_solver_get_residual(const rw_solver* solver, int64_t m, double* f);
/* Any option, and: "residual_norm", "objective", "gradient_norm" (real);
 * "iterations", "residual_evaluations", "jacobian_evaluations", "factorizations" (int).
 * docs/c-api.md lists further results. */
ROOTWARD_API rw_status rw_solver_get_real(const rw_solver* solver, const char* name, double* value);
ROOTWARD_API rw_status rw_solver_get_int(const rw_solver* solver, const char* name, int64_t* value);
/* Any string option, and "method" and "message" (why the solve ended, success included).
 * The text is valid until the solver's next call that is not a getter. */
ROOTWARD_API rw_status rw_solver_get_string(const rw_solver* solver, const char* name,
                                            const char** value);

/* A monitor that prints one table row per step to context, a FILE *, or to stdout if it is NULL. */
ROOTWARD_API int32_t rw_monitor_print(const rw_solver* solver, void* context);

/* The table of options, for index 0 to rw_option_count() - 1. The texts are static; any output may
 * be NULL. methods names, separated by spaces, the methods that read the option; "" means all. */
enum { ROOTWARD_OPTION_REAL = 0, ROOTWARD_OPTION_INT = 1, ROOTWARD_OPTION_STRING = 2 };
ROOTWARD_API int64_t rw_option_count(void);
ROOTWARD_API rw_status rw_option_describe(int64_t index, const char** name, int32_t* type,
                                          const char** range, const char** default_value,
                                          const char** methods, const char** help);

#ifdef __cplusplus
}
#endif
#endif
