#include "methods/terminal_attractor/terminal_attractor.h"

#include "iteration/trial.h"
#include "methods/families.h"
#include "methods/terminal_attractor/options.h"

namespace rootward {
namespace {

constexpr int kMostRetreats = 60;
// Polyak's steps do not descend one by one, so a new record may be long in coming.
constexpr Index kPatience = 2000;
// Under objective_tolerance the audit need not converge; it only looks for a lower value.
constexpr Index kLongestSearch = 200;
constexpr Index kLongestAudit = 10000;

std::unique_ptr<Method> create_default_method(Context& context) {
  const Family& family =
      context.problem.kind == kMinimization ? minimization_family() : least_squares_family();
  return std::ranges::find(family.methods, std::string_view("auto"), &MethodEntry::name)
      ->create(context);
}

}  // namespace

TerminalAttractor::TerminalAttractor(Context& context)
    : context_(context), trial_(context.make_point()), change_(context.problem.n) {
  if (context.problem.kind == kMinimization) {
    objective_.emplace(context.problem, context.evaluator, context.bounds);
  } else {
    jacobian_ = make_jacobian(context.environment());
    if (!jacobian_->has_transpose()) {
      fail(Status::kUnsupported,
           "method \"terminal-attractor\" needs the transposed product; \"auto\" does not");
    }
  }
  if (context.problem.kind == kRoots) {
    root_test_.emplace(context);
  } else {
    auditor_ = create_default_method(context);
  }
}

Claims TerminalAttractor::read_claims() {
  const Options& options = context_.options;
  return {options.real(kObjectiveTolerance), options.real(kGradientFloor),
          options.real(kHessianBound)};
}

void TerminalAttractor::start() {
  run_ = {};
  plan_ = {};
  run_.unit = residual_unit();
  run_.minimum = context_.options.real(kMinimumValue);
  if (jacobian_ && run_.minimum < 0) {
    fail(Status::kInvalidArgument, "minimum_value = %g, but a sum of squares cannot be negative",
         run_.minimum);
  }
  context_.evaluate_start();
  const Point& start = context_.progress.current;
  claims_ = read_claims();
  plan_ = Plan(context_.options, claims_, excess(start.merit));
  run_.first = excess(start.merit);
  if (jacobian_) jacobian_->forget();
  if (root_test_) root_test_->start();
  if (objective_) objective_->start(start.x);
  if (objective_ && objective_->differences() != nullptr) {
    objective_->differences()->is_central = true;
  }
}

Index TerminalAttractor::default_iteration_limit() const {
  return Options::to_integer(plan_.steps() + 100000);
}

std::optional<double> TerminalAttractor::result(std::string_view name) const {
  if (name == "refuted") return run_.is_refuted ? 1 : 0;
  if (name == "largest_deviation") return run_.largest_deviation;
  if (name == kGradientFloor.name) return claims_.gradient_floor;
  if (name == kHessianBound.name) return claims_.hessian_bound;
  return plan_.result(name);
}

Excess TerminalAttractor::excess(double merit) const {
  const Excess size = static_cast<Excess>(merit) / run_.unit;
  return (objective_ ? size : size * size / 2) - run_.minimum;
}

Status TerminalAttractor::step() {
  Status status = advance();
  while (status == Status::kContinue &&
         (run_.phase != Phase::kMove || !context_.progress.has_uncounted_move())) {
    status = advance();
  }
  return status;
}

Status TerminalAttractor::advance() {
  switch (run_.phase) {
    case Phase::kDirect:
      return direct();
    case Phase::kExamine:
      return examine();
    case Phase::kMove:
      return move();
    case Phase::kStall:
      return stall();
    case Phase::kBeginAudit:
      begin_audit();
      break;
    case Phase::kAudit:
      return audit();
  }
  return Status::kContinue;
}

// Leaves a multiple of the gradient in change_.
bool TerminalAttractor::take_gradient() {
  Point& point = context_.progress.current;
  if (objective_) {
    if (!objective_->gradient(point.x, point.merit, change_)) return false;
    objective_->settle_at(point.x);
    copy(change_, point.f);
  } else {
    if (!jacobian_->evaluate(point.x, point.f, Accuracy::kForward)) return false;
    for (Index i = 0; i < length(point.f); ++i) trial_.f[i] = point.f[i] / point.merit;
    jacobian_->apply_transposed(trial_.f, change_);
    if (!all_finite(change_)) {
      jacobian_->blame();
      return false;
    }
  }
  const Excess slope = static_cast<Excess>(norm(change_)) * (objective_ ? 1 : point.merit);
  context_.progress.gradient_norm = static_cast<double>(slope);
  run_.slope = slope / run_.unit / run_.unit;
  return true;
}

Status TerminalAttractor::direct() {
  Progress& progress = context_.progress;
  const double merit = progress.current.merit;
  const bool is_within_tolerance = excess(merit) <= claims_.tolerance;
  if (root_test_) {
    if (is_within_tolerance) return progress.succeed("the objective is within objective_tolerance");
    const Status status = root_test_->judge_by_norm(merit);
    if (status != Status::kContinue) return status;
    root_test_->remember(progress.current.x);
    if (run_.steps > 0 && !root_test_->has_tolerance() && root_test_->snap_to_zero(change_, true)) {
      return root_test_->succeed();
    }
  } else if (jacobian_ && merit <= context_.options.real(kResidualTolerance)) {
    return progress.succeed("|F| is within residual_tolerance");
  } else if (is_within_tolerance ||
             excess(merit) <= rounding_noise(run_.minimum, context_.problem.n) ||
             (std::isnan(claims_.tolerance) && excess(merit) <= square(kEpsilon) * run_.first)) {
    trial_.assign(progress.current);
    run_.phase = Phase::kBeginAudit;
    return Status::kContinue;
  }
  run_.phase = Phase::kExamine;
  return Status::kContinue;
}

Status TerminalAttractor::examine() {
  Progress& progress = context_.progress;
  if (!take_gradient()) {
    return progress.give_up(Status::kEvaluationFailed, "no gradient after %" PRId64 " steps: %s",
                            run_.steps, context_.evaluator.fault().text());
  }
  if (root_test_ && progress.current.merit <= run_.test_below) {
    if (is_root(false)) return root_test_->succeed();
    run_.test_below = progress.current.merit / 2;
  }
  if (auditor_ && progress.gradient_norm <= context_.options.real(kGradientTolerance)) {
    trial_.assign(progress.current);
    run_.phase = Phase::kBeginAudit;
    return Status::kContinue;
  }
  return judge_course(excess(progress.current.merit));
}

// Tests the claims against the run so far, and turns the gradient into the next step.
Status TerminalAttractor::judge_course(Excess remaining) {
  const auto deviation = static_cast<double>(std::abs(remaining - plan_.course(run_.steps)));
  run_.largest_deviation = std::max(run_.largest_deviation, deviation);
  // The floor that Lemma 2 gives is attained, so rounding alone must not refute it.
  if (run_.slope <= (1 - 1e-9) * claims_.gradient_floor) {
    return refute(Status::kStalled, "the gradient is under its floor, with norm",
                  static_cast<double>(run_.slope));
  }
  if (plan_.is_guaranteed() && deviation > claims_.tolerance) {
    return refute(Status::kStalled, "the objective has left its planned line by", deviation);
  }
  if (remaining < 0.999 * run_.record || static_cast<double>(run_.steps) < plan_.steps()) {
    run_.record = std::min(run_.record, remaining);
    run_.record_step = run_.steps;
  }
  if (run_.slope == 0 || run_.steps > 2 * run_.record_step + kPatience) {
    run_.phase = Phase::kStall;
    return Status::kContinue;
  }
  const auto distance = static_cast<double>(plan_.gain(remaining) / run_.slope);
  const double size = norm(change_);
  for (double& entry : change_) entry = entry / size * distance;
  run_.retreats = 0;
  run_.phase = Phase::kMove;
  return Status::kContinue;
}

bool TerminalAttractor::is_root(bool may_be_noisy) {
  const Point& point = context_.progress.current;
  RootTest& test = *root_test_;
  if (test.has_tolerance() || !test.measure_terms(*jacobian_, point, true)) return false;
  test.renew(point);
  if (may_be_noisy) return test.is_root_to_noise(point);
  return test.level(point.f) <= 10 * RootTest::kRounded && test.confirm(point, {true, false});
}

Status TerminalAttractor::move() {
  Progress& progress = context_.progress;
  const ConstVector x = progress.current.x;
  for (Index j = 0; j < length(x); ++j) trial_.x[j] = x[j] - change_[j];
  const bool has_vanished = std::ranges::equal(trial_.x, x);
  if (has_vanished && run_.retreats == 0) {
    run_.phase = Phase::kStall;
    return Status::kContinue;
  }
  if (has_vanished || run_.retreats == kMostRetreats) {
    return progress.give_up(Status::kEvaluationFailed, "blocked: on the way down, %s",
                            context_.evaluator.fault().text());
  }
  trial_.merit =
      objective_ ? objective_->value(trial_.x) : context_.evaluator.residual(trial_.x, trial_.f);
  if (!std::isfinite(trial_.merit)) {
    scale(0.5, change_, change_);
    ++run_.retreats;
    return Status::kContinue;
  }
  progress.move_to(trial_);
  ++run_.steps;
  run_.phase = Phase::kDirect;
  return Status::kContinue;
}

Status TerminalAttractor::stall() {
  Progress& progress = context_.progress;
  const Excess remaining = excess(progress.best().merit);
  if (root_test_) {
    if (&progress.best() != &progress.current) {
      trial_.assign(progress.best());
      progress.move_to(trial_);
    }
    if (take_gradient() && is_root(true)) return root_test_->succeed();
  } else if (std::isnan(claims_.tolerance) &&
             remaining <= 1e-10 * std::max<Excess>(run_.first, std::abs(run_.minimum))) {
    trial_.assign(progress.best());  // Noise may be all that is left.
    run_.phase = Phase::kBeginAudit;
    return Status::kContinue;
  }
  if (run_.slope == 0) {
    return refute(root_test_ ? Status::kNoRootFound : Status::kStalled,
                  "the gradient vanishes where the objective exceeds its minimum by",
                  static_cast<double>(excess(progress.current.merit)));
  }
  return progress.give_up(
      Status::kStalled,
      "stalled with the objective %Lg above its supposed minimum: %s, or the problem is too "
      "ill-conditioned for gradient steps; try \"auto\"",
      remaining, root_test_ ? "there may be no root nearby" : "minimum_value may be too low");
}

Status TerminalAttractor::refute(Status status, const char* finding, double value) {
  run_.is_refuted = true;
  return context_.progress.give_up(status,
                                   "non-suspiciousness is refuted after %" PRId64 " steps: %s %g",
                                   run_.steps, finding, value);
}

void TerminalAttractor::begin_audit() {
  Point& point = context_.progress.current;
  point.assign(trial_);
  try {
    auditor_->start();
  } catch (...) {
    point.assign(trial_);
    throw;
  }
  trial_.assign(point);
  run_.phase = Phase::kAudit;
}

Status TerminalAttractor::audit() {
  Progress& progress = context_.progress;
  const Status status = auditor_->step();
  const bool has_tolerance = !std::isnan(claims_.tolerance);
  // Without a tolerance, the claim may be off by what six digits leave open.
  const Excess slack = has_tolerance ? claims_.tolerance
                                     : 1e-6 * std::abs(run_.minimum) + 1e-12 * std::abs(run_.first);
  if (const Excess lowest = excess(progress.best().merit); lowest < -slack) {
    run_.is_refuted = true;
    return progress.give_up(Status::kStalled,
                            "minimum_value = %.9g is refuted: the objective falls to %.9Lg at x",
                            run_.minimum, lowest + run_.minimum);
  }
  const bool is_within_tolerance = excess(trial_.merit) <= claims_.tolerance;
  if (status == Status::kContinue &&
      ++run_.audit_steps < (is_within_tolerance ? kLongestSearch : kLongestAudit)) {
    return status;
  }
  if (is_within_tolerance) {
    progress.current.assign(trial_);
    progress.gradient_norm = objective_ ? norm(trial_.f) : kNaN;
    return progress.succeed("the objective is within objective_tolerance of minimum_value");
  }
  if (status != Status::kContinue) return status;
  return progress.give_up(Status::kStalled, "minimum_value was reached, but x is no minimum");
}

}  // namespace rootward
