#include "methods/multilevel/coarse_level.h"

namespace rootward {

CoarseLevel::CoarseLevel(std::span<const Hierarchy::Level> levels, Index finer_n)
    : n_(levels[0].problem->n),
      spaces_{Space(n_), Space(), Space()},
      evaluator_(*levels[0].problem, spaces_),
      callbacks_(*levels[0].problem, evaluator_, no_bounds_),
      transfer_(levels[0], evaluator_),
      objective_(callbacks_, transfer_, n_, finer_n),
      products_(objective_, n_),
      coarser_(levels.size() > 1 ? std::make_unique<CoarseLevel>(levels.subspan(1), n_) : nullptr),
      point_(n_, n_),
      trial_(n_, n_),
      origin_(n_, n_),
      step_(n_) {}

void CoarseLevel::start(const CyclePlan& plan, void* user, Vector fine) {
  plan_ = plan;
  if (plan.factorizes && !dense_) dense_.emplace(objective_, n_, evaluator_.counts);
  objective_.configure(plan.coherence, plan.factorizes);
  committed_ = lessons_ = {{plan.order}};
  evaluator_.user = user;
  evaluator_.start();
  transfer_.start(fine);
  if (coarser_) coarser_->start(plan, user, step_);
}

void CoarseLevel::roll_back(void* user) {
  lessons_ = committed_;
  evaluator_.user = user;
  if (dense_) dense_->start();
  if (coarser_) coarser_->roll_back(user);
}

void CoarseLevel::commit() {
  committed_ = lessons_;
  if (coarser_) coarser_->commit();
}

Index CoarseLevel::total(Index Counts::*count) const {
  return evaluator_.counts.*count + (coarser_ ? coarser_->total(count) : 0);
}

double CoarseLevel::propose(const Finer& finer, double weight, double noise, Vector step) {
  if (!transfer_.restrict_gradient(finer.point.f, point_.f) ||
      !(norm(point_.f) > plan_.recursion_threshold * transfer_.gain() * norm(finer.point.f)) ||
      !transfer_.restrict_state(finer.point.x, point_.x)) {
    return 0;
  }
  callbacks_.start(point_.x);
  if (!objective_.anchor(finer, finer.factor * lessons_.factor, point_)) return 0;
  finer_noise_ = noise;
  Regularization& regularization = lessons_.regularization;
  if (std::isnan(regularization.weight)) {
    // The same charge for s as the finer level makes for P s.
    regularization.weight = weight * std::pow(transfer_.gain(), plan_.order + 1);
  }
  origin_.assign(point_);
  const double decrease = run_cycle();
  copy(point_.x, step_);
  add_scaled(-1, origin_.x, step_);
  slope_ = dot(origin_.f, step_);
  return decrease > 0 && transfer_.prolong(step_, step) ? decrease : 0;
}

// A coarse objective may be in other units than the fine one, as when neither is multiplied by its
// cell volume. The two levels' curvatures along the step then differ by that factor. Levels that
// have always roughly agreed are left alone, since discretisation also moves the ratio a little.
void CoarseLevel::learn(const Trial& trial, double promise) {
  if (plan_.coherence >= 2) return;
  const double ratio = (slope_ + trial.decrease) / (slope_ + promise);
  if (!(ratio > 0) || (lessons_.factor == 1 && ratio > 0.5 && ratio < 1.5)) return;
  const double change = ratio < kInfinity ? std::clamp(ratio, 1e-3, 1e3) : 16;
  lessons_.factor = std::clamp(lessons_.factor * change, 1e-30, 1e30);
}

// The smoothing variant takes Taylor steps before and after one recursion. The factorizing variant
// stops after two steps: more of them chase the higher-order correction where it is not convex.
double CoarseLevel::run_cycle() {
  refresh();
  const double target = 1e-3 * norm(point_.f);
  const Effort thorough{1e-3, 2 * n_ + 20};
  if (!coarser_) return take_taylor_steps(plan_.order == 1 ? 30 : 2, thorough, target);
  const Effort effort = plan_.factorizes ? thorough : Effort{1e-3, plan_.smoothing_iterations};
  double decrease = take_taylor_steps(plan_.taylor_steps(), effort, target);
  if (norm(point_.f) <= target) return decrease;
  const double coarse_decrease = take_coarse_step();
  decrease += coarse_decrease;
  if (plan_.factorizes && plan_.order > 1 && coarse_decrease > 0) return decrease;
  return decrease + take_taylor_steps(plan_.taylor_steps(), effort, target);
}

// Until `count` are accepted, or the gradient's norm meets the target. Returns the decrease.
double CoarseLevel::take_taylor_steps(int count, Effort effort, double target) {
  Regularization& regularization = lessons_.regularization;
  double decrease = 0;
  for (int attempts = 2 * count + 3; count > 0 && attempts > 0; --attempts) {
    const ModelStep step = regularization.propose(model(), point_, {}, effort, step_);
    const std::optional<Trial> trial =
        try_step(objective_, point_, step_, step.decrease, noise(), trial_);
    if (!trial) break;
    regularization.adapt(step, *trial,
                         trial->has_gradient ? trial->first_slope : dot(point_.f, step_));
    if (!is_acceptable(*trial, step.decrease)) continue;
    point_.swap(trial_);
    refresh();
    decrease += trial->decrease;
    if (--count > 0 && norm(point_.f) <= target) break;
  }
  return decrease;
}

double CoarseLevel::take_coarse_step() {
  const Finer finer{objective_, model(), point_, objective_.factor()};
  const double promise = coarser_->propose(finer, lessons_.regularization.weight, noise(), step_);
  if (promise == 0) return 0;
  const std::optional<Trial> trial = try_step(objective_, point_, step_, promise, noise(), trial_);
  if (!trial) return 0;
  coarser_->learn(*trial, promise);
  if (!is_acceptable(*trial, promise)) return 0;
  point_.swap(trial_);
  refresh();
  return trial->decrease;
}

// Evaluates the uncorrected problem at point_.x.
bool CoarseLevel::stand_alone() {
  objective_.release();
  callbacks_.start(point_.x);
  finer_noise_ = 0;
  point_.merit = objective_.value(point_.x);
  return std::isfinite(point_.merit) && objective_.gradient(point_.x, point_.merit, point_.f);
}

bool CoarseLevel::interpolate_answer(ConstVector x, Vector answer) {
  if (!transfer_.restrict_state(x, point_.x)) return false;
  if (coarser_ && coarser_->interpolate_answer(point_.x, trial_.x)) point_.swap(trial_);
  if (!stand_alone()) return false;
  const double size = norm(point_.x);
  lessons_.regularization.aim_at(size > 0 ? 4 * size : 4, norm(point_.f));
  const int cycles = coarser_ ? 1 : 10;
  for (int cycle = 0; cycle < cycles && norm(point_.f) > 0; ++cycle) {
    if (!(run_cycle() > noise())) break;
  }
  // The weight was in this level's own units.
  lessons_.regularization.weight = kNaN;
  return transfer_.prolong(point_.x, answer);
}

// A few products find a rough direction on each level; the smooth ones are left to the coarser.
bool CoarseLevel::find_negative_curvature(ConstVector x, Vector direction) {
  if (!transfer_.restrict_state(x, point_.x) || !stand_alone()) return false;
  products_.move_to({point_.x, point_.f});
  const bool is_found = products_.find_negative_curvature(coarser_ ? 6 : 2 * n_ + 20, step_) ||
                        (coarser_ && coarser_->find_negative_curvature(point_.x, step_));
  return is_found && transfer_.prolong(step_, direction);
}

}  // namespace rootward
