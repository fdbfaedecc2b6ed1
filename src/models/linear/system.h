#pragma once

#include <rootward/linear.h>

#include "base/buffer.h"
#include "linalg/blas.h"
#include "models/table.h"
#include "problem/problem.h"

namespace rootward {

// A matrix in someone else's storage: A = op(stored).
struct DenseCoefficients {
  DenseCoefficients() = default;
  // Measures the rows. Throws if an entry is not finite.
  explicit DenseCoefficients(const Table& table);

  bool exists() const { return stored.data != nullptr; }

  ConstMatrix stored;
  Op op = Op::kPlain;
  Buffer row_norms;
};

// A x = b, as the root problem A x - b = 0.
struct LinearSystem final : Model {
  std::unique_ptr<ModelState> create_state() const override;
  const Family* family() const override;

  DenseCoefficients dense;  // If it does not exist, the callbacks stand for A.
  rw_linear_operator_fn apply = nullptr;
  rw_linear_operator_fn apply_transposed = nullptr;
  rw_linear_operator_fn precondition = nullptr;
  Buffer b;
};

// The problem refers to `a`, and copies b.
Problem make_linear_problem(const Table& a, ConstVector b);
Problem make_linear_problem(Index m, Index n, rw_linear_operator_fn apply,
                            rw_linear_operator_fn apply_transposed,
                            rw_linear_operator_fn precondition, const double* b);

const LinearSystem& linear_system_of(const Problem& problem);

}  // namespace rootward
