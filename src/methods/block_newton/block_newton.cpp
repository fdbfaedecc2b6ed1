#include "methods/block_newton/block_newton.h"

namespace rootward {
namespace {

constexpr double kArmijo = 1e-4;
constexpr int kTrials = 40;
// A larger block is solved by conjugate gradients, unless only a dense Hessian is given.
constexpr Index kMostColumns = 100;

Index largest_size(const Blocks& blocks) {
  Index largest = 0;
  for (Index b = 0; b < blocks.count(); ++b) largest = std::max(largest, length(blocks[b]));
  return largest;
}

}  // namespace

BlockNewton::BlockNewton(Context& context)
    : Minimizer(context),
      blocks_(Blocks::of(context.problem)),
      largest_(largest_size(blocks_)),
      block_objective_(context.problem, objective_, largest_),
      curvature_(context, objective_),
      direction_(context.problem.n),
      joint_direction_(context.problem.n),
      sizes_(largest_),
      scale_(largest_),
      pivots_(largest_),
      point_(context.make_point()),
      trial_(context.make_point()) {
  for (Index b = 0; b < blocks_.count(); ++b) {
    const Index size = length(blocks_[b]);
    if (is_dense(size)) {
      dense_models_.try_emplace(size, block_objective_, size, context.evaluator.counts);
    } else {
      operator_models_.try_emplace(size, block_objective_, size);
    }
  }
}

bool BlockNewton::is_dense(Index size) const {
  const Problem& problem = context_.problem;
  return size <= kMostColumns || (problem.hessian != nullptr && problem.hessian_product == nullptr);
}

void BlockNewton::begin() {
  curvature_.start();
  step_size_ = context_.options.find(kStepSize);
  if (!step_size_) return;
  require_memory(square(static_cast<double>(largest_)), "the largest block's Hessian",
                 "leave step_size unset");
  plain_hessian_.resize(largest_ * largest_);
}

const Buffer* BlockNewton::find_negative_curvature() {
  return curvature_.find_negative_curvature(false, {});
}

void BlockNewton::find_damped_direction(std::span<const Index> variables, const Site& site) {
  const Index size = length(variables);
  const Vector direction = direction_.first(size), sizes = sizes_.first(size);
  for (Index k = 0; k < size; ++k) {
    const Index j = variables[k];
    sizes[k] = site.x[k] != 0 ? objective_.sizes().size(j, site.x[k]) : objective_.sizes().span(j);
  }
  QuadraticModel* model = nullptr;
  if (is_dense(size)) {
    dense_models_.at(size).start();
    model = &dense_models_.at(size);
  } else {
    model = &operator_models_.at(size);
  }
  model->move_to(site);
  if (is_dense(size)) {
    model->equilibrate(sizes, scale_.first(size));
    model->set_scale(scale_.first(size));
  }
  if (model->newton_step({1e-3, 2 * size + 20}, direction)) return;
  // Without positive curvature the length means nothing: move by the variables' own size.
  double reach = 0;
  for (Index k = 0; k < size; ++k) reach = std::max(reach, std::abs(direction[k]) / sizes[k]);
  if (std::isnormal(reach)) scale(1 / reach, direction, direction);
}

// Newton's direction itself, whatever the signs of the curvature.
bool BlockNewton::find_plain_direction(const Site& site) {
  const Index size = length(site.x);
  const Matrix hessian{plain_hessian_.data(), size, size};
  if (!block_objective_.hessian(site, hessian)) return false;
  for (Index j = 0; j < size; ++j) {
    for (Index i = 0; i < j; ++i) hessian(i, j) = hessian(j, i);
  }
  ++context_.evaluator.counts.factorizations;
  if (!factor_lu(hessian, pivots_.first(size))) return false;
  scale(-1, site.gradient, direction_);
  solve_lu(hessian, pivots_.first(size), Op::kPlain, direction_.first(size));
  return true;
}

// Returns the decrease that the gradient promises there.
double BlockNewton::place_trial(std::span<const Index> variables, double stride) {
  copy(point_.x, trial_.x);
  double promise = 0;
  for (Index k = 0; k < length(variables); ++k) {
    const Index j = variables[k];
    trial_.x[j] += stride * direction_[k];
    promise += point_.f[j] * (point_.x[j] - trial_.x[j]);
  }
  return promise;
}

BlockNewton::Search BlockNewton::search_line(std::span<const Index> variables) {
  Search search;
  for (double stride = 1; search.rejections < kTrials; stride /= ++search.rejections < 4 ? 2 : 8) {
    const double promise = place_trial(variables, stride);
    if (!(promise > 0)) break;
    search.promise = promise;
    const Trial trial = evaluate_trial(objective_, point_, trial_, kArmijo * promise, noise());
    if (trial.has_gradient && trial.decrease >= kArmijo * promise) {
      search.trial = trial;
      break;
    }
  }
  return search;
}

// Moves to the trial point, if it was evaluated in full, and adds it to the sweep's account.
void BlockNewton::take(const Trial& trial, Trial& sweep) {
  if (!trial.has_gradient) return;
  point_.swap(trial_);
  sweep.decrease += std::abs(trial.decrease);
  sweep.has_gradient = true;
  sweep.is_below_noise = sweep.is_below_noise && trial.is_below_noise;
}

bool BlockNewton::has_hardly_moved() {
  const double least = objective_.differences() != nullptr ? 0x1p-26 : 0x1p-36;
  return context_.spaces.unknowns.all_of([&](Index j) {
    return std::abs(point_.x[j] - current().x[j]) <=
           least * objective_.sizes().size(j, point_.x[j]);
  });
}

// On the floor of a narrow valley every block is at its own minimum, far from the true one. So when
// the blocks have nothing more to give, a Newton step in all the variables has the last word.
void BlockNewton::step_jointly(Trial& sweep) {
  const bool has_dense = curvature_.has_dense();
  QuadraticModel& model = curvature_.model(has_dense);
  curvature_.start();
  model.move_to({point_.x, point_.f});
  model.set_scale(has_dense ? curvature_.equilibrate(true) : ConstVector());
  model.newton_step(curvature_.effort(0, 0), joint_direction_);
  const std::span<const Index> variables = blocks_.variables();
  for (Index k = 0; k < length(variables); ++k) direction_[k] = joint_direction_[variables[k]];
  refresh();
  take(search_line(variables).trial, sweep);
}

BlockNewton::Outcome BlockNewton::advance() {
  point_.assign(current());
  Trial sweep{0, false, true};
  for (Index b = 0; b < blocks_.count(); ++b) {
    const std::span<const Index> variables = blocks_[b];
    const Site site = block_objective_.focus(variables, point_);
    if (max_abs(site.gradient) == 0) continue;
    Search search;
    if (!step_size_) {
      find_damped_direction(variables, site);
      search = search_line(variables);
    } else if (find_plain_direction(site)) {
      place_trial(variables, *step_size_);
      search.trial = evaluate_trial(objective_, point_, trial_, -kInfinity, noise());
    }
    if (search.rejections > 0 && doubts_values(search.promise, search.rejections)) {
      return Outcome::kDoubtsValues;
    }
    if (step_size_ && !search.trial.has_gradient) return Outcome::kStalled;
    take(search.trial, sweep);
  }
  if (has_hardly_moved()) step_jointly(sweep);
  if (!sweep.has_gradient) return Outcome::kStalled;
  const double value_before = current().merit;
  accept(point_, sweep);
  // A fixed step may go uphill.
  point_.merit = value_before;
  if (step_size_ && !sweep.is_below_noise) context_.progress.offer(point_);
  refresh();
  return Outcome::kStepped;
}

}  // namespace rootward
