// A loop over one solver beside a batch on one thread and on two, in wall time.
#include <rootward/batch.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <vector>

namespace {

// x_i^3 + 2 x_i - x_(i+1) = a (1 + i / n), cyclically; user points to a.
int32_t residual(int64_t /*m*/, int64_t n, const double* x, double* f, void* user) {
  const double a = *static_cast<double*>(user) / static_cast<double>(n);
  for (int64_t i = 0; i < n; ++i) {
    f[i] = (x[i] * x[i] + 2) * x[i] - x[i + 1 < n ? i + 1 : 0] - a * static_cast<double>(n + i);
  }
  return 0;
}

int32_t jacobian(int64_t /*m*/, int64_t n, const double* x, double* entries, void* /*user*/) {
  for (int64_t i = 0; i < n; ++i) {
    entries[i + i * n] = 3 * x[i] * x[i] + 2;
    entries[i + (i + 1 < n ? i + 1 : 0) * n] = -1;
  }
  return 0;
}

bool compare(int64_t n, int64_t count) {
  rw_problem* problem = nullptr;
  rw_solver* solver = nullptr;
  rw_problem_create_roots(n, n, &problem);
  rw_problem_set_residual(problem, residual);
  rw_problem_set_jacobian(problem, jacobian, ROOTWARD_COL_MAJOR);
  rw_solver_create(problem, nullptr, &solver);
  std::vector<double> data(count);
  for (int64_t i = 0; i < count; ++i) data[i] = 2 + std::sin(i);

  bool has_failed = false;
  std::array<double, 3> best{INFINITY, INFINITY, INFINITY};
  for (int turn = 0; turn < 27; ++turn) {
    const int threads = turn % 3;  // 0 stands for the loop.
    std::vector<double> x(count * n, 1);
    const auto began = std::chrono::steady_clock::now();
    if (threads > 0) {
      has_failed |= rw_batch_solve(solver, count, n, x.data(), threads, nullptr, nullptr, nullptr,
                                   nullptr, data.data(), sizeof(double)) != ROOTWARD_OK;
    }
    for (int64_t i = 0; i < count && threads == 0; ++i) {
      rw_solver_set_user(solver, &data[i]);
      rw_solver_start(solver, n, &x[i * n]);
      has_failed |= rw_solver_solve(solver) != ROOTWARD_OK;
      rw_solver_get_x(solver, n, &x[i * n]);
    }
    const std::chrono::duration<double, std::micro> taken =
        std::chrono::steady_clock::now() - began;
    best.at(threads) = std::min(best.at(threads), taken.count() / static_cast<double>(count));
  }
  std::printf("| %d | %d | %.3g | %.3g | %.3g | %.2f |\n", static_cast<int>(n),
              static_cast<int>(count), best[0], best[1], best[2], best[1] / best[2]);
  if (has_failed) std::fprintf(stderr, "%s\n", rw_last_error());
  rw_solver_destroy(solver);
  rw_problem_destroy(problem);
  return !has_failed;
}

}  // namespace

int main() {
  std::puts(
      "| n | Instances | Loop, µs each | One thread | Two threads | Speed-up "
      "|\n|---|---|---|---|---|---|");
  return compare(2, 100000) && compare(10, 10000) && compare(50, 1000) && compare(200, 60) ? 0 : 1;
}
