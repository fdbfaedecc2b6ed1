// The Solver's setters.
#include "solver/registry.h"
#include "solver/solver.h"

namespace rootward {

void Solver::set_user(void* user) {
  require_idle();
  void*& target = context_.model_state ? context_.model_state->user : context_.evaluator.user;
  target = user;
}

void Solver::set_bounds(const double* lower, const double* upper) {
  require_idle();
  const auto has_finite = [&](const double* side) {
    return side != nullptr &&
           std::any_of(side, side + problem_->n, [](double bound) { return !std::isinf(bound); });
  };
  if ((entry_.abilities & kTakesBounds) == 0 && (has_finite(lower) || has_finite(upper))) {
    fail(Status::kUnsupported,
         "method \"%s\" does not take bounds on this problem; \"auto\" takes them for roots, least "
         "squares and minimisation",
         entry_.name);
  }
  next_bounds_.set(problem_->n, lower, upper);
  has_new_settings_ = true;
}

void Solver::report_zero_weights() {
  fail(Status::kInvalidArgument, "all weights are zero, which leaves nothing to fit");
}

void Solver::set_weights(const double* weights) {
  require_idle();
  if (problem_->kind != kLeastSquares) {
    fail(Status::kInvalidArgument, "weights apply to least squares, not to a %s problem",
         kind_name(problem_->kind));
  }
  const ConstVector given = view(weights, weights != nullptr ? problem_->m : 0);
  for (Index i = 0; i < length(given); ++i) {
    if (!(given[i] >= 0 && given[i] < kInfinity)) {
      fail(Status::kInvalidArgument,
           "weights[%" PRId64 "] = %g; weights must be finite and not negative", i, given[i]);
    }
  }
  if (!given.empty() && !is_split() && max_abs(given) == 0) report_zero_weights();
  next_weights_.resize(length(given));
  copy(given, next_weights_);
  has_new_settings_ = true;
}

void Solver::set_monitor(rw_monitor_fn monitor, const rw_solver* handle, void* context) {
  require_idle();
  monitor_ = monitor;
  monitor_handle_ = handle;
  monitor_context_ = context;
}

const Option& Solver::option_to_set(const char* name, OptionType type) const {
  require_idle();
  const Option* option = find_option(*problem_, name);
  if (option == nullptr) report_unknown_name(*problem_, "option", name);
  require_type(name, option->type, type, "set");
  require_applicable(*option, problem_->kind, entry_);
  return *option;
}

void Solver::set_number(const char* name, OptionType type, double value) {
  const Option& option = option_to_set(name, type);
  require_in_range(option, value);
  context_.options.set(option, value);
  has_new_settings_ = has_new_options_ = true;
}

void Solver::set_string(const char* name, const char* value) {
  const Option& option = option_to_set(name, OptionType::kString);
  context_.options.set(option, static_cast<double>(choice_position(option, value)));
  has_new_settings_ = has_new_options_ = true;
}

void Solver::copy_settings(const Solver& other, const rw_solver* handle) {
  require_idle();
  context_.options = other.context_.options;
  next_bounds_.assign(other.next_bounds_);
  next_weights_.resize(length(other.next_weights_));
  copy(other.next_weights_, next_weights_);
  has_new_settings_ = true;
  set_user(other.user());
  if (handle != nullptr) set_monitor(other.monitor_, handle, other.monitor_context_);
}

void Solver::apply_settings() {
  const Options& options = context_.options;
  context_.bounds.assign(next_bounds_);
  context_.evaluator.weighting.configure(next_weights_, options.choice<Loss>(kLoss),
                                         options.real(kLossScale));
  has_new_settings_ = false;
}

}  // namespace rootward
