#include "solver/solver.h"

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
  if (context.spaces.world.all(is_valid)) return;
  if (is_valid) fail(Status::kInvalidArgument, "x0 is not valid on another rank");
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
      method_(entry_.create(context_)) {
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

Status Solver::start(Index n, const double* x0) {
  const Busy busy(*this);
  Progress& progress = context_.progress;
  is_started_ = is_resumable_ = false;
  iterations_ = evaluations_lost_ = 0;
  context_.group.reductions = context_.group.bytes = 0;
  progress.start();
  try {
    require_valid_start(context_, n, x0);
    if (has_new_settings_) apply_settings();
    copy(view(x0, n), progress.current.x);
    context_.bounds.project(progress.current.x);
    // The limits bind the steps: a start always evaluates.
    agree_on_time_limit();
    context_.evaluator.start();
    context_.evaluator.max_evaluations = std::numeric_limits<Index>::max();
    context_.evaluator.max_seconds = kInfinity;
    method_->start();
  } catch (...) {
    return status_ = record_current_exception();
  }
  is_started_ = is_resumable_ = true;
  status_ = Status::kContinue;
  return Status::kOk;
}

// Ranks consult each other about the time only if they all know that there is a limit.
void Solver::agree_on_time_limit() {
  context_.evaluator.max_seconds = context_.spaces.world.min(context_.options.real(kMaxSeconds));
}

Index Solver::iteration_limit() const {
  const std::optional<double> limit = context_.options.find(kMaxIterations);
  return limit ? Options::to_integer(*limit) : method_->default_iteration_limit();
}

Status Solver::step() { return run(false); }
Status Solver::solve() { return run(true); }

Status Solver::run(bool to_the_end) {
  const Busy busy(*this);
  if (!is_resumable_) return status_;
  const Space& world = context_.spaces.world;
  Evaluator& evaluator = context_.evaluator;
  Index evaluations_before = evaluator.counts.evaluations;
  try {
    agree_on_time_limit();
    iteration_limit_ = Options::to_integer(world.min(static_cast<double>(iteration_limit())));
    evaluator.max_evaluations =
        Options::to_integer(world.min(context_.options.real(kMaxEvaluations)));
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
