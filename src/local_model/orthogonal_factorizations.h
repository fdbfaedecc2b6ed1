#pragma once

#include "linalg/damped_qr.h"
#include "linalg/lapack.h"
#include "linalg/stacked_qr.h"
#include "local_model/dense_jacobian.h"
#include "local_model/factorization.h"
#include "local_model/operator_jacobian.h"

// What takes over when the Gram matrix has lost too much.
namespace rootward {

// Householder QR of A, accurate up to a condition number near 1e15.
class QrFactorization final : public DampedFactorization {
 public:
  // `copy` has room for A, padded to at least a square, and `square` for its Gram matrix.
  // Without `dense`, products give A.
  QrFactorization(ScaledSystem& system, Evaluator& evaluator, const DenseJacobian* dense,
                  Vector copy, Matrix square, const Distribution& distribution = {});

  Measure solve(ScaledResidual& g, Vector d) override;
  void reduce(ScaledResidual& g, Vector d) override;
  void expand(ConstVector d, Vector step) override;
  double condition() override { return qr_.matrix_norm() * inverse_norm(); }

 private:
  bool build() override;
  bool damp(double damping) override;
  void divide(Op op, Vector v) override {
    solve_triangular(qr_.triangle(), Triangle::kUpper, flipped(op), v);
  }

  const Space& long_side() const {
    return is_wide_ ? system_.spaces.unknowns : system_.spaces.residuals;
  }

  const DenseJacobian* dense_;
  std::optional<StackedQr> stacked_;  // Comes first, where the long side is split.
  Matrix tall_, square_;
  DampedQr qr_;
  double floor_ = 0;
  Buffer long_vector_;
};

// The pseudo-inverse without the singular values below rcond times the largest: from a dense A, or
// from the user's Gram matrix, which resolves them only down to 1e-7.
class SvdFactorization final : public DampedFactorization {
 public:
  // `copy` has room for A if it is dense, and else for its Gram matrix.
  SvdFactorization(ScaledSystem& system, Evaluator& evaluator, Index order,
                   const DenseJacobian* dense, OperatorJacobian* products, Vector copy);

  void set_rcond(double rcond) { rcond_ = rcond; }
  Measure solve(ScaledResidual& g, Vector d) override;
  void reduce(ScaledResidual& g, Vector d) override;
  void expand(ConstVector d, Vector step) override;

 private:
  bool build() override;
  bool damp(double damping) override;
  void divide(Op /*op*/, Vector v) override { multiply_entries(inverse_roots_, v, v); }

  const DenseJacobian* dense_;
  OperatorJacobian* products_;
  Matrix copy_;
  Svd svd_;
  double rcond_ = 0;
  Buffer singular_values_;
  Buffer inverse_roots_;  // 1 / sqrt(sigma^2 + damping), or 0 where sigma is cut.
};

}  // namespace rootward
