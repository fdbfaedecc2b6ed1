#include "solver/solver.h"

#include "problem/agreement.h"
#include "solver/registry.h"

namespace rootward {
namespace {

const MethodEntry& choose_method(const Problem& problem, const char* name) {
  const MethodEntry& entry = find_method(problem, name);
  require_complete(problem);
  if (problem.distribution.is_split() && (entry.abilities & kRunsDistributed) == 0) {
    fail(Status::kUnsupported, "method \"%s\" is not supported on a distributed %s problem%s",
         entry.name, kind_name(problem.kind),
         problem.kind == kMinimization ? "" : "; use \"auto\"");
  }
  require_memory(8 * static_cast<double>(problem.m + problem.n), "a problem of this size",
                 "split it across machines");
  return entry;
}

void require_valid_start(const Context& context, Index n, const double* x0) {
  const bool is_missing = x0 == nullptr && n > 0;
  const bool is_valid = n == context.problem.n && !is_missing && all_finite(view(x0, n));
  if (is_valid) return;
  if (n != context.problem.n) {
    fail(Status::kInvalidArgument,
         "x0 was given with length %" PRId64 ", but its length must be n = %" PRId64, n,
         context.problem.n);
  }
  if (is_missing) fail(Status::kInvalidArgument, "x0 is NULL");
  const Index entry = first_non_finite(view(x0, n));
  fail(Status::kInvalidArgument, "x0[%" PRId64 "] is %s; the start must be finite", entry,
       std::isnan(x0[entry]) ? "NaN" : "infinite");
}

}  // namespace

Solver::Solver(std::shared_ptr<const Problem> problem, const char* method)
    : problem_(std::move(problem)),
      entry_(choose_method(*problem_, method)),
      context_(*problem_),
      method_(is_split() ? create_method_together() : entry_.create(context_)) {
  abandon();
}

void Solver::require_idle() const {
  if (is_busy_) {
    fail(Status::kInvalidArgument,
         "called from inside one of this solver's callbacks, where only getters are allowed");
  }
}

void Solver::abandon() {
  require_idle();
  is_started_ = is_resumable_ = false;
  context_.progress.start();
  status_ = Status::kInvalidArgument;
  context_.progress.message.set("the solver has not been started; call rw_solver_start");
  if (has_new_settings_) apply_settings();
}

inline void Solver::begin(Index n, const double* x0) {
  const Vector x = context_.progress.current.x;
  Evaluator& evaluator = context_.evaluator;
  require_valid_start(context_, n, x0);
  if (has_new_settings_) apply_settings();
  copy(view(x0, n), x);
  context_.bounds.project(x);
  if (is_split()) require_same_start();
  evaluator.max_seconds = context_.spaces.world.min(context_.options.real(kMaxSeconds));
  evaluator.start();
  // The limits bind the steps: a start always evaluates.
  evaluator.max_evaluations = std::numeric_limits<Index>::max();
  evaluator.max_seconds = kInfinity;
  method_->start();
  share_residual_norm();
}

Status Solver::start(Index n, const double* x0) {
  const Busy busy(*this);
  is_started_ = is_resumable_ = false;
  iterations_ = evaluations_lost_ = 0;
  context_.group.reductions = context_.group.bytes = 0;
  context_.progress.start();
  try {
    if (is_split()) {
      RollCall(context_.group, problem_->distribution.rank).run([&] { begin(n, x0); });
    } else {
      begin(n, x0);
    }
  } catch (...) {
    return status_ = record_current_exception();
  }
  is_started_ = is_resumable_ = true;
  status_ = Status::kContinue;
  return Status::kOk;
}

Index Solver::iteration_limit() const {
  const std::optional<double> limit = context_.options.find(kMaxIterations);
  return limit ? Options::to_integer(*limit) : method_->default_iteration_limit();
}

inline void Solver::set_terms(bool to_the_end) {
  const Options& options = context_.options;
  Terms terms{options.find(kMaxIterations).value_or(kInfinity), options.real(kMaxEvaluations),
              options.real(kMaxSeconds), monitor_ != nullptr};
  if (is_split()) terms = agree_on_terms(terms, to_the_end);
  iteration_limit_ = terms.iterations < kInfinity ? Options::to_integer(terms.iterations)
                                                  : method_->default_iteration_limit();
  context_.evaluator.max_evaluations = Options::to_integer(terms.evaluations);
  context_.evaluator.max_seconds = terms.seconds;
  is_monitored_ = terms.has_monitor;
}

Status Solver::step() { return run(false); }
Status Solver::solve() { return run(true); }

Status Solver::run(bool to_the_end) {
  const Busy busy(*this);
  if (!is_resumable_) return status_;
  Evaluator& evaluator = context_.evaluator;
  Index evaluations_before = evaluator.counts.evaluations;
  try {
    set_terms(to_the_end);
    if (status_ == Status::kLimitReached && evaluations_lost_ > 0 &&
        evaluator.max_evaluations - evaluations_before <= evaluations_lost_) {
      return status_;
    }
    status_ = Status::kContinue;
    evaluations_lost_ = 0;
    do {
      evaluations_before = evaluator.counts.evaluations;
      status_ = advance();
    } while (to_the_end && status_ == Status::kContinue);
  } catch (...) {
    status_ = record_current_exception();
    if (evaluator.counts.evaluations >= evaluator.max_evaluations) {
      evaluations_lost_ = evaluator.counts.evaluations - evaluations_before;
    }
  }
  is_resumable_ = status_ == Status::kContinue || status_ == Status::kStopped ||
                  status_ == Status::kLimitReached;
  if (status_ >= Status::kOk) share_residual_norm();
  return status_;
}

Status Solver::advance() {
  Progress& progress = context_.progress;
  if (iterations_ >= iteration_limit_) {
    return progress.give_up(
        Status::kLimitReached,
        "the limit max_iterations = %" PRId64 " was reached; raise it to resume", iteration_limit_);
  }
  context_.evaluator.check_time();
  const Status status = method_->step();
  if (status != Status::kContinue && !progress.has_uncounted_move()) return status;
  progress.count_iteration();
  ++iterations_;
  status_ = status;
  if (!is_monitored_) return status;
  share_residual_norm();
  const bool wants_stop = monitor_ != nullptr && monitor_(monitor_handle_, monitor_context_) != 0;
  if (!context_.spaces.world.any(wants_stop) || status != Status::kContinue) return status;
  progress.message.set("the monitor asked to stop");
  return Status::kStopped;
}

Status Solver::record_current_exception() {
  const Failure failure = describe_current_exception();
  context_.progress.message = failure.message;
  return failure.status;
}

}  // namespace rootward
