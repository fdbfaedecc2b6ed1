// Levenberg-Marquardt for a network's regression. It differs from the general method in three ways.
// It handles weight decay on a wide network without an n by n matrix. It damps all weights alike,
// since scaling by columns sends saturated units to infinity. And it ends when the objective has
// levelled off, because without weight decay the least value is seldom attained by finite weights.
#include "models/network/methods.h"

#include "iteration/acceptance.h"
#include "models/network/damped_system.h"
#include "solver/registry.h"

namespace rootward {
namespace {

std::unique_ptr<Method> create_general(Context& context) {
  return find_method(context.problem, "lm").create(context);
}

class Regression final : public Method {
 public:
  explicit Regression(Context& context)
      : context_(context),
        state_(static_cast<TrainingState&>(*context.model_state)),
        system_(state_, context.problem.m),
        trial_(context.make_point()),
        corrected_(context.make_point()),
        step_(context.problem.n) {}

  void start() override {
    bounded_ = context_.is_bounded() ? create_general(context_) : nullptr;
    if (bounded_) return bounded_->start();
    const Options& options = context_.options;
    const bool decays = state_.training.decay_factor > 0;
    objective_tolerance_ = options.find(kObjectiveTolerance).value_or(decays ? 1e-5 : 1e-4);
    residual_tolerance_ = options.find(kResidualTolerance).value_or(0);
    gradient_tolerance_ = options.find(kGradientTolerance);
    damping_ = kNaN;
    growth_ = 2;
    is_linearized_ = false;
    recent_.fill(kInfinity);
    context_.evaluate_start();
  }

  Status step() override {
    if (bounded_) return bounded_->step();
    Progress& progress = context_.progress;
    if (progress.current.merit <= residual_tolerance_) {
      return progress.succeed("|F| is within residual_tolerance");
    }
    if (!is_linearized_ && !linearize()) {
      return progress.give_up(Status::kEvaluationFailed,
                              "the Jacobian overflows; rescale the data");
    }
    if (gradient_tolerance_ && progress.gradient_norm <= *gradient_tolerance_) {
      return progress.succeed("the gradient is within gradient_tolerance");
    }
    if (has_levelled_off() && is_stationary()) return progress.succeed(kLevel);
    if (descend()) return Status::kContinue;
    if (is_stationary()) return progress.succeed(kLevel);
    return progress.give_up(Status::kStalled,
                            "no step lowers |F| = %.6g, though the gradient has norm %.3g",
                            progress.current.merit, progress.gradient_norm);
  }

 private:
  static constexpr const char* kLevel = "the objective has levelled off, and its gradient is small";

  bool linearize() {
    const Point& current = context_.progress.current;
    ++context_.evaluator.counts.jacobians;
    if (!system_.linearize(current.x, current.f, context_.evaluator.weighting)) return false;
    context_.progress.gradient_norm = norm(system_.gradient());
    if (std::isnan(damping_)) {
      const Index order = std::min(state_.training.equations(), context_.problem.n);
      damping_ = 1e-3 * system_.squared_jacobian_norm() / static_cast<double>(order);
    }
    return is_linearized_ = true;
  }

  // What changes of |F| are measured against. A fit to noiseless data can creep towards zero for
  // ever, so the targets' own variation sets a floor; a user's residual tolerance removes it.
  double level() const {
    const Training& training = state_.training;
    const double variation =
        std::ranges::min(training.target_deviations) * std::sqrt(training.equations());
    const double floor = 3e-3 * system_.least_weight() * variation;
    return std::hypot(context_.progress.current.merit, residual_tolerance_ > 0 ? 0 : floor);
  }

  bool has_levelled_off() const {
    const double earlier = recent_[context_.progress.moves() % length(recent_)];
    const double fall =
        square(earlier / level()) - square(context_.progress.current.merit / level());
    return fall <= objective_tolerance_;
  }

  bool is_stationary() const {
    const double bound = 1e-3 * std::sqrt(system_.squared_jacobian_norm()) * level();
    return !gradient_tolerance_ && context_.progress.gradient_norm <= bound;
  }

  // The share of |F|^2 that a point removes.
  double fall_to(const Point& point) const {
    const double ratio = point.merit / context_.progress.current.merit;
    return (1 - ratio) * (1 + ratio);
  }

  void evaluate_step(Point& point) {
    copy(context_.progress.current.x, point.x);
    add_scaled(1, step_, point.x);
    point.merit = context_.evaluator.residual(point.x, point.f);
  }

  // Leaves in trial_ the best of the step and its corrections.
  void try_step(double predicted) {
    constexpr int kCorrections = 3;
    evaluate_step(trial_);
    for (int count = 0; count < kCorrections; ++count) {
      if (trial_.merit == kInfinity || fall_to(trial_) > 0.9 * predicted) return;
      system_.correct(trial_.f, step_);
      evaluate_step(corrected_);
      if (!(corrected_.merit < trial_.merit)) return;
      trial_.swap(corrected_);
    }
  }

  // Moves to a lower point, with Nielsen's rule for the damping. False if rounding hides any gain.
  bool descend() {
    Progress& progress = context_.progress;
    const double merit = progress.current.merit;
    damping_ = std::max(damping_, system_.least_damping());
    for (; damping_ > 0 && damping_ < kInfinity; damping_ *= growth_, growth_ *= 2) {
      ++context_.evaluator.counts.factorizations;
      if (!system_.factor(damping_)) continue;
      system_.solve(step_);
      const double predicted =
          (damping_ * dot(step_, step_) - dot(system_.gradient(), step_)) / merit / merit;
      if (!(predicted > 4 * kEpsilon)) return false;
      try_step(predicted);
      const double ratio = gain_ratio(fall_to(trial_), predicted);
      if (ratio <= 1e-4) continue;
      damping_ *= std::max(1.0 / 3, 1 - std::pow(2 * ratio - 1, 3));
      growth_ = 2;
      recent_[progress.moves() % length(recent_)] = merit;
      progress.move_to(trial_);
      is_linearized_ = false;
      return true;
    }
    return false;
  }

  Context& context_;
  TrainingState& state_;
  DampedSystem system_;
  std::unique_ptr<Method> bounded_;  // The general method, which takes over under bounds.
  Point trial_, corrected_;
  Buffer step_;
  std::array<double, 10> recent_{};  // |F| before each of the last steps.
  std::optional<double> gradient_tolerance_;
  double objective_tolerance_ = 0;
  double residual_tolerance_ = 0;
  double damping_ = kNaN;
  double growth_ = 2;
  bool is_linearized_ = false;
};

}  // namespace

std::unique_ptr<Method> create_regression(Context& context) {
  const bool has_gram = training_of(context.problem).has_gram();
  return has_gram ? std::make_unique<Regression>(context) : create_general(context);
}

}  // namespace rootward
