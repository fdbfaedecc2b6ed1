#pragma once

#include "local_model/dense_jacobian.h"
#include "local_model/scaled_system.h"

// Gram matrices of a dense Jacobian, a cache-sized panel at a time, so that J is never copied
// whole. Each fills the upper triangle with this process's share.
namespace rootward {

class GramBuilder {
 public:
  GramBuilder(const DenseJacobian& jacobian, Index m, Index n, Index order);

  // A A' or A' A for A = diag(rows) J diag(columns).
  void build(const Diagonal& rows, const Diagonal& columns, bool is_wide, bool in_float,
             Matrix gram);
  // J' J and J' f, in one pass.
  void build_normal_equations(ConstVector f, Matrix gram, Vector gradient);

 private:
  template <class T>
  void accumulate(const ScaledMatrix& source, Op op, T* panel, MatrixView<T> gram) const;

  const DenseJacobian& jacobian_;
  Index panel_length_;
  Buffer panel_;
  Array<float> float_panel_, float_gram_;
};

}  // namespace rootward
