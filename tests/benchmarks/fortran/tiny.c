/* The C half of tiny.f90: the same system, solved in the same way. */
#include <math.h>
#include <rootward/rootward.h>
#include <stddef.h>

enum { kLargest = 10 };

static int32_t residual(int64_t m, int64_t n, const double* x, double* f, void* user) {
  const double* total = user;
  for (int64_t i = 0; i < m; ++i) {
    f[i] = exp(x[i]) + 2 * exp(x[i] + x[i + 1 < n ? i + 1 : 0]) - *total - 0.1 * (double)(i + 1);
  }
  return 0;
}

static int32_t jacobian(int64_t m, int64_t n, const double* x, double* jac, void* user) {
  (void)user;
  for (int64_t i = 0; i < m; ++i) {
    const int64_t next = i + 1 < n ? i + 1 : 0;
    const double bound = 2 * exp(x[i] + x[next]);
    jac[i + i * m] = exp(x[i]) + bound;
    jac[i + next * m] = bound;
  }
  return 0;
}

/* The sum of x[0] over the solves, or NaN after a failure. */
double solve_in_c(int n, int solves) {
  rw_problem* problem = NULL;
  rw_solver* solver = NULL;
  const double start[kLargest] = {0};
  double x[kLargest] = {0};
  double total = 0;
  double sum = 0;
  rw_problem_create_roots(n, n, &problem);
  rw_problem_set_residual(problem, residual);
  rw_problem_set_jacobian(problem, jacobian, ROOTWARD_COL_MAJOR);
  rw_solver_create(problem, "auto", &solver);
  rw_solver_set_user(solver, &total);
  for (int k = 1; k <= solves; ++k) {
    total = 1 + (double)k / solves;
    if (rw_solver_start(solver, n, start) || rw_solver_solve(solver) ||
        rw_solver_get_x(solver, n, x)) {
      sum = NAN;
    }
    sum += x[0];
  }
  rw_solver_destroy(solver);
  rw_problem_destroy(problem);
  return sum;
}
