#include "local_model/dense_quadratic_model.h"

#include "base/random.h"
#include "linalg/simd.h"

namespace rootward {

DenseQuadraticModel::DenseQuadraticModel(Objective& objective, Index n, Counts& counts)
    : QuadraticModel(objective, n), counts_(counts), eigenvalues_(n) {
  require_memory(4 * square(static_cast<double>(n)), "a dense Hessian",
                 "give Hessian-vector products instead");
  eigensolver_.reserve(n);
  hessian_.resize(n * n);
  factor_.resize(n * n);
}

void DenseQuadraticModel::move_to(const Site& site) {
  site_ = site;
  has_hessian_ = false;
  set_scale(scale_);
}

void DenseQuadraticModel::set_scale(ConstVector scale) {
  scale_ = scale;
  holds_ = Holds::kNothing;
  is_indefinite_ = false;
}

Matrix DenseQuadraticModel::hessian() {
  const Matrix matrix{hessian_.data(), n_, n_};
  has_old_factor_ = false;
  if (!has_hessian_ && !objective_.hessian(site_, matrix)) fill(hessian_, 0);
  has_hessian_ = true;
  return matrix;
}

void DenseQuadraticModel::multiply(ConstVector v, Vector product) {
  const Matrix matrix = hessian();
  if (n_ >= kShortVector && 16 * (n_ - std::ranges::count(v, 0.0)) > n_) {
    return multiply_symmetric(matrix, Triangle::kLower, v, product);
  }
  fill(product, 0);
  for (Index j = 0; j < n_; ++j) {
    if (v[j] == 0) continue;
    for (Index i = 0; i < j; ++i) product[i] += v[j] * matrix(j, i);
    add_scaled(v[j], matrix.column(j).subspan(j), product.subspan(j));
  }
}

void DenseQuadraticModel::apply(ConstVector v, Vector product) {
  rescale(v, unscaled_);
  multiply(unscaled_, product);
  rescale(product, product);
}

void DenseQuadraticModel::precondition(Vector v) {
  if (holds_ != Holds::kCholesky) factor_definite();
  if (holds_ == Holds::kCholesky) solve_cholesky(factor(), v);
}

// Copies the scaled and shifted Hessian to the factor's storage. Returns its least diagonal entry.
double DenseQuadraticModel::load(double shift) {
  const Matrix from = hessian();
  const Matrix to = factor();
  double least = kInfinity;
  for (Index j = 0; j < n_; ++j) {
    if (scale_.empty()) {
      copy(from.column(j).subspan(j), to.column(j).subspan(j));
    } else {
      const double column_scale = scale_[j];
      for (Index i = j; i < n_; ++i) to(i, j) = from(i, j) * scale_[i] * column_scale;
      if (column_scale == 0) to(j, j) = 1;
    }
    least = std::min(least, to(j, j) += shift);
  }
  return least;
}

bool DenseQuadraticModel::factor_shifted(double shift) {
  if (shift == 0 && is_indefinite_) return false;
  if (holds_ == Holds::kCholesky && shift == shift_) return true;
  const bool has_positive_diagonal = load(shift) > 0;
  counts_.factorizations += has_positive_diagonal ? 1 : 0;
  const bool is_definite = has_positive_diagonal && factor_cholesky(factor());
  holds_ = is_definite ? Holds::kCholesky : Holds::kFailedCholesky;
  shift_ = shift;
  is_indefinite_ = is_indefinite_ || !is_definite;
  return is_definite;
}

// Finds a shift within a small factor of the least that has a Cholesky factor, starting from what
// the last point needed.
void DenseQuadraticModel::factor_definite() {
  if (factor_shifted(0)) return;
  const double least_diagonal = load(0);
  double peak = 0;
  for (Index j = 0; j < n_; ++j) peak = std::max(peak, max_abs(factor().column(j).subspan(j)));
  if (peak == 0) peak = 1;
  const double remembered = last_shift_ > 0 ? last_shift_ / 16 : 1e-3;
  double shift = std::max(std::max(remembered, 4 * kEpsilon) * peak, -1.5 * least_diagonal);
  for (double growth = 4; !factor_shifted(shift) && shift < kInfinity; growth += 2) shift *= growth;
  last_shift_ = std::min(shift / peak, 1.0);
}

void DenseQuadraticModel::diagonalize() {
  if (holds_ == Holds::kEigenvectors) return;
  load(0);
  ++counts_.factorizations;
  bool is_finite = true;
  for (Index j = 0; j < n_; ++j) is_finite = is_finite && all_finite(factor().column(j).subspan(j));
  if (!is_finite || !eigensolver_.factor(factor(), eigenvalues_)) {
    fill(factor_, 0);
    fill(eigenvalues_, 0);
    for (Index j = 0; j < n_; ++j) factor()(j, j) = 1;
  }
  holds_ = Holds::kEigenvectors;
}

// step = -(H + shift I)^-1 g, scaled.
void DenseQuadraticModel::solve(Vector step) {
  rescale(site_.gradient, residual_);
  scale(-1, residual_, step);
  if (holds_ == Holds::kCholesky) solve_cholesky(factor(), step);
}

bool DenseQuadraticModel::newton_step(Effort /*effort*/, Vector step) {
  factor_definite();
  solve(step);
  rescale(step, step);
  has_old_factor_ = !is_indefinite_;
  return !is_indefinite_;
}

void DenseQuadraticModel::solve_with_old_factor(Vector v) {
  rescale(v, v);
  solve_cholesky(factor(), v);
  rescale(v, v);
}

// The secular equation least + extra = weight |s|, for the extra shift. As Gould, Robinson and
// Thorne do, each iteration takes 1 / |s| as linear in the shift, and solves that exactly.
template <class Measure>
double DenseQuadraticModel::balance_shift(double weight, double least, double extra,
                                          double tolerance, Measure measure) {
  for (int iteration = 0;; ++iteration) {
    const Shifted step = measure(extra);
    const double shift = least + extra;
    const double mismatch = weight * step.length - shift;
    // A shift that would hardly shorten the step is not worth a factorisation.
    const bool is_close = std::abs(mismatch) * std::min(step.decay, 1 / shift) <= tolerance &&
                          std::abs(mismatch) * step.decay <= std::max(tolerance, 1e-3) * 1e3;
    if (is_close || iteration == 50 || !std::isfinite(mismatch * step.decay)) return extra;
    const double linear = 1 + step.decay * shift;
    const double root = std::sqrt(std::max(square(linear) + 4 * step.decay * mismatch, 0.0));
    extra = std::max(extra + 2 * mismatch / (linear + root), extra / 16);
  }
}

ModelStep DenseQuadraticModel::cubic_step(double weight, Effort /*effort*/, Vector step) {
  const ModelStep result =
      factor_shifted(0) ? definite_cubic_step(weight, step) : indefinite_cubic_step(weight, step);
  rescale(step, step);
  return result;
}

ModelStep DenseQuadraticModel::definite_cubic_step(double weight, Vector step) {
  double step_length = 0;
  const double shift = balance_shift(weight, 0, 0, 0.1, [&](double extra) {
    factor_shifted(extra);
    solve(step);
    step_length = norm(step);
    copy(step, product_);
    solve_triangular(factor(), Triangle::kLower, Op::kPlain, product_);
    return Shifted{step_length, square(norm(product_) / step_length)};
  });
  return {(shift * square(step_length) - dot(residual_, step)) / 2, step_length};
}

ModelStep DenseQuadraticModel::indefinite_cubic_step(double weight, Vector step) {
  diagonalize();
  rescale(site_.gradient, product_);
  rootward::multiply(factor(), Op::kTranspose, product_, residual_);
  const Vector coordinates = direction_;
  const double least = std::max(-eigenvalues_[0], 0.0);
  const auto measure = [&](double extra) {
    double energy = 0;
    for (Index k = 0; k < n_; ++k) {
      const double shifted = eigenvalues_[k] + least + extra;
      coordinates[k] = -residual_[k] / shifted;
      energy += square(coordinates[k]) / shifted;
    }
    const double step_length = norm(coordinates);
    return Shifted{step_length, energy / square(step_length)};
  };
  const double nearest = 1e-12 * (least > 0 ? least : std::sqrt(weight * norm(residual_)));
  const double shortfall = square(least / weight) - square(measure(nearest).length);
  if (shortfall > 0) {
    // The hard case: g has no part along the lowest eigenvector, which makes up the length.
    coordinates[0] = std::copysign(std::sqrt(shortfall + square(coordinates[0])), coordinates[0]);
  } else {
    balance_shift(weight, least, nearest, 1e-8, measure);
  }
  rootward::multiply(factor(), Op::kPlain, coordinates, step);
  double decrease = 0;
  for (Index k = 0; k < n_; ++k) {
    decrease -= coordinates[k] * (residual_[k] + eigenvalues_[k] * coordinates[k] / 2);
  }
  return {decrease, norm(coordinates)};
}

// Mixes all the eigenvectors that are about as bad as the worst, so that one escape serves for
// many. If the worst is zero those are the flat directions, which higher terms decide.
bool DenseQuadraticModel::find_negative_curvature(Index /*iterations*/, Vector direction) {
  if (factor_shifted(0)) return false;
  diagonalize();
  const double rounding = 16 * kEpsilon * max_abs(eigenvalues_);
  const double threshold = eigenvalues_[0] < -rounding ? eigenvalues_[0] / 1024 : rounding;
  const RandomStream random(1);
  for (Index k = 0; k < n_; ++k) {
    direction_[k] = k == 0 || eigenvalues_[k] <= threshold ? random.pattern(k) : 0;
  }
  rootward::multiply(factor(), Op::kPlain, direction_, direction);
  rescale(direction, direction);
  return true;
}

// The diagonal, unless a variable's other terms dwarf it.
void DenseQuadraticModel::equilibrate(ConstVector sizes, Vector scale) {
  const Matrix matrix = hessian();
  for (Index j = 0; j < n_; ++j) scale[j] = std::abs(site_.gradient[j]);
  for (Index j = 0; j < n_; ++j) {
    const double* column = matrix.column(j).data();
    const double size = sizes[j];
    double row = scale[j];
#pragma omp simd reduction(+ : row)
    for (Index i = j + 1; i < n_; ++i) {
      row += std::abs(column[i]) * sizes[i];
      scale[i] += std::abs(column[i]) * size;
    }
    const double stiffness = std::max(std::abs(column[j]), 1e-2 * row / size);
    scale[j] = stiffness > 0 && stiffness < kInfinity ? 1 / std::sqrt(stiffness) : size;
  }
}

}  // namespace rootward
