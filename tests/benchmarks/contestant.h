// A solver at one setting, with its workspace made, ready to solve one workload again and again.
#pragma once
#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "workload.h"

namespace benchmarks {

struct Contestant {
  std::string name;
  // Solves from the x it is given, in place, to the given value of the solver's own tolerance.
  // Returns whether the solver claims success.
  std::function<bool(double tolerance, double* x)> solve;
};

using Contestants = std::vector<Contestant>;

template <class Solver, class... Arguments>
Contestant make_contestant(std::string name, Arguments&&... arguments) {
  return {std::move(name),
          [solver = std::make_shared<Solver>(std::forward<Arguments>(arguments)...)](
              double tolerance, double* x) { return solver->solve(tolerance, x); }};
}

// No peer that is a match for a row comes near this.
inline constexpr int kMaxIterations = 100;

// Our default method. It ignores the tolerance passed to solve.
Contestant rootward_contestant(Workload& workload, Layout layout, bool with_residual_tolerance);
// Makes the calls of `counts` at x, and does nothing else.
Contestant callbacks_alone(Workload& workload, Layout layout, Counts counts, const Vector& x);

// Each adds the settings worth trying on this workload: none, if it cannot do it or is hopeless.
void add_kinsol(Workload& workload, Contestants& peers);
void add_ceres(Workload& workload, Contestants& peers);
void add_tiny_solver(Workload& workload, Contestants& peers);
void add_gsl(Workload& workload, Contestants& peers);
void add_cminpack(Workload& workload, Contestants& peers);

// Ceres asks for the residual again with every Jacobian. A user's cost function would share that
// work, so here the last residual is kept and not computed twice.
class JointEvaluator {
 public:
  explicit JointEvaluator(Workload& workload)
      : workload_(&workload), x_(workload.n), f_(workload.m) {}

  void forget() { is_kept_ = false; }

  void evaluate(const double* x, double* f, double* jacobian, Layout layout) {
    if (jacobian != nullptr && is_kept_ && std::equal(x_.begin(), x_.end(), x)) {
      std::copy(f_.begin(), f_.end(), f);
    } else {
      workload_->residual(x, f);
    }
    if (jacobian != nullptr) {
      workload_->jacobian(x, jacobian, layout);
      return;
    }
    std::copy_n(x, x_.size(), x_.begin());
    std::copy_n(f, f_.size(), f_.begin());
    is_kept_ = true;
  }

 private:
  Workload* workload_;
  Vector x_;
  Vector f_;
  bool is_kept_ = false;
};

}  // namespace benchmarks
