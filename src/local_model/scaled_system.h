#pragma once

#include "linalg/krylov.h"
#include "local_model/jacobian.h"

namespace rootward {

// A = diag(rows) J diag(free columns), the matrix that is factored. A frozen unknown has a zero
// column, so no step moves it.
class ScaledSystem : public LinearMap {
 public:
  ScaledSystem(Jacobian& unscaled, const Spaces& where)
      : jacobian(unscaled),
        spaces(where),
        rows(m()),
        columns(n()),
        masked_(n()),
        row_scratch_(m()),
        column_scratch_(n()) {}

  Jacobian& jacobian;
  const Spaces& spaces;
  Diagonal rows;
  Diagonal columns;

  Index m() const { return spaces.residuals.size(); }
  Index n() const { return spaces.unknowns.size(); }

  bool has_frozen() const { return has_frozen_; }
  const Diagonal& free_columns() const { return has_frozen_ ? masked_ : columns; }
  // Freezes the unknowns whose flag is set. An empty span frees them all.
  void freeze(std::span<const bool> flags) {
    has_frozen_ = !flags.empty() && spaces.unknowns.any_of([&](Index j) { return flags[j]; });
    if (!has_frozen_) return;
    const Vector masked = masked_.edit();
    for (Index j = 0; j < n(); ++j) masked[j] = flags[j] ? 0 : columns[j];
  }

  void apply(ConstVector v, Vector out) override {
    free_columns().apply(v, column_scratch_);
    jacobian.apply(column_scratch_, out);
    rows.apply(out, out);
  }
  void apply_transposed(ConstVector u, Vector out) override {
    pull_back(u, out);
    free_columns().apply(out, out);
  }
  // out = J' diag(rows) u.
  void pull_back(ConstVector u, Vector out) {
    rows.apply(u, row_scratch_);
    jacobian.apply_transposed(row_scratch_, out);
  }

 private:
  Diagonal masked_;
  bool has_frozen_ = false;
  Buffer row_scratch_, column_scratch_;
};

// g = diag(rows) f / unit and A' g, each computed when it is first asked for. The unit is the norm
// at the start of a run, so that squares neither overflow nor underflow.
class ScaledResidual {
 public:
  explicit ScaledResidual(ScaledSystem& system)
      : system_(system), values_(system.m()), pulled_(system.n()), gradient_(system.n()) {}

  // `f` must stay as it is while this is in use.
  void set(ConstVector f, double unit) {
    f_ = f;
    unit_ = unit;
    has_values_ = has_pulled_ = false;
  }
  // Takes J' f, where a pass over J has already produced it. Needs uniform rows.
  void set_raw_gradient(ConstVector raw) {
    scale(square(system_.rows.value()) / unit_, raw, pulled_);
    has_pulled_ = true;
  }

  // Turns the gradient into an estimate of that after a step which has cut it by this factor.
  void discount(double factor) { scale(factor, pulled_back(), pulled_); }

  double unit() const { return unit_; }
  ConstVector values() {
    if (!has_values_) write_values(values_);
    has_values_ = true;
    return values_;
  }
  void write_values(Vector out) const { system_.rows.apply(f_, out, 1 / unit_); }
  // A' g before the columns are scaled or frozen.
  ConstVector pulled_back();
  ConstVector gradient() {
    system_.free_columns().apply(pulled_back(), gradient_);
    return gradient_;
  }

 private:
  ScaledSystem& system_;
  ConstVector f_;
  double unit_ = 1;
  bool has_values_ = false;
  bool has_pulled_ = false;
  Buffer values_, pulled_, gradient_;
};

inline ConstVector ScaledResidual::pulled_back() {
  if (has_pulled_) return pulled_;
  // A tall fit at ordinary magnitudes needs no scaled copy of its long residual.
  if (system_.rows.is_uniform() && system_.rows.value() == 1 && unit_ > 1e-30 && unit_ < 1e30) {
    system_.jacobian.apply_transposed(f_, pulled_);
    scale(1 / unit_, pulled_, pulled_);
  } else {
    system_.pull_back(values(), pulled_);
  }
  has_pulled_ = true;
  return pulled_;
}

}  // namespace rootward
