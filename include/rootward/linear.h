/* Linear systems A x = b of m equations in n unknowns, of any shape and rank. See docs/linear.md.
 *
 * OK: x solves the system to rounding, and has the least norm of all that do.
 * NO_ROOT_FOUND: the system is inconsistent, and x is its least-squares answer of least norm. */
#ifndef ROOTWARD_LINEAR_H
#define ROOTWARD_LINEAR_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

/* A whole solve by the default method. a is packed and is not changed; x may be b if m = n.
 * x is written unless the status is negative. */
ROOTWARD_API rw_status rw_linear_solve(int64_t m, int64_t n, const double* a, int32_t layout,
                                       const double* b, double* x);

/* The root problem A x - b = 0. A solve that starts at x0 ends at the answer nearest to x0.
 * b is copied. a is NOT: it must stay in place, unchanged, while any solver of the problem runs. */
ROOTWARD_API rw_status rw_linear_create_problem(int64_t m, int64_t n, const double* a,
                                                int32_t layout, const double* b, rw_problem** out);

/* product = A v, A' v or M^-1 v, under the contract for callbacks in rootward.h. */
typedef int32_t (*rw_linear_operator_fn)(int64_t m, int64_t n, const double* v, double* product,
                                         void* user);
/* The same for a matrix that is known by its products. If it is square, apply_transposed may be
 * NULL, and precondition, which is otherwise NULL, may solve with some matrix M near A. */
ROOTWARD_API rw_status rw_linear_create_operator_problem(int64_t m, int64_t n,
                                                         rw_linear_operator_fn apply,
                                                         rw_linear_operator_fn apply_transposed,
                                                         rw_linear_operator_fn precondition,
                                                         const double* b, rw_problem** out);

#ifdef __cplusplus
}
#endif
#endif
