/* Solves a dense system that is large enough to reach LAPACK, and checks the root. */
#include <math.h>
#include <rootward/rootward.h>
#include <stdio.h>

enum { SIZE = 200 };

/* Zero where every x is 1. */
static int32_t residual(int64_t m, int64_t n, const double* x, double* f, void* user) {
  (void)user;
  for (int64_t i = 0; i < m; ++i) {
    f[i] = x[i] * x[i] * x[i] - 1;
    for (int64_t j = 0; j < n; ++j) f[i] += (x[j] - 1) / (double)(1 + i + 2 * j);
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
