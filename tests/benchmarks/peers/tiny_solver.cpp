// Ceres's header-only TinySolver, with sizes fixed at compile time on the smallest rows.
#include <ceres/tiny_solver.h>

#include "benchmarks/contestant.h"

namespace benchmarks {
namespace {

template <int kRows, int kColumns>
class Tiny {
 public:
  explicit Tiny(Workload& workload)
      : evaluator_(workload),
        function_{&workload, &evaluator_},
        x_(workload.n),
        cost_scale_(workload.is_fit() ? workload.sum_of_squares(workload.good_fit) : 0) {
    solver_.options.max_num_iterations = kMaxIterations;
    solver_.options.gradient_tolerance = solver_.options.parameter_tolerance = 0;
    if (!workload.is_fit()) solver_.options.initial_trust_region_radius = 1e12;
  }

  bool solve(double tolerance, double* x) {
    // Its tolerance on the change of the sum of squares is absolute.
    solver_.options.function_tolerance = tolerance * cost_scale_;
    solver_.options.cost_threshold = tolerance * tolerance / 2;
    evaluator_.forget();
    std::copy_n(x, x_.size(), x_.data());
    const bool converged = solver_.Solve(function_, &x_).status != Solver::HIT_MAX_ITERATIONS;
    std::copy_n(x_.data(), x_.size(), x);
    return converged;
  }

 private:
  struct Function {
    using Scalar = double;
    static constexpr int NUM_RESIDUALS = kRows;
    static constexpr int NUM_PARAMETERS = kColumns;
    [[nodiscard]] int NumResiduals() const { return workload->m; }
    [[nodiscard]] int NumParameters() const { return workload->n; }
    bool operator()(const double* x, double* f, double* jacobian) const {
      evaluator->evaluate(x, f, jacobian, Layout::kColumnMajor);
      return true;
    }
    const Workload* workload;
    JointEvaluator* evaluator;
  };
  using Solver = ceres::TinySolver<Function>;

  JointEvaluator evaluator_;
  Function function_;
  Solver solver_;
  typename Solver::Parameters x_;
  double cost_scale_;
};

template <int kRows, int kColumns>
bool add_if_sizes_match(Workload& workload, Contestants& peers) {
  if (kRows != Eigen::Dynamic && kRows != workload.m) return false;
  if (kColumns != Eigen::Dynamic && kColumns != workload.n) return false;
  peers.push_back(make_contestant<Tiny<kRows, kColumns>>("Ceres TinySolver", workload));
  return true;
}

}  // namespace

void add_tiny_solver(Workload& workload, Contestants& peers) {
  if (workload.form != Form::kDense || workload.is_bounded() || workload.n > 100) return;
  if (add_if_sizes_match<2, 2>(workload, peers) || add_if_sizes_match<7, 7>(workload, peers) ||
      add_if_sizes_match<Eigen::Dynamic, 4>(workload, peers)) {
    return;
  }
  add_if_sizes_match<Eigen::Dynamic, Eigen::Dynamic>(workload, peers);
}

}  // namespace benchmarks
