#pragma once

#include "base/buffer.h"
#include "linalg/blas.h"

// Dense factorisations, in place and column-major. Only constructors and `reserve` allocate.
namespace rootward {

// The lower triangle becomes L with L L' = A; the strict upper triangle is not touched.
// False if A is not positive definite.
bool factor_cholesky(Matrix a);
// x = (L L')^-1 x.
void solve_cholesky(ConstMatrix l, Vector x);

// P A = L U with partial pivoting. False if a pivot is exactly zero.
bool factor_lu(Matrix a, std::span<std::int32_t> pivots);
bool factor_lu(MatrixView<float> a, std::span<std::int32_t> pivots);
// x = op(A)^-1 x.
void solve_lu(ConstMatrix lu, std::span<const std::int32_t> pivots, Op op, Vector x);
void solve_lu(MatrixView<const float> lu, std::span<const std::int32_t> pivots, Op op,
              std::span<float> x);

// The thin singular value decomposition A = U diag(values) V', values descending.
class Svd {
 public:
  void reserve(Index rows, Index columns);
  // Destroys A, which must be finite and of the reserved shape. False if LAPACK does not converge.
  bool factor(Matrix a);

  ConstVector values() const { return values_; }
  ConstMatrix u() const { return {u_.data(), rows_, length(values_)}; }
  ConstMatrix v_transposed() const { return {v_transposed_.data(), length(values_), columns_}; }

 private:
  Index rows_ = 0;
  Index columns_ = 0;
  Buffer values_, u_, v_transposed_, work_;
  Array<std::int32_t> integers_;
};

// Eigenvalues, ascending, and eigenvectors of a symmetric matrix.
class SymmetricEigensolver {
 public:
  void reserve(Index order);
  // Reads the lower triangle of A, which must be finite, and leaves the eigenvectors in its
  // columns. False if LAPACK does not converge.
  bool factor(Matrix a, Vector values);

 private:
  Buffer work_;
  Array<std::int32_t> integers_;
};

}  // namespace rootward
