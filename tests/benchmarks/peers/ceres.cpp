// Ceres, with the whole problem as one residual block.
#include <ceres/cost_function.h>
#include <ceres/problem.h>
#include <ceres/solver.h>

#include "benchmarks/contestant.h"
#include "benchmarks/timing.h"

namespace benchmarks {
namespace {

class Cost final : public ceres::CostFunction {
 public:
  Cost(const Workload& workload, JointEvaluator& evaluator) : evaluator_(&evaluator) {
    set_num_residuals(workload.m);
    mutable_parameter_block_sizes()->push_back(workload.n);
  }

  bool Evaluate(const double* const* x, double* f, double** jacobians) const override {
    evaluator_->evaluate(x[0], f, jacobians == nullptr ? nullptr : jacobians[0], Layout::kRowMajor);
    return true;
  }

 private:
  JointEvaluator* evaluator_;
};

struct Setting {
  ceres::LinearSolverType linear_solver = ceres::DENSE_NORMAL_CHOLESKY;
  ceres::DenseLinearAlgebraLibraryType library = ceres::EIGEN;
  double forcing = 0.1;
};

class Ceres final : public ceres::IterationCallback {
 public:
  Ceres(Workload& workload, const Setting& setting)
      : is_fit_(workload.is_fit()), evaluator_(workload), x_(workload.n) {
    problem_.AddResidualBlock(std::make_unique<Cost>(workload, evaluator_).release(), nullptr,
                              x_.data());
    for (int j = 0; workload.is_bounded() && j < workload.n; ++j) {
      problem_.SetParameterLowerBound(x_.data(), j, workload.lower[j]);
      problem_.SetParameterUpperBound(x_.data(), j, workload.upper[j]);
    }
    options_.linear_solver_type = setting.linear_solver;
    options_.dense_linear_algebra_library_type = setting.library;
    options_.eta = setting.forcing;
    // Block Jacobi on one block would be a full factorisation.
    options_.preconditioner_type = ceres::IDENTITY;
    options_.jacobi_scaling = is_fit_;
    options_.logging_type = ceres::SILENT;
    options_.num_threads = thread_count();
    options_.max_num_iterations = kMaxIterations;
    options_.max_solver_time_in_seconds = 1.5;
    options_.function_tolerance = options_.gradient_tolerance = options_.parameter_tolerance = 0;
    if (!is_fit_) {
      options_.initial_trust_region_radius = 1e12;
      options_.callbacks.push_back(this);
    }
  }

  bool solve(double tolerance, double* x) {
    if (is_fit_) options_.function_tolerance = tolerance;
    target_cost_ = tolerance * tolerance / 2;
    evaluator_.forget();
    std::copy_n(x, x_.size(), x_.begin());
    ceres::Solver::Summary summary;
    ceres::Solve(options_, &problem_, &summary);
    std::ranges::copy(x_, x);
    return summary.termination_type == (is_fit_ ? ceres::CONVERGENCE : ceres::USER_SUCCESS);
  }

  ceres::CallbackReturnType operator()(const ceres::IterationSummary& iteration) override {
    return iteration.step_is_successful && iteration.cost <= target_cost_
               ? ceres::SOLVER_TERMINATE_SUCCESSFULLY
               : ceres::SOLVER_CONTINUE;
  }

 private:
  bool is_fit_;
  JointEvaluator evaluator_;
  Vector x_;
  ceres::Problem problem_;
  ceres::Solver::Options options_;
  double target_cost_ = 0;
};

}  // namespace

void add_ceres(Workload& workload, Contestants& peers) {
  if (workload.form != Form::kDense) return;
  const auto add = [&](const std::string& name, const Setting& setting) {
    peers.push_back(make_contestant<Ceres>("Ceres, " + name, workload, setting));
  };
  if (workload.n <= 500) {
    add("Cholesky", {});
    add("LAPACK Cholesky", {.library = ceres::LAPACK});
    add("LAPACK QR", {.linear_solver = ceres::DENSE_QR, .library = ceres::LAPACK});
  }
  if (!workload.is_fit() && workload.n >= 100) {
    add("CGNR to 0.1", {.linear_solver = ceres::CGNR});
    add("CGNR to 0.001", {.linear_solver = ceres::CGNR, .forcing = 1e-3});
  }
}

}  // namespace benchmarks
