/* Two underdetermined systems from Vater and Borzi's paper on quasi-Newton methods for them:
 * a small one, step by step, and a network with 2500 weights fitted to 100 samples. */
#include <math.h>
#include <rootward/rootward.h>
#include <stdio.h>
#include <stdlib.h>

static void check(rw_status status) {
  if (status == ROOTWARD_OK) return;
  fprintf(stderr, "%s: %s\n", rw_status_name(status), rw_last_error());
  exit(EXIT_FAILURE);
}

/* Two spheres, which meet in a circle: problem (9) of the paper. */
static int32_t spheres(int64_t m, int64_t n, const double* x, double* f, void* user) {
  (void)m, (void)n, (void)user;
  f[0] = x[0] * x[0] + (x[1] - 1) * (x[1] - 1) + x[2] * x[2] - 15.0 / 16;
  f[1] = (x[0] - 1) * (x[0] - 1) + x[1] * x[1] + x[2] * x[2] - 1;
  return 0;
}

static int32_t spheres_jacobian(int64_t m, int64_t n, const double* x, double* jac, void* user) {
  (void)user;
  for (int64_t i = 0; i < m; ++i) {
    for (int64_t j = 0; j < n; ++j) jac[i * n + j] = 2 * x[j];
  }
  jac[1] -= 2;
  jac[n] -= 2;
  return 0;
}

/* Returns the distance from the root that the paper gives in closed form. */
static double step_to_the_circle(void) {
  rw_problem* problem = NULL;
  rw_solver* solver = NULL;
  check(rw_problem_create_roots(2, 3, &problem));
  check(rw_problem_set_residual(problem, spheres));
  check(rw_problem_set_jacobian(problem, spheres_jacobian, ROOTWARD_ROW_MAJOR));
  check(rw_solver_create(problem, "broyden", &solver));

  printf("2 equations in 3 unknowns, by Broyden's method\n");
  printf("%5s %10s %18s %18s %18s\n", "step", "|F|", "x1", "x2", "x3");
  double x[3] = {0, 0, 0};
  check(rw_solver_start(solver, 3, x));
  rw_status status = ROOTWARD_CONTINUE;
  for (int step = 0;; ++step) {
    double norm = NAN;
    check(rw_solver_get_real(solver, "residual_norm", &norm));
    check(rw_solver_get_x(solver, 3, x));
    printf("%5d %10.2e %18.15f %18.15f %18.15f\n", step, norm, x[0], x[1], x[2]);
    if (status != ROOTWARD_CONTINUE) break;
    status = rw_solver_step(solver);
  }
  check(status);
  rw_solver_destroy(solver);
  rw_problem_destroy(problem);

  const double root[3] = {(31 - sqrt(959)) / 64, (33 - sqrt(959)) / 64, 0};
  printf("%-16s %18.15f %18.15f %18.15f\n\n", "closed form", root[0], root[1], root[2]);
  return hypot(hypot(x[0] - root[0], x[1] - root[1]), x[2] - root[2]);
}

enum { SAMPLES = 100, INPUTS = 50, NEURONS = 50, WEIGHTS = NEURONS * INPUTS };

typedef struct {
  double inputs[SAMPLES][INPUTS];
  double targets[SAMPLES];
} Samples;

static double output_weight(int64_t neuron) { return (neuron % 2 ? -1 : 1) / sqrt(NEURONS); }

static double neuron_input(const double* weights, int64_t neuron, const double* input) {
  double sum = 0;
  for (int j = 0; j < INPUTS; ++j) sum += weights[neuron * INPUTS + j] * input[j];
  return sum;
}

/* One hidden layer of softplus neurons. Equation i says that sample i is reproduced exactly. */
static int32_t network(int64_t m, int64_t n, const double* x, double* f, void* user) {
  (void)n;
  const Samples* samples = user;
  for (int64_t i = 0; i < m; ++i) {
    f[i] = -samples->targets[i];
    for (int64_t neuron = 0; neuron < NEURONS; ++neuron) {
      f[i] += output_weight(neuron) * log1p(exp(neuron_input(x, neuron, samples->inputs[i])));
    }
  }
  return 0;
}

static int32_t network_jacobian(int64_t m, int64_t n, const double* x, double* jac, void* user) {
  const Samples* samples = user;
  for (int64_t i = 0; i < m; ++i) {
    const double* input = samples->inputs[i];
    for (int64_t neuron = 0; neuron < NEURONS; ++neuron) {
      const double slope = output_weight(neuron) / (1 + exp(-neuron_input(x, neuron, input)));
      for (int j = 0; j < INPUTS; ++j) jac[i * n + neuron * INPUTS + j] = slope * input[j];
    }
  }
  return 0;
}

static double uniform(double half_width) { return half_width * (2.0 * rand() / RAND_MAX - 1); }

/* Returns the fitted network's largest error on a sample. */
static double fit_the_network(void) {
  static Samples samples;
  static double weights[WEIGHTS];
  for (int i = 0; i < SAMPLES; ++i) {
    for (int j = 0; j < INPUTS; ++j) samples.inputs[i][j] = uniform(0.25);
    samples.targets[i] = uniform(0.5);
  }
  for (int j = 0; j < WEIGHTS; ++j) weights[j] = uniform(2);

  rw_problem* problem = NULL;
  rw_solver* solver = NULL;
  check(rw_problem_create_roots(SAMPLES, WEIGHTS, &problem));
  check(rw_problem_set_residual(problem, network));
  check(rw_problem_set_jacobian(problem, network_jacobian, ROOTWARD_ROW_MAJOR));
  check(rw_solver_create(problem, NULL, &solver));
  check(rw_solver_set_user(solver, &samples));
  check(rw_solver_set_monitor(solver, rw_monitor_print, stdout));

  printf("%d equations in %d unknowns, by the default method\n", SAMPLES, WEIGHTS);
  check(rw_solver_start(solver, WEIGHTS, weights));
  check(rw_solver_solve(solver));
  check(rw_solver_get_x(solver, WEIGHTS, weights));
  const char* message = NULL;
  check(rw_solver_get_string(solver, "message", &message));
  printf("%s\n", message);
  rw_solver_destroy(solver);
  rw_problem_destroy(problem);

  double errors[SAMPLES];
  double largest = 0;
  network(SAMPLES, WEIGHTS, weights, errors, &samples);
  for (int i = 0; i < SAMPLES; ++i) largest = fmax(largest, fabs(errors[i]));
  printf("largest error on a sample: %.1e\n", largest);
  return largest;
}

int main(void) {
  printf("rootward %s\n\n", rw_version());
  const double distance = step_to_the_circle();
  const double error = fit_the_network();
  return distance < 1e-12 && error < 1e-10 ? EXIT_SUCCESS : EXIT_FAILURE;
}
