/* distributed.h for an MPI communicator. All of it is in this header: librootward links no MPI.
 * The communicator must be an intracommunicator, and outlive the problem's solvers. */
#ifndef ROOTWARD_MPI_H
#define ROOTWARD_MPI_H
#include <mpi.h>
#include <rootward/distributed.h>
#include <stddef.h>

/* An rw_reduce_fn. Its context is a communicator's Fortran handle, which fits in a pointer. */
static inline int32_t rw_mpi_reduce(int64_t count, double* values, int32_t operation,
                                    void* context) {
  const int64_t most = INT32_MAX;
  MPI_Comm comm = MPI_Comm_f2c((MPI_Fint)(intptr_t)context);
  MPI_Op op = operation == ROOTWARD_REDUCE_SUM ? MPI_SUM : MPI_MAX;
  int error = MPI_SUCCESS;
  for (; count > 0 && error == MPI_SUCCESS; count -= most) {
    const int part = (int)(count < most ? count : most);
    error = MPI_Allreduce(MPI_IN_PLACE, values, part, MPI_DOUBLE, op, comm);
    values += part;
  }
  return error;
}

/* What the two functions below share. */
static inline rw_status rw_mpi_create(rw_status (*create)(int64_t, int64_t, int32_t, int32_t,
                                                          int32_t, rw_reduce_fn, void*,
                                                          rw_problem**),
                                      int64_t m, int64_t n, int32_t split, MPI_Comm comm,
                                      rw_problem** out) {
  int rank = 0;
  int ranks = 0;
  if (comm == MPI_COMM_NULL) return create(m, n, split, rank, ranks, rw_mpi_reduce, NULL, out);
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &ranks);
  /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
  return create(m, n, split, rank, ranks, rw_mpi_reduce, (void*)(intptr_t)MPI_Comm_c2f(comm), out);
}

/* m and n are this rank's. Pass a handle that came from Fortran as MPI_Comm_f2c(handle). */
static inline rw_status rw_mpi_create_roots(int64_t m, int64_t n, int32_t split, MPI_Comm comm,
                                            rw_problem** out) {
  return rw_mpi_create(rw_problem_create_distributed_roots, m, n, split, comm, out);
}
static inline rw_status rw_mpi_create_least_squares(int64_t m, int64_t n, int32_t split,
                                                    MPI_Comm comm, rw_problem** out) {
  return rw_mpi_create(rw_problem_create_distributed_least_squares, m, n, split, comm, out);
}

#endif
