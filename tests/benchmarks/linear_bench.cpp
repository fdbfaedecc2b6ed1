// Dense linear systems beside dgesv. Usage: linear_bench [order...]
#define lapack_complex_float float _Complex
#define lapack_complex_double double _Complex
#include <lapacke.h>
#include <rootward/linear.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>

#include "problems/linear_system.h"
#include "timing.h"

namespace {

using problems::LinearSystem;
using problems::Vector;

// dgesv destroys its matrix. The copy that it is given is left out of its time.
double time_dgesv(const LinearSystem& system, Vector& copy, Vector& x) {
  const auto n = static_cast<int>(system.n);
  std::vector<int> pivots(n);
  copy = system.a;
  x = system.b;
  return benchmarks::seconds_for([&] {
    LAPACKE_dgesv_work(LAPACK_COL_MAJOR, n, 1, copy.data(), n, pivots.data(), x.data(), n);
  });
}

// From the creation of the problem to the destruction of the solver.
double time_ours(const LinearSystem& system, int32_t layout, double tolerance, Vector& x) {
  return benchmarks::seconds_for([&] {
    const problems::ProblemHandle problem = system.create_problem(layout);
    const problems::SolverHandle solver = problems::create_solver(problem.get());
    if (tolerance > 0) {
      problems::require(rw_solver_set_real(solver.get(), "residual_tolerance", tolerance));
    }
    x.assign(system.n, 0);
    problems::require(rw_solver_start(solver.get(), system.n, x.data()));
    problems::require(rw_solver_solve(solver.get()));
    problems::require(rw_solver_get_x(solver.get(), system.n, x.data()));
  });
}

void compare(const char* name, const LinearSystem& system) {
  Vector copy;
  Vector theirs;
  Vector ours;
  Vector rough;
  std::array<double, 4> best{};
  best.fill(INFINITY);
  const double tolerance = 1e-10 * problems::norm(system.b);
  const LinearSystem by_rows = system.stored_by_rows();
  double spent = 0;
  for (int round = 0; round < 2 || spent < 0.3; ++round) {
    const std::array seconds{time_dgesv(system, copy, theirs),
                             time_ours(by_rows, ROOTWARD_ROW_MAJOR, 0, ours),
                             time_ours(system, ROOTWARD_COL_MAJOR, 0, ours),
                             time_ours(system, ROOTWARD_COL_MAJOR, tolerance, rough)};
    for (size_t k = 0; k < best.size(); ++k) {
      best[k] = std::min(best[k], seconds[k]);
      spent += seconds[k];
    }
  }
  std::printf("| %s | %d | %s | %s | %.2f | %.2f | %.2f | %.0e | %.0e |\n", name,
              static_cast<int>(system.n), benchmarks::format_seconds(best[0]).c_str(),
              benchmarks::format_seconds(best[2]).c_str(), best[0] / best[2], best[0] / best[1],
              best[0] / best[3], system.error(theirs), system.error(ours));
  std::fflush(stdout);
}

void compare_all(int64_t n) {
  const problems::SingularVectors vectors(n, n, 1);
  const auto with = [&](auto value) { return vectors.with_values(n, value); };
  compare("I + 0.25 G / sqrt(n)", problems::gaussian_system(n, n, 1, 0.25));
  compare("even, κ = 2", with([](double t) { return 2 - t; }));
  compare("even, κ = 10", with([](double t) { return 10 - 9 * t; }));
  compare("Gaussian", problems::gaussian_system(n, n, 0, 1));
  compare("even, κ = 1e8", with([](double t) { return 1 - t + 1e-8; }));
  compare("logarithmic, κ = 1e8", with([](double t) { return std::pow(1e-8, t); }));
  compare("one tiny, κ = 1e8", with([](double t) { return t < 1 ? 2 - t : 2e-8; }));
  compare("half tiny, κ = 1e8", with([](double t) { return (2 - t) * (t < 0.5 ? 1 : 2e-8); }));
}

}  // namespace

int main(int count, char** arguments) {
  std::printf("%s\n\n", benchmarks::describe_setting().c_str());
  std::puts(
      "| Matrix, or its singular values | n | dgesv | rootward | Speed-up | Stored by rows "
      "| To a residual of 1e-10 | dgesv's error | rootward's error |\n"
      "|---|--:|--:|--:|--:|--:|--:|--:|--:|");
  std::vector<std::string> orders(arguments + 1, arguments + count);
  if (orders.empty()) orders = {"100", "500", "1000", "2000", "4000"};
  try {
    for (const std::string& order : orders) compare_all(std::stoi(order));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
