#include "linear_system.h"

#define lapack_complex_float float _Complex
#define lapack_complex_double double _Complex
#include <cblas.h>
#include <lapacke.h>
#include <rootward/linear.h>

#include <algorithm>
#include <cmath>

namespace problems {
namespace {

int narrow(int64_t size) { return static_cast<int>(size); }

// The product of the first columns of a column-major matrix with a vector.
Vector times(const Vector& matrix, int64_t rows, const Vector& v) {
  Vector product(rows);
  cblas_dgemv(CblasColMajor, CblasNoTrans, narrow(rows), narrow(std::ssize(v)), 1, matrix.data(),
              narrow(rows), v.data(), 1, 0, product.data(), 1);
  return product;
}

Vector orthonormal(int rows, int columns, uint64_t seed) {
  Vector q = Random(seed).normals(int64_t{rows} * columns);
  Vector factors(columns);
  LAPACKE_dgeqrf(LAPACK_COL_MAJOR, rows, columns, q.data(), rows, factors.data());
  LAPACKE_dorgqr(LAPACK_COL_MAJOR, rows, columns, columns, q.data(), rows, factors.data());
  return q;
}

}  // namespace

LinearSystem LinearSystem::stored_by_rows() const {
  LinearSystem result = *this;
  for (int64_t j = 0; j < n; ++j) {
    for (int64_t i = 0; i < m; ++i) result.a[j + i * n] = a[i + j * m];
  }
  return result;
}

ProblemHandle LinearSystem::create_problem(int32_t layout) const {
  rw_problem* problem = nullptr;
  require(rw_linear_create_problem(m, n, a.data(), layout, b.data(), &problem));
  return {problem, rw_problem_destroy};
}

double LinearSystem::error(Vector answer) const {
  for (int64_t j = 0; j < n; ++j) answer[j] -= x[j];
  return norm(answer) / norm(x);
}

LinearSystem gaussian_system(int64_t m, int64_t n, double diagonal, double size) {
  Random random(1);
  LinearSystem system{m, n, random.normals(m * n, size / std::sqrt(n)), random.normals(n), {}};
  for (int64_t j = 0; j < n; ++j) system.a[j + j * m] += diagonal;
  system.b = times(system.a, m, system.x);
  return system;
}

SingularVectors::SingularVectors(int64_t m, int64_t n, uint64_t seed)
    : m_(m),
      n_(n),
      u_(orthonormal(narrow(m), narrow(std::min(m, n)), 2 * seed)),
      v_(orthonormal(narrow(n), narrow(std::min(m, n)), 2 * seed + 1)) {}

LinearSystem SingularVectors::with_values(int64_t rank,
                                          const std::function<double(double)>& value) const {
  Vector left = u_;
  for (int64_t k = 0; k < rank; ++k) {
    const double place = static_cast<double>(k) / static_cast<double>(rank - 1);
    cblas_dscal(narrow(m_), value(place), &left[k * m_], 1);
  }
  LinearSystem system{m_, n_, Vector(m_ * n_), times(v_, n_, Random(0).normals(rank)), {}};
  cblas_dgemm(CblasColMajor, CblasNoTrans, CblasTrans, narrow(m_), narrow(n_), narrow(rank), 1,
              left.data(), narrow(m_), v_.data(), narrow(n_), 0, system.a.data(), narrow(m_));
  system.b = times(system.a, m_, system.x);
  return system;
}

}  // namespace problems
