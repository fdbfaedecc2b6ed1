// -Laplace u + exp(u) = g from random values, until |gradient| <= 1e-8 |h^2 g|: the multilevel
// method beside the one-level ones. Times include creating the solver, but not the problem. Usage:
// multilevel_bench [largest side for the one-level methods, 511 by default]
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>

#include "problems/grid_energy.h"
#include "timing.h"

using namespace problems;

namespace {

struct Outcome {
  double seconds = INFINITY;
  int64_t iterations = 0;
};

Outcome run(GridEnergy& energy, const char* method, bool has_levels, int repeats) {
  const ProblemHandle problem = energy.problem(2, has_levels);
  const Vector start = energy.start();
  Outcome outcome;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    outcome.seconds =
        std::min(outcome.seconds, benchmarks::seconds_for([&] {
                   const SolverHandle solver = energy.solver(problem.get(), method);
                   require(rw_solver_start(solver.get(), std::ssize(start), start.data()));
                   require(rw_solver_solve(solver.get()));
                   require(rw_solver_get_int(solver.get(), "iterations", &outcome.iterations));
                 }));
  }
  return outcome;
}

}  // namespace

int main(int count, char** arguments) {
  const int64_t largest = count > 1 ? std::atoll(arguments[1]) : 511;
  std::printf(
      "%s\n\n| n | Iterations | Time | Per unknown | Peak memory, MB | Newton-CG | ARC | L-BFGS | "
      "Best one-level / multilevel |\n"
      "|---|---|---|---|---|---|---|---|---|\n",
      benchmarks::describe_setting().c_str());
  for (int64_t side = 31; side <= 1023; side = 2 * side + 1) {
    GridEnergy energy(side);
    const int64_t n = side * side;
    const Outcome multilevel = run(energy, "multilevel", true, 3);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("| %ld | %ld | %s | %s | %ld |", n, multilevel.iterations,
                benchmarks::format_seconds(multilevel.seconds).c_str(),
                benchmarks::format_seconds(multilevel.seconds / n).c_str(), usage.ru_maxrss / 1024);
    if (side > largest) {
      std::printf(" | | | |\n");
      continue;
    }
    double best = INFINITY;
    for (const char* method : {"auto", "arc", "lbfgs"}) {
      const double seconds = run(energy, method, false, side < 200 ? 3 : 1).seconds;
      best = std::min(best, seconds);
      std::printf(" %s |", benchmarks::format_seconds(seconds).c_str());
    }
    std::printf(" %.1f |\n", best / multilevel.seconds);
    std::fflush(stdout);
  }
}
