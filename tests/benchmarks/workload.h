// One benchmark problem. Every contestant calls the same compiled callbacks through this class.
#pragma once
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "problems/problem.h"

namespace benchmarks {

using problems::Vector;

enum class Layout : uint8_t { kColumnMajor, kRowMajor };
// What the solvers are told about the Jacobian.
enum class Form : uint8_t { kDense, kDifferences, kTridiagonal, kMatrixFree, kPreconditioned };

struct Counts {
  int64_t residuals = 0;
  int64_t derivatives = 0;  // Jacobians, or preconditioner solves.
};

class Workload {
 public:
  Workload(int rows, int columns) : m(rows), n(columns), x0(columns) {}
  Workload(const Workload&) = delete;
  Workload(Workload&&) = delete;
  Workload& operator=(const Workload&) = delete;
  Workload& operator=(Workload&&) = delete;
  virtual ~Workload() = default;

  void residual(const double* x, double* f) {
    ++counts.residuals;
    compute_residual(x, f);
  }
  // Writes every entry.
  void jacobian(const double* x, double* matrix, Layout layout) {
    ++counts.derivatives;
    compute_jacobian(x, matrix, layout);
  }
  // Writes J(i, j) at diagonal[j * stride + i - j], which suits LAPACK's and KINSOL's storage.
  void tridiagonal(const double* x, double* diagonal, int64_t stride) {
    ++counts.derivatives;
    compute_tridiagonal(x, diagonal, stride);
  }
  // Replaces v by M^-1 v.
  void precondition(double* v) {
    ++counts.derivatives;
    apply_preconditioner(v);
  }

  [[nodiscard]] bool is_fit() const { return !good_fit.empty(); }
  [[nodiscard]] bool is_bounded() const { return !lower.empty(); }
  [[nodiscard]] bool is_dense() const { return form == Form::kDense || form == Form::kDifferences; }
  // A factorisation that does not go through BLAS 3 takes seconds beyond this size.
  [[nodiscard]] bool suits_unblocked_factorization() const { return 1.0 * m * n * n < 2e8; }
  [[nodiscard]] double sum_of_squares(const Vector& x);

  int m;
  int n;
  Vector x0;
  Form form = Form::kDense;
  Layout natural_layout = Layout::kColumnMajor;
  // Roots: the bound on |F|_2. Fits: the relative error allowed in the sum of squares.
  double tolerance = 1e-10;
  Vector good_fit;  // Fits only: a feasible point that the answer must be no worse than.
  Vector lower;
  Vector upper;
  Counts counts;

 private:
  // A workload overrides the derivatives of the forms in which it is used.
  virtual void compute_residual(const double* x, double* f) = 0;
  virtual void compute_jacobian(const double* x, double* matrix, Layout layout);
  virtual void compute_tridiagonal(const double* x, double* diagonal, int64_t stride);
  virtual void apply_preconditioner(double* v);
};

// The error of an answer as a multiple of the tolerance, found without any contestant's help.
double error_in_tolerances(Workload& workload, const Vector& x);

using WorkloadPointer = std::unique_ptr<Workload>;

// small_workloads.cpp
WorkloadPointer chemical_equilibrium(int n);
WorkloadPointer return_mapping();
// dense_workloads.cpp
WorkloadPointer h_equation(int n);
WorkloadPointer orthogonal_mixing(int n, double condition);
WorkloadPointer shallow_network(int samples, int inputs, int neurons);
// fit_workloads.cpp
WorkloadPointer peak_fit(int m, int n);
WorkloadPointer bounded_peak_fit(int m, int n, bool answer_on_bound);
// grid_workloads.cpp
WorkloadPointer bratu_1d(int n);
WorkloadPointer broyden_tridiagonal(int n);
WorkloadPointer bratu_2d(int side);

struct Row {
  std::string name;
  std::function<WorkloadPointer()> make;
};

std::vector<Row> all_rows();

}  // namespace benchmarks
