// One process beside all the ranks, in wall time, with what the ranks send each other.
#include <rootward/mpi.h>
#include <rootward/operators.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <random>
#include <thread>
#include <vector>

namespace {

// F = A (x + x^3 / 10) - b with a random A, or, matrix-free, F_j = d_j x_j + x_j^3 - 1.
struct Workload {
  const char* name;
  int32_t split;
  int64_t m;
  int64_t n;
};

struct Share {
  MPI_Comm comm;
  int32_t split;
  int64_t first;
  std::vector<double> a, b;
};

int32_t residual(int64_t m, int64_t n, const double* x, double* f, void* user) {
  const Share& share = *static_cast<Share*>(user);
  std::fill_n(f, m, 0);
  for (int64_t j = 0; j < n; ++j) {
    const double cube = x[j] * x[j] * x[j];
    if (share.split == ROOTWARD_SPLIT_BOTH) {
      f[j] = static_cast<double>(1 + (share.first + j) % 50) * x[j] + cube - 1;
      continue;
    }
    const double factor = x[j] + cube / 10;
    for (int64_t i = 0; i < m; ++i) f[i] += share.a[i + j * m] * factor;
  }
  if (share.split == ROOTWARD_SPLIT_UNKNOWNS) {
    MPI_Allreduce(MPI_IN_PLACE, f, static_cast<int>(m), MPI_DOUBLE, MPI_SUM, share.comm);
  }
  for (std::size_t i = 0; i < share.b.size(); ++i) f[i] -= share.b[i];
  return 0;
}

int32_t jacobian(int64_t m, int64_t n, const double* x, double* entries, void* user) {
  const double* a = static_cast<Share*>(user)->a.data();
  for (int64_t j = 0; j < n; ++j) {
    const double slope = 1 + 0.3 * x[j] * x[j];
    for (int64_t i = 0; i < m; ++i) entries[i + j * m] = a[i + j * m] * slope;
  }
  return 0;
}

// Each line along the split side has its own seed, so every split holds the same problem.
void draw(const Workload& work, int64_t m, int64_t n, Share& share) {
  const bool is_wide = work.split == ROOTWARD_SPLIT_UNKNOWNS;
  share.a.resize(m * n);
  std::uniform_real_distribution<double> entry(-1, 1);
  for (int64_t line = 0; line < (is_wide ? n : m); ++line) {
    std::mt19937 random(share.first + line);
    for (int64_t k = 0; k < (is_wide ? m : n); ++k) {
      share.a[is_wide ? k + line * m : line + k * m] = entry(random) / std::sqrt(work.n);
    }
  }
  for (int64_t i = 0; i < m; ++i) share.b.push_back(std::sin((is_wide ? 0 : share.first) + i));
}

double resident_megabytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1e6;
}

// Prints a row, and returns the best time. One rank solves the ordinary, serial problem.
double measure(const Workload& work, MPI_Comm comm, double serial_seconds) {
  int rank = 0;
  int ranks = 1;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &ranks);
  const int64_t side = std::max(work.m, work.n);
  Share share{comm, work.split, side * rank / ranks, {}, {}};
  const int64_t own = side * (rank + 1) / ranks - share.first;
  const int64_t m = work.m == side ? own : work.m;
  const int64_t n = work.n == side ? own : work.n;
  if (work.split != ROOTWARD_SPLIT_BOTH) draw(work, m, n, share);
  const std::vector<double> x0(n, 0.5);

  const double before = resident_megabytes();
  const bool is_fit = work.split == ROOTWARD_SPLIT_RESIDUALS;
  rw_problem* problem = nullptr;
  if (ranks == 1) {
    (is_fit ? rw_problem_create_least_squares : rw_problem_create_roots)(m, n, &problem);
  } else {
    (is_fit ? rw_mpi_create_least_squares : rw_mpi_create_roots)(m, n, work.split, comm, &problem);
  }
  rw_problem_set_residual(problem, residual);
  work.split == ROOTWARD_SPLIT_BOTH
      ? rw_problem_set_jacobian_products(problem, nullptr, nullptr)
      : rw_problem_set_jacobian(problem, jacobian, ROOTWARD_COL_MAJOR);
  rw_solver* solver = nullptr;
  rw_solver_create(problem, nullptr, &solver);
  rw_solver_set_user(solver, &share);
  double best = INFINITY;
  for (int round = 0; round < 3; ++round) {
    const double began = MPI_Wtime();
    if (rw_solver_start(solver, n, x0.data()) != ROOTWARD_OK ||
        rw_solver_solve(solver) != ROOTWARD_OK) {
      std::fprintf(stderr, "%s: %s\n", work.name, rw_last_error());
      MPI_Abort(MPI_COMM_WORLD, 1);
    }
    best = std::min(best, MPI_Wtime() - began);
  }
  if (rank == 0) {
    std::printf("| %s | %d | %.3f | %.2f | %.0f |", work.name, ranks, best,
                ranks == 1 ? 1 : serial_seconds / best, resident_megabytes() - before);
    for (const char* name : {"iterations", "residual_evaluations", "jacobian_evaluations",
                             "reductions", "reduced_bytes"}) {
      int64_t count = 0;
      rw_solver_get_int(solver, name, &count);
      std::printf(" %lld |", static_cast<long long>(count));
    }
    std::puts("");
  }
  rw_solver_destroy(solver);
  rw_problem_destroy(problem);
  return best;
}

// A barrier that leaves the core to the rank that is working.
void wait_quietly() {
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Ibarrier(MPI_COMM_WORLD, &request);
  for (int is_done = 0; is_done == 0; MPI_Test(&request, &is_done, MPI_STATUS_IGNORE)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

}  // namespace

int main(int count, char** arguments) {
  MPI_Init(&count, &arguments);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) {
    std::puts(
        "| Problem | Ranks | Seconds | Speed-up | Solver's MB a rank | Steps | Residuals | "
        "Jacobians | Reductions | Bytes |\n|---|---|---|---|---|---|---|---|---|---|");
  }
  for (const Workload& work :
       {Workload{"500 x 40,000, unknowns split", ROOTWARD_SPLIT_UNKNOWNS, 500, 40000},
        Workload{"200,000 x 50, residuals split", ROOTWARD_SPLIT_RESIDUALS, 200000, 50},
        Workload{"200,000 matrix-free, both split", ROOTWARD_SPLIT_BOTH, 200000, 200000}}) {
    const double serial_seconds = rank == 0 ? measure(work, MPI_COMM_SELF, 0) : 0;
    wait_quietly();
    measure(work, MPI_COMM_WORLD, serial_seconds);
  }
  MPI_Finalize();
}
