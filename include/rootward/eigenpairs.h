/* Eigenpairs of a symmetric matrix as roots. See docs/eigenpairs.md.
 * A matrix is given whole, in either layout, and is copied. Vectors follow one another in memory.
 */
#ifndef ROOTWARD_EIGENPAIRS_H
#define ROOTWARD_EIGENPAIRS_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

/* count distinct eigenpairs, ascending, with orthonormal vectors. The seed decides which: they lie
 * in no promised part of the spectrum. vectors may be NULL. */
ROOTWARD_API rw_status rw_eigenpairs_compute(int64_t order, const double* matrix, int64_t count,
                                             uint64_t seed, double* values, double* vectors);

/* What keeps u from 0: nothing, the equation |u| = 1, or rescaling u after each step. */
enum {
  ROOTWARD_NORMALIZE_NONE = 0,
  ROOTWARD_NORMALIZE_EXTRA_ROW = 1,
  ROOTWARD_NORMALIZE_EACH_STEP = 2
};

/* The root problem (A - lambda I) u = 0, in the order + 1 unknowns x = (lambda, u). Each known
 * vector v adds the equation v'u = 0, so that it is not found again.
 * EACH_STEP removes the known vectors from u as it rescales, and adds no equations; its methods are
 * "auto", "newton" and "broyden". */
ROOTWARD_API rw_status rw_eigenpairs_create_problem(int64_t order, const double* matrix,
                                                    int32_t normalization, int64_t known_count,
                                                    const double* known_vectors, rw_problem** out);

/* The unit eigenvector of a root x; its eigenvalue is x[0]. NO_ROOT_FOUND if u / |u| is no root, as
 * when u has shrunk to 0: |F| there must be at most tolerance, or 1.5e-8 |A| if that is more. */
ROOTWARD_API rw_status rw_eigenpairs_extract(const rw_problem* problem, int64_t order,
                                             const double* x, double tolerance, double* vector);

#ifdef __cplusplus
}
#endif
#endif
