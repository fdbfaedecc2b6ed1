// KINSOL from SUNDIALS 7. Its tolerance bounds max |F_i|.
#include <kinsol/kinsol.h>
#include <nvector/nvector_serial.h>
#include <sunlinsol/sunlinsol_band.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_lapackband.h>
#include <sunlinsol/sunlinsol_lapackdense.h>
#include <sunlinsol/sunlinsol_spgmr.h>

#include <cmath>

#include "benchmarks/contestant.h"

namespace benchmarks {
namespace {

constexpr int kKeepOneFactor = 1000;

struct Setting {
  bool lapack = false;
  int steps_per_factor = 1;
  int krylov_size = 0;
  int restarts = 0;
  double tolerance_factor = 1;
};

Workload& workload_of(void* user) { return *static_cast<Workload*>(user); }

int residual(N_Vector x, N_Vector f, void* user) {
  workload_of(user).residual(NV_DATA_S(x), NV_DATA_S(f));
  return 0;
}

int dense_jacobian(N_Vector x, N_Vector /*f*/, SUNMatrix matrix, void* user, N_Vector /*work1*/,
                   N_Vector /*work2*/) {
  workload_of(user).jacobian(NV_DATA_S(x), SM_DATA_D(matrix), Layout::kColumnMajor);
  return 0;
}

int band_jacobian(N_Vector x, N_Vector /*f*/, SUNMatrix matrix, void* user, N_Vector /*work1*/,
                  N_Vector /*work2*/) {
  workload_of(user).tridiagonal(NV_DATA_S(x), SM_COLUMN_B(matrix, 0), SM_LDIM_B(matrix));
  return 0;
}

int precondition(N_Vector /*x*/, N_Vector /*x_scale*/, N_Vector /*f*/, N_Vector /*f_scale*/,
                 N_Vector v, void* user) {
  workload_of(user).precondition(NV_DATA_S(v));
  return 0;
}

class Kinsol {
 public:
  Kinsol(Workload& workload, const Setting& setting) : tolerance_factor_(setting.tolerance_factor) {
    SUNContext_Create(SUN_COMM_NULL, &context_);
    SUNContext_ClearErrHandlers(context_);
    x_ = N_VNewEmpty_Serial(workload.n, context_);
    ones_ = N_VNew_Serial(workload.n, context_);
    N_VEnableFusedOps_Serial(ones_, SUNTRUE);
    N_VConst(1, ones_);
    memory_ = KINCreate(context_);
    KINSetNumMaxIters(memory_, kMaxIterations);
    KINInit(memory_, residual, ones_);
    KINSetUserData(memory_, &workload);
    KINSetMaxSetupCalls(memory_, setting.steps_per_factor);
    // Not KINSetNoResMon: with that, KINSOL makes a new factor at every step.
    KINSetMaxSubSetupCalls(memory_, setting.steps_per_factor);
    // The default limit on a step is 1 when the start is zero.
    KINSetMaxNewtonStep(memory_, 1e12);
    KINSetScaledStepTol(memory_, 1e-16);
    attach_linear_solver(workload, setting);
  }

  Kinsol(const Kinsol&) = delete;
  Kinsol(Kinsol&&) = delete;
  Kinsol& operator=(const Kinsol&) = delete;
  Kinsol& operator=(Kinsol&&) = delete;

  ~Kinsol() {
    KINFree(&memory_);
    SUNLinSolFree(linear_solver_);
    SUNMatDestroy(matrix_);
    N_VDestroy(ones_);
    N_VDestroy(x_);
    SUNContext_Free(&context_);
  }

  bool solve(double tolerance, double* x) {
    NV_DATA_S(x_) = x;
    KINSetFuncNormTol(memory_, tolerance_factor_ * tolerance);
    return KINSol(memory_, x_, KIN_NONE, ones_, ones_) >= 0;
  }

 private:
  void attach_linear_solver(const Workload& workload, const Setting& setting) {
    const bool preconditioned = workload.form == Form::kPreconditioned;
    if (workload.is_dense()) {
      matrix_ = SUNDenseMatrix(workload.n, workload.n, context_);
      linear_solver_ =
          (setting.lapack ? SUNLinSol_LapackDense : SUNLinSol_Dense)(ones_, matrix_, context_);
    } else if (workload.form == Form::kTridiagonal) {
      matrix_ = SUNBandMatrix(workload.n, 1, 1, context_);
      linear_solver_ =
          (setting.lapack ? SUNLinSol_LapackBand : SUNLinSol_Band)(ones_, matrix_, context_);
    } else {
      linear_solver_ = SUNLinSol_SPGMR(ones_, preconditioned ? SUN_PREC_RIGHT : SUN_PREC_NONE,
                                       setting.krylov_size, context_);
      SUNLinSol_SPGMRSetMaxRestarts(linear_solver_, setting.restarts);
    }
    KINSetLinearSolver(memory_, linear_solver_, matrix_);
    if (workload.form == Form::kDense) KINSetJacFn(memory_, dense_jacobian);
    if (workload.form == Form::kTridiagonal) KINSetJacFn(memory_, band_jacobian);
    if (preconditioned) KINSetPreconditioner(memory_, nullptr, precondition);
  }

  double tolerance_factor_;
  SUNContext context_ = nullptr;
  N_Vector x_ = nullptr;
  N_Vector ones_ = nullptr;
  SUNMatrix matrix_ = nullptr;
  SUNLinearSolver linear_solver_ = nullptr;
  void* memory_ = nullptr;
};

}  // namespace

void add_kinsol(Workload& workload, Contestants& peers) {
  if (workload.is_fit() || workload.m != workload.n) return;
  const auto add = [&](const std::string& name, const Setting& setting) {
    peers.push_back(make_contestant<Kinsol>("KINSOL, " + name, workload, setting));
  };
  if (workload.form == Form::kMatrixFree && workload.n > 10'000) {
    // A run takes many seconds: try only the setting that wins on the smaller grid, and begin at
    // the bound on max |F_i| that suits a smooth residual.
    add("GMRES(60)",
        {.krylov_size = 60, .restarts = 20, .tolerance_factor = 2 / std::sqrt(workload.n)});
    return;
  }
  if (workload.form == Form::kMatrixFree || workload.form == Form::kPreconditioned) {
    for (const int size : {20, 60}) {
      add("GMRES(" + std::to_string(size) + ")", {.krylov_size = size, .restarts = 1200 / size});
    }
    return;
  }
  for (const bool lapack : {false, true}) {
    if (workload.is_dense() && (lapack ? workload.n < 7 : workload.n > 100)) continue;
    const std::string factor = lapack ? "LAPACK LU" : "own LU";
    add("one " + factor, {.lapack = lapack, .steps_per_factor = kKeepOneFactor});
    add(factor + " every step", {.lapack = lapack});
    add(factor + " every 3 steps", {.lapack = lapack, .steps_per_factor = 3});
  }
}

}  // namespace benchmarks
