#include "local_model/jacobian.h"

#include "local_model/band_jacobian.h"
#include "local_model/dense_jacobian.h"
#include "local_model/operator_jacobian.h"

namespace rootward {

std::unique_ptr<Jacobian> make_jacobian(const Environment& environment) {
  const Problem& problem = environment.problem;
  const auto m = static_cast<double>(problem.m);
  const auto n = static_cast<double>(problem.n);
  if (problem.form == JacobianForm::kOperator) {
    return std::make_unique<OperatorJacobian>(environment);
  }
  if (problem.distribution.splits_unknowns &&
      (problem.distribution.splits_residuals || problem.jacobian == nullptr)) {
    fail(Status::kUnsupported,
         "%s not supported when distributed; make the problem matrix-free with "
         "rw_problem_set_jacobian_products",
         problem.distribution.splits_residuals ? "a matrix split by both rows and columns is"
                                               : "finite differences over split unknowns are");
  }
  if (problem.form == JacobianForm::kBanded) {
    if (problem.distribution.is_split())
      fail(Status::kUnsupported, "a band is not supported when distributed");
    require_memory(
        3 * n * static_cast<double>(problem.lower_bandwidth + problem.upper_bandwidth + 1),
        "this band with its factors",
        "solve matrix-free (rw_problem_set_jacobian_products; matrix_free=True)");
    return std::make_unique<BandJacobian>(environment);
  }
  require_memory(m * n + square(std::min(m, n)), "a dense Jacobian of this size with its factor",
                 "declare it banded (rw_problem_set_band; band=) or solve matrix-free "
                 "(rw_problem_set_jacobian_products; matrix_free=True)");
  return std::make_unique<DenseJacobian>(environment);
}

}  // namespace rootward
