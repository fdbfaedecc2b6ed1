#include "methods/multilevel/multilevel.h"

namespace rootward {
namespace {

std::span<const Hierarchy::Level> levels_of(const Problem& problem) {
  const Hierarchy* hierarchy = problem.attachment<Hierarchy>();
  if (hierarchy == nullptr) {
    fail(Status::kUnsupported,
         "method \"multilevel\" needs coarse levels; add them with rw_problem_add_level (levels= "
         "in Python), or use \"auto\"");
  }
  return hierarchy->levels;
}

// Bounds arrive after the solver is made, so the choice waits for the start.
class MultilevelUnlessBounded final : public Method {
 public:
  MultilevelUnlessBounded(Context& context, std::unique_ptr<Method> bounded)
      : context_(context), multilevel_(context), bounded_(std::move(bounded)) {}

  void start() override {
    chosen_ = context_.bounds.any() ? bounded_.get() : &multilevel_;
    chosen_->start();
  }
  Status step() override { return chosen_->step(); }
  Index default_iteration_limit() const override { return chosen_->default_iteration_limit(); }
  std::optional<double> result(std::string_view name) const override {
    return chosen_->result(name);
  }

 private:
  Context& context_;
  Multilevel multilevel_;
  std::unique_ptr<Method> bounded_;
  Method* chosen_ = &multilevel_;
};

}  // namespace

std::unique_ptr<Method> prefer_multilevel(Context& context, std::unique_ptr<Method> bounded) {
  return std::make_unique<MultilevelUnlessBounded>(context, std::move(bounded));
}

Multilevel::Multilevel(Context& context)
    : Arc(context), coarse_(levels_of(context.problem), context.problem.n) {}

void Multilevel::begin() {
  const Options& options = context_.options;
  plan_.factorizes = options.choice<Variant>(kVariant) == Variant::kFactorizing;
  if (plan_.factorizes) curvature_.require_dense();
  Arc::begin();
  plan_.order = regularization_.order;
  plan_.coherence =
      Options::to_integer(options.find(kCoherence).value_or(plan_.factorizes ? plan_.order : 1));
  plan_.smoothing_iterations = options.integer(kSmoothingIterations);
  plan_.recursion_threshold = options.real(kRecursionThreshold);
  wants_nested_start_ = options.find(kNestedStart).value_or(plan_.factorizes ? 0 : 1) != 0;
  is_on_one_level_ = false;
  taylor_steps_ = accepted_coarse_steps_ = rejected_coarse_steps_ = 0;
  smoothing_iterations_ = 2 * plan_.smoothing_iterations;
  cycle_gradient_norm_ = kInfinity;
  coarse_.start(plan_, context_.evaluator.user, step_);
}

Multilevel::Outcome Multilevel::advance() {
  if (is_on_one_level_) return Arc::advance();
  if (wants_nested_start_ && try_nested_start()) return Outcome::kStepped;
  // Here the steps after one recursion and before the next run together.
  const Index needed = plan_.order == 1 ? 2 * plan_.taylor_steps() : 1;
  if (taylor_steps_ >= needed && try_coarse_step()) return Outcome::kStepped;
  return smooth();
}

Multilevel::Outcome Multilevel::smooth() {
  const Index steps_before = steps();
  const double enough = std::clamp(gradient_tolerance() / gradient_norm() / 2, 1e-3, 0.5);
  const Outcome outcome = take_taylor_step(
      plan_.factorizes, plan_.factorizes ? full_effort() : Effort{enough, smoothing_iterations_});
  taylor_steps_ += steps() - steps_before;
  return outcome;
}

bool Multilevel::try_nested_start() {
  coarse_.roll_back(context_.evaluator.user);
  Trial trial;
  if (coarse_.interpolate_answer(current().x, trial_.x)) {
    trial = evaluate_trial(objective_, current(), trial_, 0, 0);
  }
  coarse_.commit();
  wants_nested_start_ = false;
  if (!trial.has_gradient || !(trial.decrease > noise())) return false;
  ++accepted_coarse_steps_;
  take(trial);
  return true;
}

// False if the coarse level has no step to offer, which costs no iteration.
bool Multilevel::try_coarse_step() {
  coarse_.roll_back(context_.evaluator.user);
  const Finer finer{objective_, curvature_.model(plan_.factorizes), current()};
  const double promise = coarse_.propose(finer, regularization_.weight, noise(), step_);
  const std::optional<Trial> trial =
      promise > 0 ? try_step(objective_, current(), step_, promise, noise(), trial_) : std::nullopt;
  if (trial) coarse_.learn(*trial, promise);
  coarse_.commit();
  taylor_steps_ = 0;

  // Where cycles gain little, as on a poor hierarchy, smoothing grows towards a full Newton step.
  const double ratio = gradient_norm() / std::exchange(cycle_gradient_norm_, gradient_norm());
  const Index least = 2 * plan_.smoothing_iterations;
  if (ratio > 0.5)
    smoothing_iterations_ = std::min(smoothing_iterations_ * 3 / 2, least + 2 * context_.problem.n);
  if (ratio < 0.05) smoothing_iterations_ = std::max(smoothing_iterations_ * 2 / 3, least);

  if (!trial) return false;
  const bool is_accepted = is_acceptable(*trial, promise);
  ++(is_accepted ? accepted_coarse_steps_ : rejected_coarse_steps_);
  if (is_accepted) take(*trial);
  return true;
}

bool Multilevel::recover(int attempt) {
  const bool has_recovered = Arc::recover(attempt);
  is_on_one_level_ = is_on_one_level_ || has_recovered;
  return has_recovered;
}

const Buffer* Multilevel::find_negative_curvature() {
  if (plan_.factorizes || is_on_one_level_ || accepted_coarse_steps_ == 0) {
    return Arc::find_negative_curvature();
  }
  coarse_.roll_back(context_.evaluator.user);
  const bool is_found = curvature_.model(false).find_negative_curvature(6, step_) ||
                        coarse_.find_negative_curvature(current().x, step_);
  return is_found ? &step_ : nullptr;
}

std::optional<double> Multilevel::result(std::string_view name) const {
  if (name == "accepted_coarse_steps") return accepted_coarse_steps_;
  if (name == "rejected_coarse_steps") return rejected_coarse_steps_;
  if (name == "coarse_factorizations") return coarse_.total(&Counts::factorizations);
  if (name == "coarse_products") return coarse_.total(&Counts::products);
  if (name == kCoherence.name) return plan_.coherence;
  return Arc::result(name);
}

}  // namespace rootward
