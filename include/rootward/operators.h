/* Derivatives that are not dense matrices: bands and products.
 * The callbacks follow the contract in rootward.h. A problem takes one form of Jacobian. */
#ifndef ROOTWARD_OPERATORS_H
#define ROOTWARD_OPERATORS_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

/* Square problems whose J(i, j) is zero unless -upper <= i - j <= lower. The callback fills LAPACK
 * band storage, band[upper + i - j + j*(lower + upper + 1)] = J(i, j). If it is NULL the band is
 * differenced, in lower + upper + 1 evaluations. */
typedef int32_t (*rw_band_fn)(int64_t n, int64_t lower, int64_t upper, const double* x,
                              double* band, void* user);
ROOTWARD_API rw_status rw_problem_set_band(rw_problem* problem, int64_t lower, int64_t upper,
                                           rw_band_fn band);

/* product = J(x) v, or J(x)' v. */
typedef int32_t (*rw_product_fn)(int64_t m, int64_t n, const double* x, const double* v,
                                 double* product, void* user);
/* Makes the problem matrix-free. If apply is NULL, J v comes from differences. apply_transposed
 * may be NULL for square root problems only. */
ROOTWARD_API rw_status rw_problem_set_jacobian_products(rw_problem* problem, rw_product_fn apply,
                                                        rw_product_fn apply_transposed);

/* With both products: the Gram matrix of order p = min(m, n), J J' if m < n and J' J otherwise.
 * Only gram[i + j*p], i >= j, is read. It replaces Krylov iterations by a Cholesky factor. */
typedef int32_t (*rw_gram_fn)(int64_t m, int64_t n, const double* x, double* gram, void* user);
ROOTWARD_API rw_status rw_problem_set_gram(rw_problem* problem, rw_gram_fn gram);

/* For square matrix-free problems. setup, which may be NULL, is told each new x and F(x); solve
 * then gives solution = M^-1 rhs for some matrix M near J(x). */
typedef int32_t (*rw_preconditioner_setup_fn)(int64_t n, const double* x, const double* f,
                                              void* user);
typedef int32_t (*rw_preconditioner_solve_fn)(int64_t n, const double* rhs, double* solution,
                                              void* user);
ROOTWARD_API rw_status rw_problem_set_preconditioner(rw_problem* problem,
                                                     rw_preconditioner_setup_fn setup,
                                                     rw_preconditioner_solve_fn solve);

/* For minimisation: product = H(x) v, and product = D^3 f(x)[v, v, .]. */
typedef int32_t (*rw_action_fn)(int64_t n, const double* x, const double* v, double* product,
                                void* user);
ROOTWARD_API rw_status rw_problem_set_hessian_product(rw_problem* problem,
                                                      rw_action_fn hessian_product);
ROOTWARD_API rw_status rw_problem_set_third_derivative(rw_problem* problem,
                                                       rw_action_fn third_derivative);

#ifdef __cplusplus
}
#endif
#endif
