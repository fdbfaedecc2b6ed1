#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "iteration/options.h"
#include "iteration/progress.h"
#include "local_model/jacobian.h"
#include "problem/bounds.h"
#include "problem/evaluator.h"

namespace rootward {

// All that a method works with. The solver owns it.
struct Context {
  explicit Context(const Problem& described);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  // Evaluates the residual or the objective at progress.current.x, or throws EVALUATION_FAILED.
  void evaluate_start();
  Point make_point() const {
    return {problem.n, problem.kind == kMinimization ? problem.n : problem.m};
  }
  Environment environment() { return {problem, spaces, bounds, evaluator}; }
  // Whether any process has a bound.
  bool is_bounded() const { return spaces.unknowns.any(bounds.any()); }

  const Problem& problem;
  Group group;
  Spaces spaces;
  Options options;
  Bounds bounds;
  std::unique_ptr<ModelState> model_state;
  Evaluator evaluator;
  Progress progress;
};

// An algorithm, with all of its state. The constructor allocates; `start` may resize what depends
// on options; `step` never allocates. Evaluator says how a step must meet an interruption.
class Method {
 public:
  virtual ~Method() = default;

  // Reads the options and evaluates at progress.current.x, which is finite and within the bounds.
  virtual void start() = 0;
  // One iteration: kContinue, or an ending made by Progress::succeed or Progress::give_up.
  virtual Status step() = 0;

  // Holds unless the user sets "max_iterations".
  virtual Index default_iteration_limit() const { return 10000; }
  // After a fit has succeeded: the lower triangle of J' J at the answer, if the method has it.
  virtual bool normal_matrix(Matrix /*out*/) const { return false; }
  // A named result of the method's own, for rw_solver_get_real and rw_solver_get_int.
  virtual std::optional<double> result(std::string_view /*name*/) const { return std::nullopt; }
};

enum Ability : unsigned { kTakesBounds = 1, kRunsDistributed = 2 };

// One row of the method registry. `create` throws UNSUPPORTED for a problem that it cannot do.
struct MethodEntry {
  const char* name;
  unsigned kinds;
  unsigned abilities;
  std::unique_ptr<Method> (*create)(Context& context);
};

template <class Concrete>
std::unique_ptr<Method> create_method(Context& context) {
  return std::make_unique<Concrete>(context);
}

// Methods that belong together, and the options that they add to the table.
struct Family {
  std::span<const MethodEntry> methods;
  std::span<const Option* const> options;
};

}  // namespace rootward
