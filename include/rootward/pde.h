/* Second-order differential equations in 1 to 3 dimensions, solved by collocation with a network of
 * one hidden layer. See docs/pde.md.
 *
 * Describe the equation in an rw_pde, make a problem of it, and solve that with an ordinary solver,
 * by the method "auto", "lm" or "multilevel". The solver's x holds the network. A solve succeeds
 * only if the real result "validation_residual", taken on points that were not fitted, is small.
 *
 * Arrays go point by point: z[dimension * i + j] is coordinate j of point i, which is Fortran's
 * z(dimension, count). Callbacks get the pointer from rw_solver_set_user. */
#ifndef ROOTWARD_PDE_H
#define ROOTWARD_PDE_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

typedef struct rw_pde rw_pde;
enum { ROOTWARD_WHOLE_BOUNDARY = -1 };
enum { ROOTWARD_NEURONS_FOR_AUTO = 0, ROOTWARD_NEURONS_FOR_TRAINING = -1 };

/* residual[i] = the equation at point i, given u there, its gradient du and its Hessian d2u. It
 * must depend on that point's entries alone. On a box, the points lie strictly inside. */
typedef int32_t (*rw_pde_equation_fn)(int64_t count, int64_t dimension, const double* z,
                                      const double* u, const double* du, const double* d2u,
                                      double* residual, void* user);
/* alpha u + beta du/dn = values at each point, n being the outward normal. alpha arrives as 1 and
 * beta as 0, so a Dirichlet condition sets only the values. */
typedef int32_t (*rw_pde_condition_fn)(int64_t count, int64_t dimension, const double* z,
                                       double* values, double* alpha, double* beta, void* user);
typedef int32_t (*rw_pde_guess_fn)(int64_t count, int64_t dimension, const double* z,
                                   double* values, void* user);

/* An equation on a box. Boundary part 2 j is the face z[j] = lower[j], and 2 j + 1 the opposite. */
ROOTWARD_API rw_status rw_pde_create_box(int64_t dimension, const double* lower,
                                         const double* upper, rw_pde_equation_fn equation,
                                         rw_pde** out);
/* An equation at 16 or more interior points of your own, which are copied. */
ROOTWARD_API rw_status rw_pde_create_points(int64_t count, int64_t dimension, const double* z,
                                            rw_pde_equation_fn equation, rw_pde** out);
ROOTWARD_API void rw_pde_destroy(rw_pde* pde);

/* For your own points: the next part of the boundary, counting from 0. The outward normals may have
 * any length; they may be NULL if beta is 0 there. */
ROOTWARD_API rw_status rw_pde_add_boundary(rw_pde* pde, int64_t count, int64_t dimension,
                                           const double* z, const double* normals);
/* For your own points: interior points to validate on. Without them, an eighth of the interior and
 * boundary points is held out of the fit. */
ROOTWARD_API rw_status rw_pde_set_validation_points(rw_pde* pde, int64_t count, int64_t dimension,
                                                    const double* z);
/* A condition on one part, or on every part so far. NULL means u = 0. A part may have none, as the
 * final time has, or several, as the initial time of a wave equation has. */
ROOTWARD_API rw_status rw_pde_add_condition(rw_pde* pde, int64_t part,
                                            rw_pde_condition_fn condition);
/* Where a nonlinear equation starts. Without it, at the mean of the Dirichlet values. */
ROOTWARD_API rw_status rw_pde_set_guess(rw_pde* pde, rw_pde_guess_fn guess);
/* "tanh" (the default), "logistic", "bipolar_sigmoid", "softplus" or "sine". */
ROOTWARD_API rw_status rw_pde_set_activation(rw_pde* pde, const char* activation);

/* A least-squares problem in the weights of a network of up to 16,384 neurons. "auto" uses no more
 * of them than it needs; "lm" and "multilevel" train them all. A ROOTWARD_NEURONS_* constant takes
 * a number that suits either use. The problem copies pde, which may then be changed or destroyed.
 */
ROOTWARD_API rw_status rw_pde_create_problem(const rw_pde* pde, int64_t neurons, rw_problem** out);
/* The problem's sizes. Either output may be NULL. For r neurons, x is (v, w_1, ..., b, d), and
 * u = d + the sum of v[i] activation(b[i] + w_1[i] t_1 + ...), where t is z scaled to [0, 1]. */
ROOTWARD_API rw_status rw_pde_get_sizes(const rw_problem* problem, int64_t* m /* scalar */,
                                        int64_t* n /* scalar */);

/* rw_solver_start from the guess. To go on from an earlier solution, start from its x instead. */
ROOTWARD_API rw_status rw_pde_start(rw_solver* solver);

/* The network x of this problem, its gradient and its Hessian, at any points. Any output may be
 * NULL. It may run on several threads at once. */
ROOTWARD_API rw_status rw_pde_evaluate(const rw_problem* problem, int64_t n, const double* x,
                                       int64_t count, int64_t dimension, const double* z, double* u,
                                       double* du, double* d2u);

#ifdef __cplusplus
}
#endif
#endif
