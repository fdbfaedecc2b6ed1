/* An underdetermined system with its unknowns split across ranks: a density exp(x_j) on a grid that
 * has the first three moments of 2t on (0, 1). Each rank holds its own cells and its columns of J.
 *
 *   mpicc moments.c -lrootward -lm && mpiexec -n 3 a.out */
#include <math.h>
#include <rootward/mpi.h>
#include <stdio.h>

enum { MOMENTS = 3, CELLS = 1000 };

/* What cell j of this rank adds to moment i. user points to the index of the rank's first cell. */
static double term(int64_t i, int64_t j, const double* x, const void* user) {
  const double t = ((double)(*(const int64_t*)user + j) + 0.5) / CELLS;
  return pow(t, (double)i) * exp(x[j]) / CELLS;
}

/* The residuals are not split, so every rank gives all of them. */
static int32_t residual(int64_t m, int64_t n, const double* x, double* f, void* user) {
  for (int64_t i = 0; i < m; ++i) {
    f[i] = 0;
    for (int64_t j = 0; j < n; ++j) f[i] += term(i, j, x, user);
  }
  MPI_Allreduce(MPI_IN_PLACE, f, (int)m, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  for (int64_t i = 0; i < m; ++i) f[i] -= 2 / ((double)i + 2);
  return 0;
}

static int32_t jacobian(int64_t m, int64_t n, const double* x, double* jac, void* user) {
  for (int64_t j = 0; j < n; ++j) {
    for (int64_t i = 0; i < m; ++i) jac[i + j * m] = term(i, j, x, user);
  }
  return 0;
}

int main(int argc, char** argv) {
  int rank = 0;
  int ranks = 1;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int64_t n = CELLS / ranks + (rank < CELLS % ranks);
  int64_t first_cell = 0;
  double x[CELLS] = {0};
  double f[MOMENTS] = {0};

  rw_problem* problem = NULL;
  rw_solver* solver = NULL;
  rw_status status =
      rw_mpi_create_roots(MOMENTS, n, ROOTWARD_SPLIT_UNKNOWNS, MPI_COMM_WORLD, &problem);
  if (!status) {
    rw_problem_get_layout(problem, NULL, NULL, NULL, &first_cell);
    rw_problem_set_residual(problem, residual);
    rw_problem_set_jacobian(problem, jacobian, ROOTWARD_COL_MAJOR);
    status = rw_solver_create(problem, NULL, &solver);
  }
  if (!status) status = rw_solver_agree(solver, rw_solver_set_user(solver, &first_cell));
  if (!status) status = rw_solver_start(solver, n, x);
  if (!status) status = rw_solver_solve(solver);
  if (status) fprintf(stderr, "%s\n", rw_last_error());

  rw_solver_get_x(solver, n, x);
  residual(MOMENTS, n, x, f, &first_cell);
  const double error = fabs(f[0]) + fabs(f[1]) + fabs(f[2]);
  if (rank == 0) printf("on %d ranks the moments are met to %.1e\n", ranks, error);
  rw_solver_destroy(solver);
  rw_problem_destroy(problem);
  MPI_Finalize();
  return !status && error < 1e-13 ? 0 : 1;
}
