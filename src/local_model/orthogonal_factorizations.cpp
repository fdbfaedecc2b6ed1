#include "local_model/orthogonal_factorizations.h"

namespace rootward {

QrFactorization::QrFactorization(ScaledSystem& system, Evaluator& evaluator,
                                 const DenseJacobian* dense, Vector copy, Matrix square,
                                 const Distribution& distribution)
    : DampedFactorization(system, evaluator, square.rows),
      dense_(dense),
      tall_{copy.data(), std::max(system.m(), system.n()), square.rows},
      square_(square),
      qr_(square.rows),
      long_vector_(tall_.rows) {
  if (!distribution.is_split()) return;
  is_wide_ = distribution.splits_unknowns;
  stacked_.emplace(long_side(), distribution.rank, distribution.ranks, square.rows);
}

bool QrFactorization::build() {
  if (dense_ != nullptr)
    dense_->copy_scaled(system_.rows, system_.free_columns(),
                        is_wide_ ? Op::kTranspose : Op::kPlain,
                        tall_.block(0, 0, long_side().size(), tall_.columns));
  for (Index k = 0; dense_ == nullptr && k < tall_.columns; ++k) {
    fill(first_, 0);
    first_[k] = 1;
    is_wide_ ? system_.apply_transposed(first_, tall_.column(k))
             : system_.apply(first_, tall_.column(k));
    if (!all_finite(tall_.column(k))) return false;
  }
  qr_.factor(stacked_ ? stacked_->factor(tall_, square_) : tall_, square_);
  floor_ = square(4 * kEpsilon * qr_.matrix_norm());
  return floor_ > 0 && floor_ < kInfinity;
}

bool QrFactorization::damp(double damping) {
  qr_.damp(damping + floor_);
  return true;
}

void QrFactorization::reduce(ScaledResidual& g, Vector d) {
  if (is_wide_) return DampedFactorization::reduce(g, d);
  g.write_values(long_vector_);
  qr_.project(stacked_ ? stacked_->project(long_vector_) : Vector(long_vector_), d);
}

void QrFactorization::expand(ConstVector d, Vector step) {
  if (!is_wide_) return DampedFactorization::expand(d, step);
  if (!stacked_) return qr_.lift(d, step);
  qr_.lift(d, stacked_->stacked_vector());
  stacked_->lift(long_vector_);
  copy(long_vector_.first(length(step)), step);
}

Measure QrFactorization::solve(ScaledResidual& g, Vector d) {
  if (!is_wide_) return DampedFactorization::solve(g, d);
  reduce(g, d);
  const Vector lifted = stacked_ ? stacked_->stacked_vector() : Vector(long_vector_);
  qr_.lift(d, lifted);
  const double size = norm(lifted);
  const double damping = damping_ + floor_;
  // With z = (G + damping I)^-1 g, the step's image is g - damping z.
  const Vector z = first_;
  copy(d, z);
  divide(Op::kTranspose, z);
  copy(g.values(), second_);
  add_scaled(-damping, z, second_);
  const double z_squared = dot(z, z);
  divide(Op::kPlain, z);
  return {size, dot(second_, second_) + 2 * damping * square(size),
          z_squared - damping * dot(z, z)};
}

SvdFactorization::SvdFactorization(ScaledSystem& system, Evaluator& evaluator, Index order,
                                   const DenseJacobian* dense, OperatorJacobian* products,
                                   Vector copy)
    : DampedFactorization(system, evaluator, order),
      dense_(dense),
      products_(products),
      copy_{copy.data(), dense != nullptr ? system.m() : order,
            dense != nullptr ? system.n() : order},
      singular_values_(order),
      inverse_roots_(order) {
  svd_.reserve(copy_.rows, copy_.columns);
}

bool SvdFactorization::build() {
  if (dense_ != nullptr) {
    dense_->copy_scaled(system_.rows, system_.free_columns(), Op::kPlain, copy_);
  } else {
    if (!products_->gram(is_wide_, copy_)) return false;
    fill(first_, system_.rows.value() * system_.columns.value());
    mirror_triangle(copy_, Triangle::kLower, first_);
    fill(first_, 1);
    mirror_triangle(copy_, Triangle::kUpper, first_);
  }
  if (!all_finite(view(copy_.data, copy_.rows * copy_.columns)) || !svd_.factor(copy_))
    return false;
  for (Index k = 0; k < space_.size(); ++k) {
    singular_values_[k] = dense_ != nullptr ? svd_.values()[k] : std::sqrt(svd_.values()[k]);
  }
  return singular_values_[0] > 0;
}

bool SvdFactorization::damp(double damping) {
  const double cut = singular_values_[0] * std::max(rcond_, dense_ != nullptr ? 0 : 1e-7);
  for (Index k = 0; k < space_.size(); ++k) {
    inverse_roots_[k] =
        singular_values_[k] > cut ? 1 / std::sqrt(square(singular_values_[k]) + damping) : 0;
  }
  return true;
}

void SvdFactorization::reduce(ScaledResidual& g, Vector d) {
  multiply(svd_.u(), Op::kTranspose, is_wide_ || dense_ != nullptr ? g.values() : g.gradient(), d);
  if (!is_wide_ && dense_ != nullptr) multiply_entries(singular_values_, d, d);
  divide(Op::kPlain, d);
}

void SvdFactorization::expand(ConstVector d, Vector step) {
  multiply_entries(inverse_roots_, d, first_);
  if (is_wide_ && dense_ == nullptr) {
    multiply(svd_.u(), Op::kPlain, first_, second_);
    return system_.apply_transposed(second_, step);
  }
  if (is_wide_) multiply_entries(singular_values_, first_, first_);
  multiply(svd_.v_transposed(), Op::kTranspose, first_, step);
}

Measure SvdFactorization::solve(ScaledResidual& g, Vector d) {
  reduce(g, d);
  Measure measure;
  for (Index k = 0; k < space_.size(); ++k) {
    const double along = d[k] * inverse_roots_[k] * (is_wide_ ? singular_values_[k] : 1);
    measure.length += square(along);
    measure.fall += square(along) * (square(singular_values_[k]) + 2 * damping_);
    measure.slope += square(along * inverse_roots_[k]);
  }
  measure.length = std::sqrt(measure.length);
  return measure;
}

}  // namespace rootward
