// Minimisation beside GSL's multimin and Ceres's GradientProblemSolver, with the same compiled
// callbacks and reused solvers. Each runs until the gradient's norm has fallen by a fixed factor.
// Usage: minimization_bench [part of a name]
#include <ceres/ceres.h>
#include <glog/logging.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_multimin.h>

#include <cstdio>

#include "benchmarks/timing.h"
#include "problems/objective.h"

using namespace problems;

namespace {

Objective extended_rosenbrock(int64_t n) {
  Random random(1);
  Vector x0(n);
  for (int64_t j = 0; j < n; ++j)
    x0[j] = (j % 2 == 0 ? -1.2 : 1) + (n > 2 ? random.uniform(-0.1, 0.1) : 0);
  return {"Rosenbrock", x0,
          [n](const double* x, double* value) {
            double sum = 0;
            for (int64_t j = 0; j < n; j += 2)
              sum += 100 * square(x[j + 1] - square(x[j])) + square(1 - x[j]);
            *value = sum;
            return 0;
          },
          [n](const double* x, double* g) {
            for (int64_t j = 0; j < n; j += 2) {
              g[j + 1] = 200 * (x[j + 1] - square(x[j]));
              g[j] = -2 * x[j] * g[j + 1] - 2 * (1 - x[j]);
            }
            return 0;
          },
          [n](const double* x, const double* v, double* w) {
            for (int64_t j = 0; j < n; j += 2) {
              w[j] = (1200 * square(x[j]) - 400 * x[j + 1] + 2) * v[j] - 400 * x[j] * v[j + 1];
              w[j + 1] = 200 * v[j + 1] - 400 * x[j] * v[j];
            }
            return 0;
          }};
}

// Ridge logistic regression on correlated features, whose scales span a factor of 10^spread.
Objective logistic(int64_t m, int64_t n, double spread) {
  Random random(2);
  Vector rows(m * n);
  for (int64_t i = 0; i < m; ++i) {
    const double common = random.normal();
    const double label = common + random.normal() > 0 ? 1 : -1;
    for (int64_t j = 0; j < n; ++j)
      rows[i * n + j] = label * (random.normal() + common / 2) * pow(10, spread * j / n);
  }
  const auto inner = [n](const double* a, const double* b) {
    double sum = 0;
    for (int64_t j = 0; j < n; ++j) sum += a[j] * b[j];
    return sum;
  };
  const auto combine = [=](const double* first, double* output, auto weight) {
    std::copy_n(first, n, output);
    for (int64_t i = 0; i < m; ++i) {
      const double factor = weight(&rows[i * n]);
      for (int64_t j = 0; j < n; ++j) output[j] += factor * rows[i * n + j];
    }
    return 0;
  };
  return {spread > 1 ? "logistic, unscaled" : "logistic", Vector(n),
          [=](const double* x, double* value) {
            *value = inner(x, x) / 2;
            for (int64_t i = 0; i < m; ++i) {
              const double margin = inner(&rows[i * n], x);
              *value += std::log1p(exp(-std::abs(margin))) + std::max(-margin, 0.0);
            }
            return 0;
          },
          [=](const double* x, double* g) {
            return combine(x, g, [=](const double* row) { return -1 / (1 + exp(inner(row, x))); });
          },
          [=](const double* x, const double* v, double* w) {
            return combine(v, w, [=](const double* row) {
              return inner(row, v) / (2 + 2 * std::cosh(inner(row, x)));
            });
          }};
}

Objective springs(int64_t n, double stiffness) {
  return chain(Vector(n), Random(3).normals(n, 0.01), stiffness, 1e-2);
}

double gradient_norm(const Objective& objective, const double* x) {
  Vector gradient(objective.n());
  objective.gradient(x, gradient.data());
  return norm(gradient);
}

// Solves once, into x.
using Run = std::function<void(Vector& x)>;

Run ours(const Objective& objective, Given given, double tolerance) {
  const auto solver = std::make_shared<Minimization>(objective, given);
  require(rw_solver_set_real(solver->handle(), "gradient_tolerance", tolerance));
  return [solver](Vector& x) {
    solver->solve();
    rw_solver_get_x(solver->handle(), std::ssize(x), x.data());
  };
}

Run gsl(const Objective& objective, const gsl_multimin_fdfminimizer_type* type, double tolerance) {
  const size_t n = objective.x0.size();
  const std::shared_ptr<gsl_multimin_fdfminimizer> solver(gsl_multimin_fdfminimizer_alloc(type, n),
                                                          gsl_multimin_fdfminimizer_free);
  static constexpr auto kValue = [](const gsl_vector* x, void* data) {
    double value = 0;
    static_cast<const Objective*>(data)->value(x->data, &value);
    return value;
  };
  static constexpr auto kGradient = [](const gsl_vector* x, void* data, gsl_vector* g) {
    static_cast<const Objective*>(data)->gradient(x->data, g->data);
  };
  const auto both = [](const gsl_vector* x, void* data, double* value, gsl_vector* g) {
    *value = kValue(x, data);
    kGradient(x, data, g);
  };
  return [=, &objective](Vector& x) {
    gsl_multimin_function_fdf function{kValue, kGradient, both, n,
                                       const_cast<Objective*>(&objective)};
    const auto start = gsl_vector_const_view_array(objective.x0.data(), n);
    gsl_multimin_fdfminimizer_set(solver.get(), &function, &start.vector, 0.1, 0.1);
    for (int iteration = 0; iteration < 20000; ++iteration) {
      if (gsl_multimin_fdfminimizer_iterate(solver.get()) != 0 ||
          gsl_multimin_test_gradient(solver->gradient, tolerance) == 0)
        break;
    }
    std::copy_n(solver->x->data, n, x.begin());
  };
}

struct CeresFunction : ceres::FirstOrderFunction {
  explicit CeresFunction(const Objective& wrapped) : objective(wrapped) {}
  bool Evaluate(const double* x, double* value, double* gradient) const override {
    return objective.value(x, value) == 0 &&
           (gradient == nullptr || objective.gradient(x, gradient) == 0);
  }
  int NumParameters() const override { return static_cast<int>(objective.n()); }
  const Objective& objective;
};

// Ceres's own tolerance is on the largest entry.
struct CeresStop : ceres::IterationCallback {
  ceres::CallbackReturnType operator()(const ceres::IterationSummary& step) override {
    return step.gradient_norm <= tolerance ? ceres::SOLVER_TERMINATE_SUCCESSFULLY
                                           : ceres::SOLVER_CONTINUE;
  }
  double tolerance = 0;
};

Run ceres_lbfgs(const Objective& objective, int memory, double tolerance) {
  const auto problem = std::make_shared<ceres::GradientProblem>(new CeresFunction(objective));
  return [=, &objective](Vector& x) {
    CeresStop stop;
    stop.tolerance = tolerance;
    ceres::GradientProblemSolver::Options options;
    options.max_lbfgs_rank = memory;
    options.use_approximate_eigenvalue_bfgs_scaling = true;
    options.max_num_iterations = 20000;
    options.function_tolerance = options.gradient_tolerance = options.parameter_tolerance = 0;
    options.logging_type = ceres::SILENT;
    options.callbacks = {&stop};
    ceres::GradientProblemSolver::Summary summary;
    x = objective.x0;
    ceres::Solve(options, *problem, x.data(), &summary);
  };
}

void race(const Objective& objective, double reduction) {
  const double tolerance = reduction * gradient_norm(objective, objective.x0.data());
  const std::vector<std::pair<size_t, Run>> runs{
      {0, ours(objective, Given::kGradient, tolerance)},
      {1, ours(objective, Given::kProducts, tolerance)},
      {2, gsl(objective, gsl_multimin_fdfminimizer_vector_bfgs2, tolerance)},
      {2, gsl(objective, gsl_multimin_fdfminimizer_conjugate_pr, tolerance)},
      {3, ceres_lbfgs(objective, 20, tolerance)},
      {3, ceres_lbfgs(objective, 6, tolerance)}};
  Vector x(objective.n());
  std::vector<std::function<void()>> tasks;
  std::vector<size_t> columns;
  for (const auto& run : runs) {
    run.second(x);
    if (!(gradient_norm(objective, x.data()) <= tolerance)) continue;
    tasks.emplace_back([&] { run.second(x); });
    columns.push_back(run.first);
  }
  const Vector seconds = benchmarks::best_seconds(tasks, 0.2);
  Vector best(4, INFINITY);
  for (size_t k = 0; k < columns.size(); ++k)
    best[columns[k]] = std::min(best[columns[k]], seconds[k]);
  std::printf("| %s | %zu |", objective.name.c_str(), objective.x0.size());
  for (const double time : best)
    std::printf(" %s |", time < INFINITY ? benchmarks::format_seconds(time).c_str() : "failed");
  std::printf(" %.1f |\n", std::min(best[2], best[3]) / best[0]);
  std::fflush(stdout);
}

}  // namespace

int main(int count, char** arguments) {
  gsl_set_error_handler_off();
  FLAGS_minloglevel = 3;
  std::printf(
      "%s\n\n| Problem | n | Gradient | With products | Best of GSL | Best of Ceres | Fastest peer "
      "/ gradient |\n"
      "|---|---|---|---|---|---|---|\n",
      benchmarks::describe_setting().c_str());
  for (const Objective& objective :
       {extended_rosenbrock(2), extended_rosenbrock(20), extended_rosenbrock(1000),
        extended_rosenbrock(50000), springs(10, 0), springs(200, 0), springs(5000, 1e-3),
        springs(200000, 0.1), logistic(100, 5, 0), logistic(1000, 100, 0.5),
        logistic(500, 40, 3)}) {
    if (count < 2 || objective.name.find(arguments[1]) != std::string::npos) race(objective, 1e-6);
  }
}
