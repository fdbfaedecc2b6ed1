// GSL's multiroot and multifit_nlinear solvers, stepped until the tolerance holds.
#include <gsl/gsl_blas.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <gsl/gsl_multiroots.h>

#include "benchmarks/contestant.h"

namespace benchmarks {
namespace {

int residual(const gsl_vector* x, void* user, gsl_vector* f) {
  static_cast<Workload*>(user)->residual(x->data, f->data);
  return GSL_SUCCESS;
}

int jacobian(const gsl_vector* x, void* user, gsl_matrix* matrix) {
  static_cast<Workload*>(user)->jacobian(x->data, matrix->data, Layout::kRowMajor);
  return GSL_SUCCESS;
}

int residual_and_jacobian(const gsl_vector* x, void* user, gsl_vector* f, gsl_matrix* matrix) {
  residual(x, user, f);
  return jacobian(x, user, matrix);
}

double sum_of_squares(const gsl_vector* f) {
  double sum = 0;
  gsl_blas_ddot(f, f, &sum);
  return sum;
}

// GSL's root solvers with and without a Jacobian differ only in these functions.
template <class Function, auto kAllocate, auto kSet, auto kIterate, auto kFree>
class GslRoots {
 public:
  template <class Method>
  GslRoots(Function function, Method method)
      : function_(function), solver_(kAllocate(method, function.n), kFree) {}

  bool solve(double tolerance, double* x) {
    gsl_vector_view point = gsl_vector_view_array(x, function_.n);
    kSet(solver_.get(), &function_, &point.vector);
    for (int k = 0; k < kMaxIterations && kIterate(solver_.get()) == GSL_SUCCESS; ++k) {
      if (sum_of_squares(solver_->f) <= tolerance * tolerance) {
        return gsl_vector_memcpy(&point.vector, solver_->x) == GSL_SUCCESS;
      }
    }
    return false;
  }

 private:
  Function function_;
  std::shared_ptr<std::remove_pointer_t<decltype(kAllocate(nullptr, 0))>> solver_;
};

using WithJacobian =
    GslRoots<gsl_multiroot_function_fdf, gsl_multiroot_fdfsolver_alloc, gsl_multiroot_fdfsolver_set,
             gsl_multiroot_fdfsolver_iterate, gsl_multiroot_fdfsolver_free>;
using ByDifferences =
    GslRoots<gsl_multiroot_function, gsl_multiroot_fsolver_alloc, gsl_multiroot_fsolver_set,
             gsl_multiroot_fsolver_iterate, gsl_multiroot_fsolver_free>;

class GslFit {
 public:
  GslFit(Workload& workload, const gsl_multifit_nlinear_solver* factorization,
         const gsl_multifit_nlinear_trs* step)
      : workload_(&workload), column_(workload.m) {
    function_.f = strided_residual;
    function_.df = workload.form == Form::kDense ? fit_jacobian : nullptr;
    function_.n = workload.m;
    function_.p = workload.n;
    function_.params = this;
    gsl_multifit_nlinear_parameters parameters = gsl_multifit_nlinear_default_parameters();
    parameters.solver = factorization;
    parameters.trs = step;
    solver_.reset(
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &parameters, workload.m, workload.n),
        gsl_multifit_nlinear_free);
  }

  // GSL's own driver ignores its tolerance on the sum of squares.
  bool solve(double tolerance, double* x) {
    gsl_vector_view point = gsl_vector_view_array(x, function_.p);
    gsl_multifit_nlinear_init(&point.vector, &function_, solver_.get());
    double sum = sum_of_squares(solver_->f);
    for (int k = 0; k < kMaxIterations; ++k) {
      gsl_multifit_nlinear_iterate(solver_.get());
      const double previous = std::exchange(sum, sum_of_squares(solver_->f));
      if (previous - sum <= tolerance * sum) {
        return gsl_vector_memcpy(&point.vector, solver_->x) == GSL_SUCCESS;
      }
    }
    return false;
  }

 private:
  // While it differences, GSL asks for the residual in a column of its row-major Jacobian.
  static int strided_residual(const gsl_vector* x, void* user, gsl_vector* f) {
    GslFit& self = *static_cast<GslFit*>(user);
    if (f->stride == 1) return residual(x, self.workload_, f);
    gsl_vector_view column = gsl_vector_view_array(self.column_.data(), f->size);
    residual(x, self.workload_, &column.vector);
    return gsl_vector_memcpy(f, &column.vector);
  }

  static int fit_jacobian(const gsl_vector* x, void* user, gsl_matrix* matrix) {
    return jacobian(x, static_cast<GslFit*>(user)->workload_, matrix);
  }

  Workload* workload_;
  Vector column_;
  gsl_multifit_nlinear_fdf function_{};
  std::shared_ptr<gsl_multifit_nlinear_workspace> solver_;
};

void add_fitters(Workload& workload, Contestants& peers) {
  peers.push_back(make_contestant<GslFit>("GSL, LM, Cholesky", workload,
                                          gsl_multifit_nlinear_solver_cholesky,
                                          gsl_multifit_nlinear_trs_lm));
  peers.push_back(make_contestant<GslFit>("GSL, dogleg, Cholesky", workload,
                                          gsl_multifit_nlinear_solver_cholesky,
                                          gsl_multifit_nlinear_trs_dogleg));
  if (workload.m > 10'000) return;
  peers.push_back(make_contestant<GslFit>("GSL, LM, QR", workload, gsl_multifit_nlinear_solver_qr,
                                          gsl_multifit_nlinear_trs_lm));
}

void add_root_finders(Workload& workload, Contestants& peers) {
  const auto n = static_cast<size_t>(workload.n);
  if (workload.form == Form::kDifferences) {
    const gsl_multiroot_function function{residual, n, &workload};
    for (const auto* method : {gsl_multiroot_fsolver_dnewton, gsl_multiroot_fsolver_broyden,
                               gsl_multiroot_fsolver_hybrids}) {
      peers.push_back(
          make_contestant<ByDifferences>(std::string("GSL, ") + method->name, function, method));
    }
    return;
  }
  const gsl_multiroot_function_fdf function{residual, jacobian, residual_and_jacobian, n,
                                            &workload};
  peers.push_back(
      make_contestant<WithJacobian>("GSL, newton", function, gsl_multiroot_fdfsolver_newton));
  if (n > 200) return;
  peers.push_back(
      make_contestant<WithJacobian>("GSL, hybridsj", function, gsl_multiroot_fdfsolver_hybridsj));
}

}  // namespace

void add_gsl(Workload& workload, Contestants& peers) {
  if (!workload.is_dense() || workload.m < workload.n || workload.is_bounded()) return;
  gsl_set_error_handler_off();
  (workload.is_fit() ? add_fitters : add_root_finders)(workload, peers);
}

}  // namespace benchmarks
