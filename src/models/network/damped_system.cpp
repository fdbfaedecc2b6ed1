#include "models/network/damped_system.h"

#include "linalg/entrywise.h"
#include "linalg/lapack.h"

namespace rootward {

DampedSystem::DampedSystem(TrainingState& state, Index m)
    : state_(state),
      equations_(state.training.equations()),
      decay_(state.training.decay_factor),
      diagonal_(std::min(equations_, state.training.network.unknown_count())),
      ones_(diagonal_.size(), 1),
      weights_(m),
      gradient_(state.training.network.unknown_count()),
      errors_(equations_),
      pull_(length(gradient_)),
      image_(equations_),
      change_(length(gradient_)) {
  require_memory(square(static_cast<double>(diagonal_.size())), "the Gram matrix of this fit",
                 "use fewer samples or units");
  entries_.resize(length(diagonal_) * length(diagonal_));
}

bool DampedSystem::linearize(ConstVector x, ConstVector f, const Weighting& weighting) {
  x_ = x;
  f_ = f;
  ConstVector data_weights;
  least_weight_ = 1;
  if (weighting.is_plain()) {
    fill(weights_, 1);
  } else {
    weighting.slopes(f, weights_);
    data_weights = weights_.first(equations_);
    least_weight_ = max_abs(data_weights);
    for (const double weight : data_weights) {
      if (weight > 0) least_weight_ = std::min(least_weight_, weight);
    }
  }
  const Matrix gram = matrix();
  split(f, {});
  state_.gram(x, gram, {data_weights, errors_, gradient_});
  add_scaled(1, pull_, gradient_);
  trace_ = square(decay_) * static_cast<double>(x.size());
  for (Index j = 0; j < gram.rows; ++j) trace_ += diagonal_[j] = gram(j, j);
  mirror_triangle(gram, Triangle::kLower, ones_);
  return std::isfinite(trace_) && all_finite(gradient_);
}

bool DampedSystem::factor(double damping) {
  damping_ = damping;
  const Matrix gram = matrix();
  mirror_triangle(gram, Triangle::kUpper, ones_);
  for (Index j = 0; j < gram.rows; ++j) gram(j, j) = diagonal_[j] + (square(decay_) + damping);
  return factor_cholesky(gram);
}

// J' f + damping * step is the unweighted data rows' J' errors_, plus pull_.
void DampedSystem::split(ConstVector f, ConstVector step) {
  multiply_entries(weights_.first(equations_), f, errors_);
  fill(pull_, 0);
  for (Index i = equations_; i < length(f); ++i)
    pull_[i - equations_] = decay_ * weights_[i] * f[i];
  if (!step.empty()) add_scaled(damping_, step, pull_);
}

// With A the weighted data rows and d the whole shift,
// (A' A + d I)^-1 (A' f + p) = p / d + A' (A A' + d I)^-1 (f - A p / d), which does not cancel.
void DampedSystem::solve_wide(ConstVector f, Vector change) {
  scale(1 / (square(decay_) + damping_), pull_, pull_);
  state_.apply(x_, pull_, image_);
  for (Index i = 0; i < equations_; ++i) image_[i] = f[i] - weights_[i] * image_[i];
  solve_cholesky(matrix(), image_);
  multiply_entries(image_, weights_, image_);
  state_.apply_transposed(x_, image_, change);
  add_scaled(1, pull_, change);
}

void DampedSystem::solve(Vector step) {
  if (state_.training.is_wide()) {
    split(f_, {});
    solve_wide(f_, step);
  } else {
    copy(gradient_, step);
    solve_cholesky(matrix(), step);
  }
  scale(-1, step, step);
}

void DampedSystem::correct(ConstVector trial, Vector step) {
  split(trial, step);
  if (state_.training.is_wide()) {
    solve_wide(trial, change_);
  } else {
    state_.apply_transposed(x_, errors_, change_);
    add_scaled(1, pull_, change_);
    solve_cholesky(matrix(), change_);
  }
  add_scaled(-1, change_, step);
}

}  // namespace rootward
