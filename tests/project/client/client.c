/* Solves a dense system that needs an LU factorisation from LAPACK, and checks the root. */
#include <math.h>
#include <rootward/rootward.h>
#include <stdio.h>

enum { SIZE = 80 };

/* The sine transform, which is regular and far from diagonal, of x^3 - 1. */
static int32_t residual(int64_t m, int64_t n, const double* x, double* f, void* user) {
  (void)user;
  const double angle = acos(-1) / (double)(n + 1);
  for (int64_t i = 0; i < m; ++i) {
    f[i] = 0;
    for (int64_t j = 0; j < n; ++j) {
      f[i] += sin(angle * (double)((i + 1) * (j + 1))) * (x[j] * x[j] * x[j] - 1);
    }
  }
  return 0;
}

int main(void) {
  double x[SIZE];
  for (int j = 0; j < SIZE; ++j) x[j] = 1.5;
  rw_problem* problem = NULL;
  rw_solver* solver = NULL;
  if (rw_problem_create_roots(SIZE, SIZE, &problem) || rw_problem_set_residual(problem, residual) ||
      rw_solver_create(problem, "newton", &solver) || rw_solver_start(solver, SIZE, x) ||
      rw_solver_solve(solver) || rw_solver_get_x(solver, SIZE, x)) {
    fprintf(stderr, "%s\n", rw_last_error());
    return 1;
  }
  rw_solver_destroy(solver);
  rw_problem_destroy(problem);
  for (int j = 0; j < SIZE; ++j) {
    if (!(fabs(x[j] - 1) < 1e-10)) return 1;
  }
  printf("solved by rootward %s\n", rw_version());
  return 0;
}
