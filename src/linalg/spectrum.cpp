#include "linalg/spectrum.h"

#include "linalg/lapacke_calls.h"

namespace rootward {
namespace {

// call(work, size) is a LAPACK routine, which is first asked for the size of its workspace.
template <class Call>
void run_with_workspace(Call call) {
  double size = 0;
  succeeded(call(&size, -1));
  require_lapack_size(static_cast<Index>(size), "a decomposition");
  std::vector<double> work(std::max<std::size_t>(static_cast<std::size_t>(size), 1));
  if (!succeeded(call(work.data(), narrow(length(work))))) {
    fail(Status::kInternalError, "LAPACK's iteration for a spectrum did not converge");
  }
}

}  // namespace

std::vector<double> symmetric_eigenvalues(Matrix a) {
  std::vector<double> values(a.rows);
  run_with_workspace([&](double* work, lapack_int size) {
    return LAPACKE_dsyev_work(LAPACK_COL_MAJOR, 'N', 'L', narrow(a.rows), a.data, narrow(a.stride),
                              values.data(), work, size);
  });
  return values;
}

std::vector<double> singular_values(Matrix a) {
  std::vector<double> values(std::min(a.rows, a.columns));
  run_with_workspace([&](double* work, lapack_int size) {
    return LAPACKE_dgesvd_work(LAPACK_COL_MAJOR, 'N', 'N', narrow(a.rows), narrow(a.columns),
                               a.data, narrow(a.stride), values.data(), nullptr, 1, nullptr, 1,
                               work, size);
  });
  return values;
}

TridiagonalForm::TridiagonalForm(Matrix a)
    : reflectors_(a), diagonal_(a.rows), off_diagonal_(a.rows), factors_(a.rows) {
  run_with_workspace([&](double* work, lapack_int size) {
    return LAPACKE_dsytrd_work(LAPACK_COL_MAJOR, 'L', narrow(a.rows), a.data, narrow(a.stride),
                               diagonal_.data(), off_diagonal_.data(), factors_.data(), work, size);
  });
}

void TridiagonalForm::apply(ConstVector v, Vector product) const {
  const Index n = length(v);
  for (Index i = 0; i < n; ++i) product[i] = diagonal_[i] * v[i];
  for (Index i = 0; i + 1 < n; ++i) product[i] += off_diagonal_[i] * v[i + 1];
  for (Index i = 1; i < n; ++i) product[i] += off_diagonal_[i - 1] * v[i - 1];
}

bool TridiagonalForm::solve_shifted(double shift, Vector x) {
  lower_ = upper_ = off_diagonal_;
  middle_ = diagonal_;
  for (double& entry : middle_) entry -= shift;
  const lapack_int n = narrow(length(x));
  return succeeded(LAPACKE_dgtsv_work(LAPACK_COL_MAJOR, n, 1, lower_.data(), middle_.data(),
                                      upper_.data(), x.data(), n));
}

void TridiagonalForm::restore(Matrix vectors) const {
  run_with_workspace([&](double* work, lapack_int size) {
    return LAPACKE_dormtr_work(LAPACK_COL_MAJOR, 'L', 'L', 'N', narrow(vectors.rows),
                               narrow(vectors.columns), reflectors_.data,
                               narrow(reflectors_.stride), factors_.data(), vectors.data,
                               narrow(vectors.stride), work, size);
  });
}

double TridiagonalForm::norm() const {
  double largest = 0;
  double before = 0;
  for (Index i = 0; i < length(diagonal_); ++i) {
    const double after = std::abs(off_diagonal_[i]);
    largest = std::max(largest, before + std::abs(diagonal_[i]) + after);
    before = after;
  }
  return largest;
}

}  // namespace rootward
