#include "local_model/cholesky_factorization.h"

#include "linalg/lapack.h"
#include "linalg/simd.h"

namespace rootward {

CholeskyFactorization::CholeskyFactorization(ScaledSystem& system, Evaluator& evaluator,
                                             Matrix storage, const DenseJacobian* dense,
                                             OperatorJacobian* products)
    : DampedFactorization(system, evaluator, storage.rows),
      storage_(storage),
      products_(products),
      diagonal_(storage.rows),
      outer_scale_(storage.rows),
      floors_(storage.rows) {
  if (dense != nullptr) builder_.emplace(*dense, system.m(), system.n(), storage.rows);
}

void CholeskyFactorization::keep_diagonal() {
  if (builder_) {
    const Space& summed = is_wide_ ? system_.spaces.unknowns : system_.spaces.residuals;
    summed.sum_upper_triangle(storage_);
  }
  for (Index j = 0; j < storage_.rows; ++j) diagonal_[j] = storage_(j, j);
}

bool CholeskyFactorization::build_unscaled(ConstVector f, Vector column_norms, Vector gradient) {
  if (builder_) {
    builder_->build_normal_equations(f, storage_, gradient);
    system_.spaces.residuals.reduce(gradient, Reduction::kSum);
  } else {
    system_.jacobian.apply_transposed(f, gradient);
    if (!build_from_callback()) return false;
  }
  keep_diagonal();
  for (Index j = 0; j < storage_.rows; ++j) column_norms[j] = std::sqrt(diagonal_[j]);
  // A zero may be an underflow; a Gram callback leaves no way to find out.
  const auto is_safe = [&](double entry) { return Space::is_safe_square(entry) || !builder_; };
  is_unscaled_ = is_built_ = std::ranges::all_of(diagonal_, is_safe) && all_finite(gradient);
  return is_built_;
}

bool CholeskyFactorization::copy_unscaled(Matrix out) const {
  if (!is_built_ || !is_unscaled_) return false;
  for (Index j = 0; j < storage_.rows; ++j) {
    out(j, j) = diagonal_[j];
    for (Index i = j + 1; i < storage_.rows; ++i) out(i, j) = storage_(j, i);
  }
  return true;
}

bool CholeskyFactorization::build_from_callback() {
  if (!products_->gram(is_wide_, storage_)) return false;
  const Diagonal& rows = system_.rows;
  const double inner = is_wide_ ? system_.columns.value() : rows.value();
  for (Index j = 0; j < storage_.rows; ++j) outer_scale_[j] = is_wide_ ? rows[j] * inner : inner;
  mirror_triangle(storage_, Triangle::kLower, outer_scale_);
  return true;
}

bool CholeskyFactorization::build() {
  is_unscaled_ = !builder_ && !is_wide_;
  if (builder_) {
    builder_->build(system_.rows, is_wide_ ? system_.free_columns() : system_.columns, is_wide_,
                    floor_ == Floor::kFloat, storage_);
  } else if (!build_from_callback()) {
    return false;
  }
  keep_diagonal();
  return all_finite(diagonal_);
}

void CholeskyFactorization::refreeze() {
  damping_ = kNaN;
  if (is_wide_) is_built_ = false;
}

bool CholeskyFactorization::damp(double damping) {
  const Diagonal& columns = system_.free_columns();
  for (Index j = 0; j < storage_.rows; ++j) {
    outer_scale_[j] = is_unscaled_ ? columns[j] : (is_wide_ || columns[j] != 0 ? 1 : 0);
  }
  const auto order = static_cast<double>(storage_.rows);
  if (floor_ == Floor::kNone) return factor_with_floor(damping, 0);
  if (floor_ == Floor::kFloat) return factor_with_floor(damping, 0x1p-22 * std::sqrt(order));
  if (floor_ == Floor::kSafe) return factor_with_floor(damping, 4 * kEpsilon * order);
  for (double share = 4 * kEpsilon; share < 1e-6; share *= 8) {
    if (factor_with_floor(damping, share)) return true;
  }
  return false;
}

bool CholeskyFactorization::factor_with_floor(double damping, double share) {
  const Index order = storage_.rows;
  for (Index j = 0; j < order; ++j) storage_(j, j) = diagonal_[j];
  mirror_triangle(storage_, Triangle::kUpper, outer_scale_);
  const double largest = max_over(order, [&](Index j) { return storage_(j, j); });
  trace_ = 0;
  for (Index j = 0; j < order; ++j) {
    trace_ += storage_(j, j);
    floors_[j] = share * (storage_(j, j) > 0 ? storage_(j, j) : largest);
    storage_(j, j) += floors_[j] + damping;
  }
  return factor_cholesky(storage_);
}

// Leaves z = (G + damping I)^-1 g in first_.
Measure CholeskyFactorization::solve_wide(ScaledResidual& g, Vector d) {
  reduce(g, d);
  const Vector z = first_;
  const Vector image = second_;
  copy(d, z);
  divide(Op::kTranspose, z);
  const auto swap_diagonals = [&] {
    for (Index j = 0; j < storage_.rows; ++j) std::swap(storage_(j, j), diagonal_[j]);
  };
  swap_diagonals();
  multiply_symmetric(storage_, Triangle::kUpper, z, image);
  swap_diagonals();
  Measure measure{std::sqrt(std::abs(dot(z, image))),
                  2 * dot(g.values(), image) - dot(image, image)};
  divide(Op::kPlain, image);
  divide(Op::kTranspose, image);
  measure.slope = dot(z, image);
  return measure;
}

Measure CholeskyFactorization::solve(ScaledResidual& g, Vector d) {
  Measure measure = is_wide_ ? solve_wide(g, d) : DampedFactorization::solve(g, d);
  const double on_floor =
      sum_over(storage_.rows, [&](Index j) { return floors_[j] * square(first_[j]); });
  measure.is_accurate = on_floor <= (floor_ == Floor::kFloat ? 0.03 : 0.01) * dot(d, d);
  if (is_wide_) measure.doubt = on_floor;
  return measure;
}

double CholeskyFactorization::condition() { return std::sqrt(trace_) * inverse_norm(); }

bool CholeskyFactorization::has_full_rank() {
  if (is_wide_ || !factor(0)) return false;
  for (Index j = 0; j < storage_.rows; ++j) {
    const double least = 4 * floors_[j] + 1e-14 * diagonal_[j] * square(outer_scale_[j]);
    if (outer_scale_[j] != 0 && square(storage_(j, j)) <= least) return false;
  }
  return true;
}

}  // namespace rootward
