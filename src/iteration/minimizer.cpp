// The Minimizer's steps and book-keeping. Its verdicts are in minimizer_verdict.cpp.
#include "iteration/minimizer.h"

#include "linalg/simd.h"

namespace rootward {

Minimizer::Minimizer(Context& context)
    : context_(context),
      objective_(context.problem, context.evaluator, context.bounds),
      stationarity_(context, objective_),
      probes_(context, objective_),
      first_x_(context.problem.n),
      earlier_x_(context.problem.n),
      later_x_(context.problem.n),
      heading_(context.problem.n) {}

void Minimizer::start() {
  Point& point = current();
  context_.evaluate_start();
  objective_.start(point.x);
  if (!objective_.gradient(point.x, point.merit, point.f)) {
    fail(Status::kEvaluationFailed, "%s x0, %s; start where the problem is defined",
         objective_.differences() != nullptr ? "beside" : "at", context_.evaluator.fault().text());
  }
  objective_.settle_at(point.x);
  if (objective_.differences() != nullptr) objective_.differences()->is_central = false;
  context_.progress.gradient_norm = projected_gradient_norm(point, context_.bounds);
  tolerance_ = context_.options.find(kGradientTolerance);
  copy(point.x, first_x_);
  history_ = {};
  history_.first_value = history_.record_value = point.merit;
  history_.first_gradient_norm = history_.last_gradient_norm = gradient_norm();
  noise_ = {};
  plan_next_task();
  begin();
}

Status Minimizer::step() {
  Ending ending;
  while (!ending) ending = perform();
  return *ending;
}

Minimizer::Ending Minimizer::perform() {
  switch (task_) {
    case Task::kAdvance:
      return take_step();
    case Task::kMeasureNoise:
      measure_noise();
      task_ = Task::kAdvance;
      return std::nullopt;
    case Task::kReevaluate:
      return reevaluate();
    case Task::kExamine:
      return examine();
    case Task::kRecover:
      return start_recovery();
    case Task::kConclude:
      return conclude();
    case Task::kAudit:
      break;
  }
  return audit();
}

bool Minimizer::is_at_milestone() const {
  return history_.steps >= kFirstMilestone && (history_.steps & (history_.steps - 1)) == 0;
}

Minimizer::Ending Minimizer::start_recovery() {
  History& history = history_;
  const bool has_gained = current().merit < history.stall_value - 16 * noise() ||
                          gradient_norm() < history.stall_gradient_norm / 16;
  const int attempt = has_gained ? 0 : history.recoveries;
  task_ = gradient_norm() > 0 && recover(attempt) ? Task::kAdvance : Task::kConclude;
  history.recoveries = attempt + 1;
  if (has_gained) {
    history.stall_value = std::min(history.stall_value, current().merit);
    history.stall_gradient_norm = std::min(history.stall_gradient_norm, gradient_norm());
  }
  if (task_ == Task::kConclude) return std::nullopt;
  history.is_stalled = false;
  history.idle_steps = 0;
  return Status::kContinue;
}

Minimizer::Ending Minimizer::take_step() {
  const Outcome outcome = advance();
  if (outcome == Outcome::kStepped) return Status::kContinue;
  history_.is_stalled = outcome == Outcome::kStalled;
  task_ =
      history_.is_stalled || uses_forward_differences() ? Task::kReevaluate : Task::kMeasureNoise;
  return std::nullopt;
}

bool Minimizer::uses_forward_differences() {
  return objective_.differences() != nullptr && !objective_.differences()->is_central;
}

// Noise that was measured elsewhere is taken to shrink with the objective.
double Minimizer::noise_level() const {
  const double value = context_.progress.current.merit;
  const bool has_shrunk = !is_noise_fresh() && std::abs(value) < std::abs(noise_.value);
  return has_shrunk ? noise_.level * std::abs(value / noise_.value) : noise_.level;
}

bool Minimizer::is_noise_fresh() const {
  return noise_.level > 0 && context_.progress.current.merit >= noise_.value - 1e3 * noise_.level;
}

double Minimizer::noise() const {
  return std::max(rounding_noise(context_.progress.current.merit, context_.problem.n),
                  noise_level());
}

// An estimate above this was made of wild values, if `level` was measured at the same place.
double Minimizer::dwarfing_noise(double level, double value) const {
  return 1e6 * std::max(level, rounding_noise(value, context_.problem.n));
}

double Minimizer::total_decrease() const {
  return std::max(history_.first_value - context_.progress.current.merit, history_.hidden_decrease);
}

double Minimizer::first_step_length() const {
  const double size = norm(context_.progress.current.x);
  return size > 0 ? size : 1;
}

bool Minimizer::doubts_values(double promise, int rejections) const {
  if (noise_.is_measured_here) return false;
  if (rejections >= 8) return true;
  if (is_noise_fresh()) return rejections >= 3;
  const double threshold =
      std::isnan(noise_.doubt_below) ? 1e-12 * total_decrease() : noise_.doubt_below;
  return promise <= std::max(threshold, 1e3 * noise());
}

// Also evaluates the point again, in case the value that won it its place was a wild one.
void Minimizer::measure_noise() {
  const std::optional<double> revised = probes_.revise_value();
  const double value = revised.value_or(current().merit);
  double level = probes_.measure_noise(value);
  // Noise is often smaller by chance than it was a moment ago, but not by so much.
  if (is_noise_fresh() && noise_.level <= dwarfing_noise(level, value))
    level = std::max(level, noise_.level / 2);
  current().merit = value;
  if (revised) history_.has_revised_value = true;
  history_.record_value = std::max(history_.record_value, value);
  noise_ = {level, value, 1e3 * level, true};
  if (objective_.differences() != nullptr) objective_.differences()->measured_noise = level / 8;
}

// Before any verdict the gradient is taken again: centrally, if it is differenced.
Minimizer::Ending Minimizer::reevaluate() {
  const bool needs_noise =
      history_.is_stalled || (uses_forward_differences() && context_.problem.n >= 4);
  if (needs_noise && !noise_.is_measured_here) measure_noise();
  Point& point = current();
  Buffer& gradient = probes_.found.f;
  GradientDifferences* differences = objective_.differences();
  const bool was_forward = uses_forward_differences();
  bool has_value = false;
  if (was_forward) differences->is_central = true;
  try {
    has_value = objective_.gradient(point.x, point.merit, gradient);
  } catch (...) {
    if (was_forward) differences->is_central = false;
    throw;
  }
  if (has_value) {
    copy(gradient, point.f);
    objective_.settle_at(point.x);
    context_.progress.gradient_norm = projected_gradient_norm(point, context_.bounds);
    refresh();
  }
  task_ = Task::kExamine;
  if (was_forward && gradient_norm() > gradient_tolerance()) {
    task_ = Task::kAdvance;
    history_.is_stalled = false;
    history_.idle_steps = 0;
    history_.record_gradient_norm = history_.record_promise = kInfinity;
  }
  return std::nullopt;
}

void Minimizer::move_to(Point& point) {
  Progress& progress = context_.progress;
  const auto subtract = [n = length(heading_), to = point.x.data(), from = current().x.data(),
                         heading = heading_.data()] {
#pragma omp simd
    for (Index j = 0; j < n; ++j) heading[j] = to[j] - from[j];
  };
  if (!tolerance_) vectorized(subtract);
  objective_.settle_at(point.x);
  // A rise within the noise does not make the point before it the best one.
  current().merit = std::max(current().merit, point.merit);
  if (gradient_norm() > 0) history_.last_gradient_norm = gradient_norm();
  progress.move_to(point);
  progress.gradient_norm = projected_gradient_norm(current(), context_.bounds);
  ++history_.steps;
  if (is_at_milestone()) {
    earlier_x_.swap(later_x_);
    copy(current().x, later_x_);
    history_.earlier_value = std::exchange(history_.later_value, current().merit);
  }
  history_.is_stalled = noise_.is_measured_here = false;
  if (objective_.differences() != nullptr)
    objective_.differences()->measured_noise = noise_level() / 8;
}

void Minimizer::accept(Point& point, const Trial& trial) {
  const double norm_before = gradient_norm();
  move_to(point);
  const double promise = trial.decrease * std::min(square(gradient_norm() / norm_before), 1.0);
  // What the objective would gain if each variable moved by its own size.
  const double leverage = sum_over(
      context_.problem.n,
      [x = current().x.data(), g = current().f.data()](Index j) { return std::abs(x[j] * g[j]); });
  note_progress(trial, promise, leverage);
  plan_next_task();
}

void Minimizer::note_progress(const Trial& trial, double promise, double leverage) {
  History& history = history_;
  history.promise = promise;
  if (trial.is_below_noise) history.hidden_decrease += trial.decrease;
  if (uses_forward_differences()) {
    history.is_near = promise <= 1e-10 * total_decrease() || promise <= 1e3 * noise() ||
                      (promise <= 1e-7 * leverage && !context_.bounds.any());
  } else if (objective_.differences() != nullptr) {
    history.is_near = promise <= 1e-18 * total_decrease() || promise <= 1e-4 * noise() ||
                      promise <= 1e-10 * leverage;
  } else {
    history.is_near = promise <= 1e-24 * total_decrease() || promise <= 1e-12 * leverage;
  }
  // A short step is progress only if the gradient falls. A long one may be, unseen by the values.
  const bool is_short = trial.decrease <= 1e-9 * leverage;
  history.idle_steps += is_short ? 1 : 0.1;
  if (!is_short && current().merit < history.record_value - noise()) {
    history.record_value = current().merit;
    history.record_gradient_norm = history.record_promise = kInfinity;
    history.futile_escapes = 0;
  }
  if (gradient_norm() < history.record_gradient_norm / 2 || promise < history.record_promise / 8) {
    history.record_gradient_norm = std::min(history.record_gradient_norm, gradient_norm());
    history.record_promise = std::min(history.record_promise, promise);
    history.idle_steps = 0;
  }
}

void Minimizer::plan_next_task() {
  History& history = history_;
  history.is_stalled = gradient_norm() == 0 ||
                       history.idle_steps > patience() + static_cast<double>(history.steps) / 8;
  const bool is_due =
      history.is_near &&
      (uses_forward_differences() || (!tolerance_ && history.promise <= history.examine_below));
  const bool meets_tolerance = gradient_norm() <= gradient_tolerance();
  if (meets_tolerance) history.is_stalled = false;
  if (history.is_stalled || meets_tolerance || is_unbounded() ||
      (is_due && uses_forward_differences())) {
    task_ = Task::kReevaluate;
  } else if (is_due) {
    task_ = Task::kExamine;
  } else {
    const bool crawls = is_at_milestone() && history.steps >= 8 * kFirstMilestone &&
                        history.earlier_value - current().merit < 1e-2 * total_decrease();
    task_ = crawls && objective_.differences() == nullptr ? Task::kAudit : Task::kAdvance;
  }
}

}  // namespace rootward
