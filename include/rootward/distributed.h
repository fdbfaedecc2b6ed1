/* Problems whose data are split across processes. See docs/mpi.md, and mpi.h for an MPI_Comm.
 *
 * Every length that a rank gives or is given, in callbacks too, is that of its own share.
 * Collective, so to be called by every rank in the same order: the functions here that create or
 * agree, rw_solver_create, and start, step and solve. They return the same status on every rank.
 * The problem's callbacks run on all ranks together, so they may communicate. */
#ifndef ROOTWARD_DISTRIBUTED_H
#define ROOTWARD_DISTRIBUTED_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

/* What each rank holds a share of, in the order of the ranks. A vector of the other kind is whole,
 * and the same to the last bit, on every rank. */
enum {
  ROOTWARD_SPLIT_UNKNOWNS = 1,  /* Its entries of x and its columns of J. */
  ROOTWARD_SPLIT_RESIDUALS = 2, /* Its entries of F and its rows of J. */
  ROOTWARD_SPLIT_BOTH = 3       /* Its entries of both, for matrix-free problems. */
};

/* An all-reduce in place, which must leave the same bits on every rank. Returns 0 for success. */
enum { ROOTWARD_REDUCE_SUM = 0, ROOTWARD_REDUCE_MAX = 1 };
typedef int32_t (*rw_reduce_fn)(int64_t count, double* values, int32_t operation, void* context);

/* As rw_problem_create_roots and rw_problem_create_least_squares, on rank 0 <= rank < ranks.
 * A share may be empty. context is passed to reduce for as long as the problem has solvers. */
ROOTWARD_API rw_status rw_problem_create_distributed_roots(int64_t m, int64_t n, int32_t split,
                                                           int32_t rank, int32_t ranks,
                                                           rw_reduce_fn reduce, void* context,
                                                           rw_problem** out);
ROOTWARD_API rw_status rw_problem_create_distributed_least_squares(int64_t m, int64_t n,
                                                                   int32_t split, int32_t rank,
                                                                   int32_t ranks,
                                                                   rw_reduce_fn reduce,
                                                                   void* context, rw_problem** out);

/* The sizes of the whole problem, and the global indices (from 0) of this rank's first residual and
 * first unknown. Any output may be NULL. */
ROOTWARD_API rw_status rw_problem_get_layout(const rw_problem* problem, int64_t* global_m,
                                             int64_t* global_n, int64_t* row_offset,
                                             int64_t* column_offset);

/* Setters do not communicate, so one may fail on a single rank. This returns OK if status is OK on
 * every rank, and otherwise the same failure on all, with its cause in rw_last_error. */
ROOTWARD_API rw_status rw_solver_agree(const rw_solver* solver, rw_status status);

#ifdef __cplusplus
}
#endif
#endif
