/* Kepler's equation E - e sin E = M for 100,000 orbits in one call, on all cores. */
#include <math.h>
#include <rootward/batch.h>
#include <stdio.h>

enum { ORBITS = 100000 };

typedef struct {
  double eccentricity;
  double mean_anomaly;
} Orbit;

static int32_t kepler(int64_t m, int64_t n, const double* x, double* f, void* user) {
  const Orbit* orbit = user;
  (void)m, (void)n;
  f[0] = x[0] - orbit->eccentricity * sin(x[0]) - orbit->mean_anomaly;
  return 0;
}

int main(void) {
  static Orbit orbits[ORBITS];
  static double anomalies[ORBITS];
  for (int i = 0; i < ORBITS; ++i) {
    orbits[i] = (Orbit){0.0099 * (i % 100), 6.0 * (i + 1) / ORBITS};
    anomalies[i] = orbits[i].mean_anomaly;
  }

  rw_problem* problem = NULL;
  rw_solver* solver = NULL;
  rw_status status = rw_problem_create_roots(1, 1, &problem);
  if (!status) status = rw_problem_set_residual(problem, kepler);
  if (!status) status = rw_solver_create(problem, NULL, &solver);
  if (!status) {
    status = rw_batch_solve(solver, ORBITS, 1, anomalies, 0, NULL, NULL, NULL, NULL, orbits,
                            sizeof(Orbit));
  }
  if (status) fprintf(stderr, "%s\n", rw_last_error());
  rw_solver_destroy(solver);
  rw_problem_destroy(problem);

  double worst = 0;
  for (int i = 0; i < ORBITS; ++i) {
    double f = 0;
    kepler(1, 1, &anomalies[i], &f, &orbits[i]);
    worst = fmax(worst, fabs(f));
  }
  printf("%d orbits; the largest residual is %.1e\n", ORBITS, worst);
  return !status && worst < 1e-13 ? 0 : 1;
}
