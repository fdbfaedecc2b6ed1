// Our default method, through the shared library's C interface as users call it.
#include <rootward/operators.h>

#include "contestant.h"
#include "problems/solver.h"

namespace benchmarks {
namespace {

using problems::require;

Workload& workload_of(void* user) { return *static_cast<Workload*>(user); }

int32_t residual(int64_t /*m*/, int64_t /*n*/, const double* x, double* f, void* user) {
  workload_of(user).residual(x, f);
  return 0;
}

template <Layout kLayout>
int32_t jacobian(int64_t /*m*/, int64_t /*n*/, const double* x, double* matrix, void* user) {
  workload_of(user).jacobian(x, matrix, kLayout);
  return 0;
}

int32_t band(int64_t /*n*/, int64_t lower, int64_t upper, const double* x, double* storage,
             void* user) {
  workload_of(user).tridiagonal(x, storage + upper, lower + upper + 1);
  return 0;
}

int32_t precondition(int64_t n, const double* rhs, double* solution, void* user) {
  std::copy_n(rhs, n, solution);
  workload_of(user).precondition(solution);
  return 0;
}

rw_status set_derivatives(rw_problem* problem, Form form, Layout layout) {
  switch (form) {
    case Form::kDense:
      return layout == Layout::kRowMajor
                 ? rw_problem_set_jacobian(problem, jacobian<Layout::kRowMajor>, ROOTWARD_ROW_MAJOR)
                 : rw_problem_set_jacobian(problem, jacobian<Layout::kColumnMajor>,
                                           ROOTWARD_COL_MAJOR);
    case Form::kTridiagonal:
      return rw_problem_set_band(problem, 1, 1, band);
    case Form::kPreconditioned:
      require(rw_problem_set_jacobian_products(problem, nullptr, nullptr));
      return rw_problem_set_preconditioner(problem, nullptr, precondition);
    case Form::kMatrixFree:
      return rw_problem_set_jacobian_products(problem, nullptr, nullptr);
    case Form::kDifferences:
      break;
  }
  return ROOTWARD_OK;
}

class Rootward {
 public:
  Rootward(Workload& workload, Layout layout, bool with_residual_tolerance) : n_(workload.n) {
    const problems::ProblemHandle problem = problems::create_problem(
        workload.is_fit() ? problems::Goal::kLeastSquares : problems::Goal::kRoots, workload.m, n_);
    require(rw_problem_set_residual(problem.get(), residual));
    require(set_derivatives(problem.get(), workload.form, layout));
    solver_ = problems::create_solver(problem.get());
    require(rw_solver_set_user(solver_.get(), &workload));
    if (workload.is_bounded()) {
      require(
          rw_solver_set_bounds(solver_.get(), n_, workload.lower.data(), workload.upper.data()));
    }
    if (with_residual_tolerance) {
      require(rw_solver_set_real(solver_.get(), "residual_tolerance", workload.tolerance));
    }
  }

  bool solve(double /*tolerance*/, double* x) {
    require(rw_solver_start(solver_.get(), n_, x));
    require(rw_solver_solve(solver_.get()));
    return rw_solver_get_x(solver_.get(), n_, x) == ROOTWARD_OK;
  }

 private:
  int64_t n_;
  problems::SolverHandle solver_{nullptr, rw_solver_destroy};
};

class CallbacksAlone {
 public:
  CallbacksAlone(Workload& workload, Layout layout, Counts counts, Vector x)
      : workload_(&workload), layout_(layout), counts_(counts), x_(std::move(x)), f_(workload.m) {
    if (workload.form == Form::kDense) derivative_.resize(f_.size() * x_.size());
    if (workload.form == Form::kTridiagonal) derivative_.resize(3 * x_.size());
  }

  bool solve(double /*tolerance*/, double* x) {
    for (int64_t k = 0; k < counts_.residuals; ++k) workload_->residual(x_.data(), f_.data());
    for (int64_t k = 0; k < counts_.derivatives; ++k) {
      if (workload_->form == Form::kDense) {
        workload_->jacobian(x_.data(), derivative_.data(), layout_);
      } else if (workload_->form == Form::kTridiagonal) {
        band(workload_->n, 1, 1, x_.data(), derivative_.data(), workload_);
      } else {
        precondition(workload_->n, x_.data(), f_.data(), workload_);
      }
    }
    std::ranges::copy(x_, x);
    return true;
  }

 private:
  Workload* workload_;
  Layout layout_;
  Counts counts_;
  Vector x_;
  Vector f_;
  Vector derivative_;
};

}  // namespace

Contestant rootward_contestant(Workload& workload, Layout layout, bool with_residual_tolerance) {
  return make_contestant<Rootward>(with_residual_tolerance ? "rootward" : "rootward, default test",
                                   workload, layout, with_residual_tolerance);
}

Contestant callbacks_alone(Workload& workload, Layout layout, Counts counts, const Vector& x) {
  return make_contestant<CallbacksAlone>("our callbacks alone", workload, layout, counts, x);
}

}  // namespace benchmarks
