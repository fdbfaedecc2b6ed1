#include "workload.h"

#include <cblas.h>
#include <lapacke.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace benchmarks {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// What a Gauss-Newton step in the variables that no bound holds would take off the sum of squares.
double remaining_gain(Workload& workload, const Vector& x) {
  const int m = workload.m;
  const int n = workload.n;
  Vector f(m);
  Vector jacobian(static_cast<size_t>(m) * n);
  workload.residual(x.data(), f.data());
  workload.jacobian(x.data(), jacobian.data(), Layout::kColumnMajor);
  Vector gradient;
  double gain_at_bounds = 0;
  for (int64_t j = 0; j < n; ++j) {
    const double* column = &jacobian[j * m];
    const double slope = cblas_ddot(m, column, 1, f.data(), 1);
    if (workload.is_bounded()) {
      if (x[j] < workload.lower[j] || x[j] > workload.upper[j]) return kInfinity;
      const double room = x[j] - (slope > 0 ? workload.lower[j] : workload.upper[j]);
      if (std::abs(room) <= 1e-6 * std::abs(x[j])) {
        gain_at_bounds += 2 * slope * room;
        continue;
      }
    }
    if (std::ssize(gradient) < j) std::copy_n(column, m, &jacobian[gradient.size() * m]);
    gradient.push_back(slope);
  }
  const auto free = static_cast<int>(gradient.size());
  Vector gram(gradient.size() * gradient.size());
  cblas_dsyrk(CblasColMajor, CblasLower, CblasTrans, free, m, 1, jacobian.data(), m, 0, gram.data(),
              free);
  Vector step = gradient;
  if (LAPACKE_dposv(LAPACK_COL_MAJOR, 'L', free, 1, gram.data(), free, step.data(), free) != 0) {
    return kInfinity;
  }
  return gain_at_bounds + cblas_ddot(free, step.data(), 1, gradient.data(), 1);
}

}  // namespace

double Workload::sum_of_squares(const Vector& x) {
  Vector f(m);
  residual(x.data(), f.data());
  return problems::square(problems::norm(f));
}

void Workload::compute_jacobian(const double* /*x*/, double* /*matrix*/, Layout /*layout*/) {
  throw std::logic_error("this workload has no dense Jacobian");
}

void Workload::compute_tridiagonal(const double* /*x*/, double* /*diagonal*/, int64_t /*stride*/) {
  throw std::logic_error("this workload is not tridiagonal");
}

void Workload::apply_preconditioner(double* /*v*/) {
  throw std::logic_error("this workload has no preconditioner");
}

double error_in_tolerances(Workload& workload, const Vector& x) {
  const double sum = workload.sum_of_squares(x);
  if (!std::isfinite(sum)) return kInfinity;
  if (!workload.is_fit()) return std::sqrt(sum) / workload.tolerance;
  if (sum > workload.sum_of_squares(workload.good_fit)) return kInfinity;
  return remaining_gain(workload, x) / sum / workload.tolerance;
}

}  // namespace benchmarks
