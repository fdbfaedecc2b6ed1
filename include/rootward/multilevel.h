/* Coarser versions of a minimisation problem, for the method "multilevel".
 * docs/multilevel.md has examples and the method's options. */
#ifndef ROOTWARD_MULTILEVEL_H
#define ROOTWARD_MULTILEVEL_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

/* A linear map between two levels, from vectors of `columns` entries to vectors of `rows`.
 * It never changes, so problems and threads may share it. */
typedef struct rw_transfer rw_transfer;

/* From `count` entries in any order (copied); repeated ones are summed.
 * first_index is 0 for C's numbering and 1 for Fortran's. */
ROOTWARD_API rw_status rw_transfer_create_sparse(int64_t rows, int64_t columns, int64_t count,
                                                 const int64_t* row_indices,
                                                 const int64_t* column_indices,
                                                 const double* values, int32_t first_index,
                                                 rw_transfer** out);

/* product = A v, or A' v. The return value is that of the callbacks in rootward.h. */
typedef int32_t (*rw_transfer_fn)(int64_t rows, int64_t columns, const double* v, double* product,
                                  void* context);
/* apply_transposed may be NULL for a restriction. */
ROOTWARD_API rw_status rw_transfer_create_callbacks(int64_t rows, int64_t columns,
                                                    rw_transfer_fn apply,
                                                    rw_transfer_fn apply_transposed, void* context,
                                                    rw_transfer** out);

/* Where a uniform grid's n unknowns lie along an axis from 0 to 1, for i from 0 to n - 1. */
enum {
  ROOTWARD_GRID_INTERIOR = 0, /* At (i + 1) / (n + 1); the values at 0 and 1 are fixed. */
  ROOTWARD_GRID_VERTICES = 1, /* At i / (n - 1), both ends included. */
  ROOTWARD_GRID_CELLS = 2,    /* At (i + 1/2) / n, with free ends. */
  ROOTWARD_GRID_PERIODIC = 3  /* At i / n. */
};
/* Multilinear interpolation from a coarse grid to a fine one, which need not be nested. There are
 * 1 to 4 axes; one whose size does not change may number a field's components. The last axis
 * varies fastest under ROOTWARD_ROW_MAJOR, and the first under ROOTWARD_COL_MAJOR. */
ROOTWARD_API rw_status rw_transfer_create_grid(int64_t axes, const int64_t* fine_sizes,
                                               const int64_t* coarse_sizes, int32_t points,
                                               int32_t layout, rw_transfer** out);

/* product = A v if `transposed` is 0, and otherwise A' v. */
ROOTWARD_API rw_status rw_transfer_apply(const rw_transfer* transfer, int32_t transposed,
                                         int64_t v_length, const double* v, int64_t product_length,
                                         double* product);
/* NULL is fine, and so is any order of destruction. */
ROOTWARD_API void rw_transfer_destroy(rw_transfer* transfer);

/* Adds the next coarser level; the problem itself is level 0. `coarse` is a minimisation problem,
 * frozen from here on, whose callbacks get the solver's user pointer. `prolongation` maps its
 * vectors to those of the level before. `restriction` maps that level's states to its own; NULL
 * means the transposed prolongation, with each row scaled to sum to one. */
ROOTWARD_API rw_status rw_problem_add_level(rw_problem* problem, rw_problem* coarse,
                                            const rw_transfer* prolongation,
                                            const rw_transfer* restriction);

#ifdef __cplusplus
}
#endif
#endif
