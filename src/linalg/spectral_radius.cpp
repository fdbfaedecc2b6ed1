#include "linalg/spectral_radius.h"

#include "base/buffer.h"
#include "linalg/lapacke_calls.h"
#include "linalg/vectors.h"

namespace rootward {

double spectral_radius_of_quotient(Matrix m, Matrix n) {
  const lapack_int order = narrow(m.rows);
  Array<lapack_int> pivots(order);
  if (!succeeded(LAPACKE_dgesv_work(LAPACK_COL_MAJOR, order, order, m.data, narrow(m.stride),
                                    pivots.data(), n.data, narrow(n.stride)))) {
    return kInfinity;
  }
  for (Index j = 0; j < order; ++j) {
    if (!all_finite(n.column(j))) return kInfinity;
  }
  Buffer real(order), imaginary(order);
  const auto find_eigenvalues = [&](double* work, lapack_int size) {
    return succeeded(LAPACKE_dgeev_work(LAPACK_COL_MAJOR, 'N', 'N', order, n.data, narrow(n.stride),
                                        real.data(), imaginary.data(), nullptr, 1, nullptr, 1, work,
                                        size));
  };
  double wanted = 0;
  find_eigenvalues(&wanted, -1);
  Buffer work(static_cast<Index>(wanted));
  if (!find_eigenvalues(work.data(), narrow(length(work)))) {
    fail(Status::kStalled, "LAPACK's QR iteration did not find the eigenvalues");
  }
  double radius = 0;
  for (Index j = 0; j < order; ++j) radius = std::max(radius, std::hypot(real[j], imaginary[j]));
  return radius;
}

}  // namespace rootward
