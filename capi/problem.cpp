#include <rootward/operators.h>

#include "shell.h"

using namespace rootward;
using namespace rootward::capi;

namespace {

rw_status create(const char* function, Kind kind, Index m, Index n, rw_problem** out) {
  return guarded(function, [&] {
    rw_problem*& handle = cleared(out);
    handle = new rw_problem(make_problem(kind, m, n));
  });
}

template <class Callback>
rw_status set_callback(const char* function, rw_problem* handle, unsigned kinds,
                       Callback Problem::*member, Callback callback) {
  return guarded(function, [&] { editable_callbacks(handle, kinds).*member = callback; });
}

// The problem, for a setter of one form of Jacobian.
Problem& editable_form(rw_problem* handle, JacobianForm form) {
  Problem& problem = editable_callbacks(handle, kResidualKinds);
  if (problem.form != form &&
      (problem.form != JacobianForm::kDense || problem.jacobian != nullptr)) {
    fail(Status::kInvalidArgument,
         "the problem already has another form of Jacobian; choose dense, banded or matrix-free");
  }
  return problem;
}

void require_square(const Problem& problem, const char* what) {
  if (problem.m != problem.n) {
    fail(Status::kInvalidArgument,
         "%s needs a square problem, but m = %" PRId64 " and n = %" PRId64, what, problem.m,
         problem.n);
  }
}

}  // namespace

rw_status rw_problem_create_roots(int64_t m, int64_t n, rw_problem** out) {
  return create(__func__, kRoots, m, n, out);
}

rw_status rw_problem_create_least_squares(int64_t m, int64_t n, rw_problem** out) {
  return create(__func__, kLeastSquares, m, n, out);
}

rw_status rw_problem_create_minimization(int64_t n, rw_problem** out) {
  return create(__func__, kMinimization, 0, n, out);
}

void rw_problem_destroy(rw_problem* problem) { delete problem; }

rw_status rw_problem_set_residual(rw_problem* problem, rw_residual_fn residual) {
  return guarded(__func__, [&] {
    Problem& edited = editable_callbacks(problem, kResidualKinds);
    edited.residual = non_null(residual, "residual");
  });
}

rw_status rw_problem_set_jacobian(rw_problem* problem, rw_jacobian_fn jacobian, int32_t layout) {
  return guarded(__func__, [&] {
    Problem& edited = editable_form(problem, JacobianForm::kDense);
    edited.is_row_major = is_row_major(layout) && jacobian != nullptr;
    edited.jacobian = jacobian;
  });
}

rw_status rw_problem_set_objective(rw_problem* problem, rw_objective_fn objective) {
  return guarded(__func__, [&] {
    Problem& edited = editable_callbacks(problem, kMinimization);
    edited.objective = non_null(objective, "objective");
  });
}

rw_status rw_problem_set_gradient(rw_problem* problem, rw_gradient_fn gradient) {
  return set_callback(__func__, problem, kMinimization, &Problem::gradient, gradient);
}

rw_status rw_problem_set_hessian(rw_problem* problem, rw_hessian_fn hessian) {
  return set_callback(__func__, problem, kMinimization, &Problem::hessian, hessian);
}

rw_status rw_problem_set_hessian_product(rw_problem* problem, rw_action_fn hessian_product) {
  return set_callback(__func__, problem, kMinimization, &Problem::hessian_product, hessian_product);
}

rw_status rw_problem_set_third_derivative(rw_problem* problem, rw_action_fn third_derivative) {
  return set_callback(__func__, problem, kMinimization, &Problem::third_derivative,
                      third_derivative);
}

rw_status rw_problem_set_band(rw_problem* problem, int64_t lower, int64_t upper, rw_band_fn band) {
  return guarded(__func__, [&] {
    Problem& edited = editable_form(problem, JacobianForm::kBanded);
    require_square(edited, "a band");
    if (lower < 0 || upper < 0 || lower >= edited.n || upper >= edited.n) {
      fail(Status::kInvalidArgument,
           "the band (lower = %" PRId64 ", upper = %" PRId64
           ") must have widths from 0 to n - 1 = %" PRId64,
           lower, upper, edited.n - 1);
    }
    edited.form = JacobianForm::kBanded;
    edited.lower_bandwidth = lower;
    edited.upper_bandwidth = upper;
    edited.band = band;
  });
}

rw_status rw_problem_set_jacobian_products(rw_problem* problem, rw_product_fn apply,
                                           rw_product_fn apply_transposed) {
  return guarded(__func__, [&] {
    Problem& edited = editable_form(problem, JacobianForm::kOperator);
    edited.form = JacobianForm::kOperator;
    edited.apply = apply;
    edited.apply_transposed = apply_transposed;
  });
}

rw_status rw_problem_set_gram(rw_problem* problem, rw_gram_fn gram) {
  return set_callback(__func__, problem, kResidualKinds, &Problem::gram, gram);
}

rw_status rw_problem_set_preconditioner(rw_problem* problem, rw_preconditioner_setup_fn setup,
                                        rw_preconditioner_solve_fn solve) {
  return guarded(__func__, [&] {
    Problem& edited = editable_callbacks(problem, kResidualKinds);
    require_square(edited, "a preconditioner");
    edited.preconditioner_solve = non_null(solve, "solve");
    edited.preconditioner_setup = setup;
  });
}
