#pragma once

#include <optional>

#include "linalg/entrywise.h"
#include "local_model/jacobian.h"

namespace rootward {

// A matrix in the user's layout. Row-major J is held as column-major J', and never transposed.
class DenseJacobian final : public Jacobian {
 public:
  explicit DenseJacobian(const Environment& environment);

  void forget() override;
  bool evaluate(ConstVector x, ConstVector f, Accuracy accuracy) override;
  void blame() override;
  void apply(ConstVector v, Vector out) override;
  void apply_transposed(ConstVector u, Vector out) override;
  void column(Index j, Vector scratch, Vector out) override;
  void row_sizes(ConstVector v, Vector out, bool is_thorough) override;
  void column_peaks(ConstVector weights, Vector out) override;
  void column_norms(Vector out) override;

  // J = op()(stored()).
  Matrix stored() const { return stored_; }
  Op op() const { return op_; }
  double& entry(Index row, Index column) const {
    return op_ == Op::kPlain ? stored_(row, column) : stored_(column, row);
  }
  // The stored form of diag(rows) J diag(columns).
  ScaledMatrix scaled(const Diagonal& rows, const Diagonal& columns) const {
    return op_ == Op::kPlain ? ScaledMatrix{stored_, rows, columns}
                             : ScaledMatrix{stored_, columns, rows};
  }
  // Copies that matrix, or its transpose.
  void copy_scaled(const Diagonal& rows, const Diagonal& columns, Op wanted, Matrix out) const;

 private:
  void weigh_rows(ConstVector f);

  Environment environment_;
  Op op_;
  Buffer entries_;
  Matrix stored_;
  Buffer scratch_;
  std::optional<Differences> differences_;
};

}  // namespace rootward
