#pragma once

#include <set>
#include <string>

#include "iteration/method.h"

namespace rootward {

// The life cycle of a solve: settings, start, steps, limits and the ending.
// Misuse throws; every outcome of a start or a step is a returned status, explained by message().
class Solver {
 public:
  // A null method is "auto".
  Solver(std::shared_ptr<const Problem> problem, const char* method);

  void set_user(void* user);
  void* user() const {
    return context_.model_state ? context_.model_state->user : context_.evaluator.user;
  }
  void set_bounds(const double* lower, const double* upper);
  void set_weights(const double* weights);
  // `handle` is what the monitor is given as its solver.
  void set_monitor(rw_monitor_fn monitor, const rw_solver* handle, void* context);
  void set_number(const char* name, OptionType type, double value);
  void set_string(const char* name, const char* value);
  // Takes the options, bounds, weights, monitor and user pointer of another solver of the same
  // problem. `handle` is this solver's, for the monitor.
  void copy_settings(const Solver& other, const rw_solver* handle = nullptr);

  // Bad arguments fail the start, so that a solve which follows cannot return an old answer.
  Status start(Index n, const double* x0);
  Status start(ConstVector x0) { return start(length(x0), x0.data()); }
  Status step();
  Status solve();

  // The iterate; once the solve has ended without success, the best point seen.
  const Point& point() const;
  bool has_point() const { return context_.progress.current.merit < kInfinity; }
  // Its residual norm or, in minimisation, its objective.
  double value() const;
  void get_residual(Vector f) const;
  double get_real(const char* name) const;
  Index get_int(const char* name) const;
  const char* get_string(const char* name) const;
  const char* message() const { return context_.progress.message.text(); }
  Status status() const { return status_; }
  Index iterations() const { return iterations_; }

  const Problem& problem() const { return *problem_; }
  const std::shared_ptr<const Problem>& shared_problem() const { return problem_; }
  const char* method_name() const { return entry_.name; }
  const Context& context() const { return context_; }
  const Method& method() const { return *method_; }

  // Runs work(context) outside the iteration, free of the limits; it may call callbacks.
  template <class Work>
  auto inspect(Work work) {
    const Busy busy(*this);
    const Unlimited unlimited(context_.evaluator);
    return work(context_);
  }
  // Ends any solve in progress and puts pending bounds and weights in force.
  void abandon();

 private:
  // Marks the time in which callbacks run, so that they cannot change their own solver.
  class Busy {
   public:
    explicit Busy(Solver& solver) : solver_(solver) {
      solver.require_idle();
      solver.is_busy_ = true;
    }
    ~Busy() { solver_.is_busy_ = false; }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;

   private:
    Solver& solver_;
  };

  // Lifts the limits, and on leaving restores them and the counts.
  class Unlimited {
   public:
    explicit Unlimited(Evaluator& evaluator)
        : evaluator_(evaluator),
          counts_(evaluator.counts),
          evaluations_(std::exchange(evaluator.max_evaluations, std::numeric_limits<Index>::max())),
          seconds_(std::exchange(evaluator.max_seconds, kInfinity)) {}
    ~Unlimited() {
      evaluator_.counts = counts_;
      evaluator_.max_evaluations = evaluations_;
      evaluator_.max_seconds = seconds_;
    }
    Unlimited(const Unlimited&) = delete;
    Unlimited& operator=(const Unlimited&) = delete;

   private:
    Evaluator& evaluator_;
    Counts counts_;
    Index evaluations_;
    double seconds_;
  };

  // What binds a call of step or solve. A limit that is not set is infinite.
  struct Terms {
    double iterations;
    double evaluations;
    double seconds;
    bool has_monitor;
  };

  bool is_split() const { return context_.spaces.world.is_split(); }
  std::unique_ptr<Method> create_method_together();
  void require_same_start();
  Terms agree_on_terms(const Terms& own, bool to_the_end);
  // A getter must not communicate, so what it would sum across ranks is summed in advance.
  void share_residual_norm() {
    if (is_split() && context_.evaluator.weighting.is_robust()) shared_norm_ = robust_norm(point());
  }
  double robust_norm(const Point& shown) const;

  void require_idle() const;
  [[noreturn]] static void report_zero_weights();
  const Option& option_to_set(const char* name, OptionType type) const;
  void apply_settings();
  void begin(Index n, const double* x0);
  void set_terms(bool to_the_end);
  Status run(bool to_the_end);
  Status advance();
  Status record_current_exception();
  std::optional<double> find_count(std::string_view name) const;
  std::optional<double> find_measure(std::string_view name) const;
  double get_number(const char* name, OptionType type) const;
  Index iteration_limit() const;

  std::shared_ptr<const Problem> problem_;
  const MethodEntry& entry_;
  Context context_;
  std::unique_ptr<Method> method_;

  Bounds next_bounds_;
  Buffer next_weights_;
  bool has_new_settings_ = false;
  bool has_new_options_ = false;  // Since the ranks last compared them.
  rw_monitor_fn monitor_ = nullptr;
  const rw_solver* monitor_handle_ = nullptr;
  void* monitor_context_ = nullptr;

  Status status_ = Status::kInvalidArgument;
  bool is_started_ = false;
  bool is_resumable_ = false;
  bool is_busy_ = false;
  bool is_monitored_ = false;  // On any rank.
  double shared_norm_ = kNaN;
  Index iterations_ = 0;
  Index iteration_limit_ = 0;
  // What the last step used before the budget cut it short; a repeat needs more than that.
  Index evaluations_lost_ = 0;
  mutable std::set<std::string> string_values_;  // Keeps what get_string has handed out.
};

}  // namespace rootward
