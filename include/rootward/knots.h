/* Free-knot linear splines: the piecewise-linear function, knots included, that best fits data,
 * approximates a function or solves a two-point boundary value problem. See docs/knots.md.
 *
 * Describe the task in an rw_knots, make a problem of it, and solve that with an ordinary solver,
 * by the method "auto" or "block-newton". The solver's x holds the interior knots. */
#ifndef ROOTWARD_KNOTS_H
#define ROOTWARD_KNOTS_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

typedef struct rw_knots rw_knots;
enum { ROOTWARD_LEFT_END = 0, ROOTWARD_RIGHT_END = 1 };

/* values[i] = the function at x[i]. The points lie strictly inside the interval, in any order.
 * It is called only during a start, with the pointer from rw_solver_set_user. */
typedef int32_t (*rw_curve_fn)(int64_t count, const double* x, double* values, void* user);

/* Minimises the sum of (weights[i] (s(x[i]) - y[i]))^2. The data are copied, and may be unsorted or
 * repeat an x. A zero weight drops its point; NULL means no weights. */
ROOTWARD_API rw_status rw_knots_create_fit(int64_t m, const double* x, const double* y,
                                           const double* weights, rw_knots** out);
/* Minimises the integral of (weight (s - u))^2 from lower to upper. weight may be NULL. */
ROOTWARD_API rw_status rw_knots_create_approximation(rw_curve_fn u, rw_curve_fn weight,
                                                     double lower, double upper, rw_knots** out);
/* Solves -(a u')' + r u = f with the least error in the energy norm. Until they are set, a = 1,
 * r = 0, and u = 0 at both ends. */
ROOTWARD_API rw_status rw_knots_create_equation(rw_curve_fn f, double lower, double upper,
                                                rw_knots** out);
ROOTWARD_API void rw_knots_destroy(rw_knots* model);

/* The coefficients a > 0 and r >= 0: the function, or the constant if the function is NULL. */
ROOTWARD_API rw_status rw_knots_set_diffusion(rw_knots* model, double constant, rw_curve_fn a);
ROOTWARD_API rw_status rw_knots_set_reaction(rw_knots* model, double constant, rw_curve_fn r);
/* alpha u + beta u' = value at one end: Dirichlet if beta = 0, Neumann if alpha = 0, else Robin. */
ROOTWARD_API rw_status rw_knots_set_end(rw_knots* model, int32_t side, double alpha, double beta,
                                        double value);
/* Interior knots that must stay where they are. They count among the knots. */
ROOTWARD_API rw_status rw_knots_set_pins(rw_knots* model, int64_t count, const double* pins);

/* A problem with this many interior knots, from 0 to 10,000,000. It keeps what it needs of the
 * model, which may then be changed or destroyed. */
ROOTWARD_API rw_status rw_knots_create_problem(const rw_knots* model, int64_t knots,
                                               rw_problem** out);
/* A problem whose solver finds how many knots bring the relative error down to the tolerance.
 * As the count changes, the solver's x is only the middle knot (n = 1); so it is with 0 knots. */
ROOTWARD_API rw_status rw_knots_create_adaptive_problem(const rw_knots* model, double tolerance,
                                                        rw_problem** out);

/* rw_solver_start from evenly spread knots. */
ROOTWARD_API rw_status rw_knots_start(rw_solver* solver);

/* The solver's spline. count is rw_solver_get_int's "knots" plus 2, for the two ends. Any output
 * may be NULL. As a network, s(x) = values[0] + the sum of relu_weights[j] max(0, x - knots[j]);
 * the last weight is 0. rw_solver_get_real's "error_estimate" is its relative error. */
ROOTWARD_API rw_status rw_knots_get_spline(const rw_solver* solver, int64_t count, double* knots,
                                           double* values, double* relu_weights);
/* y[i] = s(x[i]) for the spline through count increasing knots, continued straight past the ends.
 */
ROOTWARD_API rw_status rw_knots_evaluate(int64_t count, const double* knots, const double* values,
                                         int64_t points, const double* x, double* y);

#ifdef __cplusplus
}
#endif
#endif
