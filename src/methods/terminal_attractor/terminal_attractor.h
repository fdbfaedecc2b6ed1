#pragma once

#include "iteration/root_test.h"
#include "methods/terminal_attractor/plan.h"
#include "problem/callback_objective.h"

namespace rootward {

// The descent of Bianchini, Fanelli, Gori and Protasi, "Non-suspiciousness: a generalisation of
// convexity in the frame of foundations of numerical analysis and learning":
//   x -= tau psi(E - E_min) grad E / |grad E|^2.
//
// Reaching a minimum value that the user has only claimed proves nothing. So a run that arrives is
// audited by the default method, which tries to descend further.
class TerminalAttractor : public Method {
 public:
  explicit TerminalAttractor(Context& context);

  void start() final;
  Status step() final;
  Index default_iteration_limit() const final;
  std::optional<double> result(std::string_view name) const final;

 protected:
  // For residuals the objective is |F / residual_unit()|^2 / 2.
  virtual double residual_unit() const { return 1; }
  // Called once the start has been evaluated.
  virtual Claims read_claims();

  Context& context_;

 private:
  enum class Phase { kDirect, kExamine, kMove, kStall, kBeginAudit, kAudit };

  Status advance();
  Excess excess(double merit) const;
  bool take_gradient();
  Status direct();
  Status examine();
  Status judge_course(Excess remaining);
  bool is_root(bool may_be_noisy);
  Status move();
  Status stall();
  void begin_audit();
  Status audit();
  Status refute(Status status, const char* finding, double value);

  std::unique_ptr<Jacobian> jacobian_;          // With residuals.
  std::optional<CallbackObjective> objective_;  // Without.
  std::optional<RootTest> root_test_;           // For roots.
  std::unique_ptr<Method> auditor_;             // For the other kinds.
  Point trial_;                                 // During an audit, the point of arrival.
  Buffer change_;                               // The gradient, and then the step, negated.

  Claims claims_;
  Plan plan_;
  struct Run {
    Phase phase = Phase::kDirect;
    double unit = 1;
    double minimum = 0;
    Excess first = kNaN;
    Excess slope = 0;  // The norm of the gradient.
    Excess record = kInfinity;
    Index record_step = 0;
    Index steps = 0;
    int retreats = 0;
    Index audit_steps = 0;
    double largest_deviation = 0;
    double test_below = kInfinity;  // The |F| at which the root test is next due.
    bool is_refuted = false;
  } run_;
};

}  // namespace rootward
