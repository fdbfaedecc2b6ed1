#include "problem/problem.h"

#include "base/failure.h"

namespace rootward {

void require_dimension(const char* name, Index size, Index least) {
  if (size < least) {
    fail(Status::kInvalidArgument, "%s = %" PRId64 "; it must be at least %" PRId64, name, size,
         least);
  }
  if (size > kMaxDimension) {
    fail(Status::kInvalidArgument,
         "%s = %" PRId64 " is too large: it overflows LAPACK's integers, whose limit is %" PRId64,
         name, size, kMaxDimension);
  }
}

const char* kind_name(Kind kind) {
  if (kind == kRoots) return "root";
  return kind == kLeastSquares ? "least-squares" : "minimisation";
}

Problem make_problem(Kind kind, Index m, Index n) {
  if (kind != kMinimization) require_dimension("m", m);
  require_dimension("n", n);
  Problem problem;
  problem.kind = kind;
  problem.m = kind == kMinimization ? 0 : m;
  problem.n = n;
  return problem;
}

void require_complete(const Problem& problem) {
  if (problem.kind == kMinimization && problem.objective == nullptr) {
    fail(Status::kInvalidArgument, "the problem has no objective; call rw_problem_set_objective");
  }
  if (problem.kind != kMinimization && problem.residual == nullptr) {
    fail(Status::kInvalidArgument, "the problem has no residual; call rw_problem_set_residual");
  }
  const bool is_operator = problem.form == JacobianForm::kOperator;
  if (problem.gram != nullptr &&
      (problem.apply == nullptr || problem.apply_transposed == nullptr)) {
    fail(Status::kInvalidArgument,
         "a Gram callback needs both products; call rw_problem_set_jacobian_products");
  }
  if (problem.preconditioner_solve != nullptr && !is_operator) {
    fail(Status::kInvalidArgument,
         "a preconditioner needs a matrix-free problem; call rw_problem_set_jacobian_products");
  }
}

}  // namespace rootward
