/* Systems of quadratic equations. See docs/eigenpairs.md. */
#ifndef ROOTWARD_QUADRATIC_H
#define ROOTWARD_QUADRATIC_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

/* The root problem F_i(x) = x' A_i x / 2 + b_i' x + c_i, of m equations in n unknowns. Copies its
 * data. a holds the m matrices one after another; they need not be symmetric, and their layout does
 * not matter. b_i is row i of the m by n matrix b, which has the given layout. */
ROOTWARD_API rw_status rw_quadratic_create_problem(int64_t m, int64_t n, const double* a,
                                                   const double* b, const double* c, int32_t layout,
                                                   rw_problem** out);

/* A Lipschitz constant of the Jacobian: the root of the sum of |A_i|^2, in the spectral norm. */
ROOTWARD_API rw_status rw_quadratic_compute_lipschitz(const rw_problem* problem, double* value);

#ifdef __cplusplus
}
#endif
#endif
