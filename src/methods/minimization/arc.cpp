#include "methods/minimization/arc.h"

#include "methods/minimization/options.h"

namespace rootward {

Arc::Arc(Context& context)
    : Minimizer(context),
      curvature_(context, objective_),
      step_(context.problem.n),
      trial_(context.make_point()),
      scale_(context.problem.n) {}

void Arc::begin() {
  curvature_.start();
  is_dense_ = curvature_.prefers_dense();
  is_scaled_ = false;
  next_review_ = 100;
  regularization_.order = context_.options.integer(kOrder);
  reset_weight();
  regularization_.weight = context_.options.find(kRegularization).value_or(regularization_.weight);
}

void Arc::reset_weight() {
  double size = first_step_length();
  double slope = gradient_norm();
  if (is_scaled_) {
    for (Index j = 0; j < length(step_); ++j) {
      step_[j] = objective_.sizes().size(j, current().x[j]) / scale_[j];
    }
    size = norm(step_);
    multiply_entries(scale_, current().f, step_);
    slope = norm(step_);
  }
  // Higher orders have the Hessian to limit their steps.
  regularization_.aim_at(regularization_.order == 1 ? size / 4 : 4 * size, slope);
  rejections_ = 0;
  last_ratio_ = 1;
  for (const bool is_dense : {false, true}) curvature_.model(is_dense).set_scale(scale());
}

void Arc::rescale(ConstVector new_scale) {
  copy(new_scale, scale_);
  is_scaled_ = true;
  reset_weight();
}

void Arc::refresh() {
  curvature_.refresh();
  if (!(regularization_.weight > 0) || has_rejected()) reset_weight();
}

bool Arc::recover(int attempt) {
  if (attempt >= 1) return false;
  const ConstVector new_scale = curvature_.equilibrate(curvature_.has_dense());
  is_dense_ = curvature_.has_dense();
  rescale(new_scale);
  return true;
}

const Buffer* Arc::find_negative_curvature() {
  const Buffer* direction = curvature_.find_negative_curvature(is_dense_, scale());
  for (const bool is_dense : {false, true}) curvature_.model(is_dense).set_scale(scale());
  return direction;
}

Arc::Outcome Arc::advance() {
  if (steps() >= next_review_) {
    const ConstVector new_scale = curvature_.equilibrate(is_dense_);
    if (is_badly_scaled(new_scale, scale())) rescale(new_scale);
    next_review_ = 2 * steps();
  }
  Effort effort = full_effort();
  if (regularization_.order == 3 && is_dense_) effort = {effort.tolerance / 10, 50};
  return take_taylor_step(is_dense_, effort);
}

Arc::Outcome Arc::take_taylor_step(bool is_dense, Effort effort) {
  const ModelStep step =
      regularization_.propose(curvature_.model(is_dense), current(), scale(), effort, step_);
  const std::optional<Trial> trial =
      try_step(objective_, current(), step_, step.decrease, noise(), trial_);
  if (!trial || rejections_ > 60) return Outcome::kStalled;
  if (is_acceptable(*trial, step.decrease)) {
    // The values forbade a longer step, and the gradient asks for one.
    if (rejections_ > 2 && trial->is_below_noise && trial->is_short()) return Outcome::kStalled;
    regularization_.adapt(step, *trial, trial->first_slope);
    take(*trial);
    return Outcome::kStepped;
  }
  if (!trial->is_below_noise && doubts_values(step.decrease, rejections_ + 1)) {
    return Outcome::kDoubtsValues;
  }
  ++rejections_;
  regularization_.adapt(step, *trial, dot(current().f, step_));
  return Outcome::kStepped;
}

void Arc::take(const Trial& trial) {
  const double norm_before = gradient_norm();
  accept(trial_, trial);
  last_ratio_ = gradient_norm() / norm_before;
  rejections_ = 0;
  curvature_.refresh();
}

std::optional<double> Arc::result(std::string_view name) const {
  if (name == kRegularization.name) return regularization_.weight;
  return std::nullopt;
}

}  // namespace rootward
