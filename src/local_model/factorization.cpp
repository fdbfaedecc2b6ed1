#include "local_model/factorization.h"

namespace rootward {

bool DampedFactorization::factor(double damping) {
  if (damping == damping_) return true;
  damping_ = kNaN;
  if (!is_built_) is_built_ = build();
  if (!is_built_) return false;
  ++evaluator_.counts.factorizations;
  if (!damp(damping)) return false;
  damping_ = damping;
  return true;
}

void DampedFactorization::reduce(ScaledResidual& g, Vector d) {
  copy(is_wide_ ? g.values() : g.gradient(), d);
  divide(Op::kPlain, d);
}

void DampedFactorization::expand(ConstVector d, Vector step) {
  const Vector z = is_wide_ ? Vector(first_) : step;
  copy(d, z);
  divide(Op::kTranspose, z);
  if (is_wide_) system_.apply_transposed(z, step);
}

// The tall form; it leaves the step in first_.
Measure DampedFactorization::solve(ScaledResidual& g, Vector d) {
  reduce(g, d);
  expand(d, first_);
  copy(first_, second_);
  divide(Op::kPlain, second_);
  const double size = norm(first_);
  return {size, dot(d, d) + damping_ * square(size), dot(second_, second_)};
}

void DampedFactorization::add_damping_term(ConstVector position, Vector d) {
  copy(position, first_);
  divide(Op::kTranspose, first_);
  divide(Op::kPlain, first_);
  add_scaled(damping_, first_, d);
}

double DampedFactorization::inverse_norm() {
  return estimate_norm(first_, [&](Vector v) { divide(Op::kPlain, v); });
}

}  // namespace rootward
