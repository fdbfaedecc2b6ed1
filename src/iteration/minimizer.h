#pragma once

#include "iteration/stationarity.h"
#include "iteration/trial.h"
#include "iteration/value_probes.h"

namespace rootward {

// The base of every method of minimisation. It evaluates the start, keeps the gradient accurate
// enough, and decides how the solve ends; a method only has to `advance`.
//
// Success takes three things: a gradient that is zero to rounding (Stationarity), values that rise
// all around (ValueProbes), and no negative curvature. "gradient_tolerance" replaces the first two.
class Minimizer : public Method {
 public:
  void start() final;
  Status step() final;
  Index default_iteration_limit() const override {
    return std::clamp<Index>(10 * context_.problem.n, 10000, 100000);
  }

 protected:
  explicit Minimizer(Context& context);

  enum class Outcome {
    kStepped,       // It called `accept`, or rejected a trial and will try another.
    kDoubtsValues,  // As `doubts_values` advised: call again once the noise is measured.
    kStalled,
  };

  // Reads the options and resets the state. The start has been evaluated.
  virtual void begin() = 0;
  // One iteration from current(). An interruption repeats the call.
  virtual Outcome advance() = 0;
  // The point, its gradient or the noise was changed from outside; calls no callback.
  virtual void refresh() = 0;
  // After a stall: changes the way that steps are made, or answers false if no way is left.
  // `attempt` counts from 0 since the last progress.
  virtual bool recover(int /*attempt*/) { return false; }
  // Null if the method knows of none.
  virtual const Buffer* find_negative_curvature() { return nullptr; }
  // How many steps may pass without a sign of progress.
  virtual double patience() const { return 20; }

  // Moves to an evaluated trial point, which is left holding the point before.
  void accept(Point& point, const Trial& trial);
  // Whether a trial that promised this decrease may have been rejected for noise alone.
  bool doubts_values(double promise, int rejections) const;

  Point& current() { return context_.progress.current; }
  Site site() { return {current().x, current().f}; }
  double noise() const;
  double gradient_norm() const { return context_.progress.gradient_norm; }
  // The user's, or 0.
  double gradient_tolerance() const { return tolerance_.value_or(0); }
  Index steps() const { return history_.steps; }
  // A guess at how far x is from the answer.
  double first_step_length() const;

  Context& context_;
  CallbackObjective objective_;

 private:
  // A step is made of tasks. Each changes the state only after its last callback.
  enum class Task { kAdvance, kMeasureNoise, kReevaluate, kExamine, kRecover, kConclude, kAudit };
  using Ending = std::optional<Status>;
  using Finding = ValueProbes::Finding;

  Ending perform();
  Ending take_step();
  Ending reevaluate();
  Ending examine();
  Ending conclude();
  Ending audit();
  Ending blame_gradient();
  Ending start_recovery();
  bool is_at_milestone() const;
  Ending confirm(double energy, const char* reason);
  Ending cross_examine(double energy, const char* reason);
  Ending leave_saddle();
  bool may_lie_in_valley(double energy) const;
  Finding look_for_lower_point(double energy);
  Status escape();
  bool snap_to_zero();
  bool has_run_off() const;
  Status report_no_minimum();
  bool is_unbounded() const;
  bool has_grown(double factor) const;
  Status explain_failure(const char* fallback);
  void measure_noise();
  double noise_level() const;
  double dwarfing_noise(double level, double value) const;
  bool is_noise_fresh() const;
  void move_to(Point& point);
  void note_progress(const Trial& trial, double promise, double leverage);
  void plan_next_task();
  bool uses_forward_differences();
  double total_decrease() const;

  static constexpr Index kFirstMilestone = 128;

  struct History {
    Index steps = 0;
    double first_value = 0;
    double earlier_value = 0;  // At the last two milestones: steps that are powers of two.
    double later_value = 0;
    double first_gradient_norm = 0;
    double last_gradient_norm = 0;  // That was not zero.
    double hidden_decrease = 0;     // The sum of those below the noise.
    double promise = 0;             // The decrease expected of the next step.
    double examine_below = kInfinity;
    bool is_near = false;  // The promise is negligible beside the whole decrease, or beside x.
    // Records, by which progress is judged, and the steps since one was broken.
    double record_value = 0;
    double record_gradient_norm = kInfinity;
    double record_promise = kInfinity;
    double idle_steps = 0;
    // At the last stall that followed progress.
    double stall_value = kInfinity;
    double stall_gradient_norm = kInfinity;
    int recoveries = 0;
    int futile_escapes = 0;
    bool is_stalled = false;
    bool has_revised_value = false;  // Two evaluations at one point have differed.
  };
  struct Noise {
    double level = 0;
    double value = 0;           // Of the objective, where it was measured.
    double doubt_below = kNaN;  // A promise.
    bool is_measured_here = false;
  };

  Stationarity stationarity_;
  ValueProbes probes_;
  Buffer first_x_, earlier_x_, later_x_, heading_;
  std::optional<double> tolerance_;
  Task task_ = Task::kAdvance;
  History history_;
  Noise noise_;
};

}  // namespace rootward
