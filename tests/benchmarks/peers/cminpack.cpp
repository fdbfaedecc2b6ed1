// cminpack: hybrj and hybrd for roots, lmder and lmdif for fits.
#include <cminpack.h>

#include <array>
#include <numeric>

#include "benchmarks/contestant.h"

namespace benchmarks {
namespace {

constexpr int kJacobianFlag = 2;  // Also marks the residuals that difference a Jacobian.
constexpr int kScaleByColumns = 1;
constexpr double kFirstStepFactor = 100;

class Cminpack {
 public:
  explicit Cminpack(Workload& workload)
      : workload_(&workload),
        jacobian_(static_cast<size_t>(workload.m) * workload.n),
        triangle_(static_cast<size_t>(workload.n) * (workload.n + 1) / 2),
        pivots_(workload.n) {
    for (Vector& vector : work_) vector.resize(workload.m);
  }

  bool solve(double tolerance, double* x) {
    return workload_->is_fit() ? fit(tolerance, x) : find_root(tolerance, x);
  }

 private:
  bool fit(double tolerance, double* x) {
    auto& [f, scales, qtf, a, b, c, d] = work_;
    const int m = workload_->m;
    const int n = workload_->n;
    int residuals = 0;
    int jacobians = 0;
    const int info =
        workload_->form == Form::kDense
            ? lmder(fit_callback, workload_, m, n, x, f.data(), jacobian_.data(), m, tolerance, 0,
                    0, kMaxIterations, scales.data(), kScaleByColumns, kFirstStepFactor, 0,
                    &residuals, &jacobians, pivots_.data(), qtf.data(), a.data(), b.data(),
                    c.data(), d.data())
            : lmdif(fit_residual, workload_, m, n, x, f.data(), tolerance, 0, 0,
                    kMaxIterations * (n + 1), 0, scales.data(), kScaleByColumns, kFirstStepFactor,
                    0, &residuals, jacobian_.data(), m, pivots_.data(), qtf.data(), a.data(),
                    b.data(), c.data(), d.data());
    return info >= 1 && info <= 4;
  }

  // The hybrid method has no test on F, so the callback stops it at the first good point.
  bool find_root(double tolerance, double* x) {
    auto& [f, scales, qtf, a, b, c, d] = work_;
    const int n = workload_->n;
    const auto triangle_size = static_cast<int>(triangle_.size());
    int residuals = 0;
    int jacobians = 0;
    squared_tolerance_ = tolerance * tolerance;
    answer_ = x;
    const int info = workload_->form == Form::kDense
                         ? hybrj(root_callback, this, n, x, f.data(), jacobian_.data(), n, 0,
                                 kMaxIterations, scales.data(), kScaleByColumns, kFirstStepFactor,
                                 0, &residuals, &jacobians, triangle_.data(), triangle_size,
                                 qtf.data(), a.data(), b.data(), c.data(), d.data())
                         : hybrd(root_residual, this, n, x, f.data(), 0, kMaxIterations * (n + 1),
                                 n - 1, n - 1, 0, scales.data(), kScaleByColumns, kFirstStepFactor,
                                 0, &residuals, jacobian_.data(), n, triangle_.data(),
                                 triangle_size, qtf.data(), a.data(), b.data(), c.data(), d.data());
    return info < 0;
  }

  static int fit_residual(void* user, int /*m*/, int /*n*/, const double* x, double* f,
                          int /*flag*/) {
    static_cast<Workload*>(user)->residual(x, f);
    return 0;
  }

  static int fit_callback(void* user, int m, int n, const double* x, double* f, double* jacobian,
                          int /*stride*/, int flag) {
    if (flag != kJacobianFlag) return fit_residual(user, m, n, x, f, flag);
    static_cast<Workload*>(user)->jacobian(x, jacobian, Layout::kColumnMajor);
    return 0;
  }

  static int root_residual(void* user, int n, const double* x, double* f, int flag) {
    const Cminpack& self = *static_cast<Cminpack*>(user);
    self.workload_->residual(x, f);
    if (flag == kJacobianFlag) return 0;
    if (!(std::inner_product(f, f + n, f, 0.0) <= self.squared_tolerance_)) return 0;
    if (x != self.answer_) std::copy_n(x, n, self.answer_);
    return -1;
  }

  static int root_callback(void* user, int n, const double* x, double* f, double* jacobian,
                           int stride, int flag) {
    if (flag != kJacobianFlag) return root_residual(user, n, x, f, flag);
    return fit_callback(static_cast<Cminpack*>(user)->workload_, n, n, x, f, jacobian, stride,
                        flag);
  }

  Workload* workload_;
  Vector jacobian_;
  Vector triangle_;
  std::vector<int> pivots_;
  std::array<Vector, 7> work_;
  double squared_tolerance_ = 0;
  double* answer_ = nullptr;
};

}  // namespace

void add_cminpack(Workload& workload, Contestants& peers) {
  if (!workload.is_dense() || workload.m < workload.n || workload.is_bounded() ||
      !workload.suits_unblocked_factorization()) {
    return;
  }
  const bool exact = workload.form == Form::kDense;
  const std::string fitter = exact ? "lmder" : "lmdif";
  const std::string root_finder = exact ? "hybrj" : "hybrd";
  peers.push_back(make_contestant<Cminpack>(
      "cminpack, " + (workload.is_fit() ? fitter : root_finder), workload));
}

}  // namespace benchmarks
