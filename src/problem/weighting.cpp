#include "problem/weighting.h"

#include "linalg/vectors.h"

namespace rootward {
namespace {

// Below this |z| every loss equals z^2 to rounding; above its inverse 1 + z^2 equals z^2.
constexpr double kQuadratic = 1e-8;

}  // namespace

void Weighting::configure(ConstVector weights, Loss loss, double scale) {
  weights_.resize(length(weights));
  copy(weights, weights_);
  loss_ = loss;
  scale_ = scale;
}

void Weighting::apply(Vector f) const {
  for (Index i = 0; i < length(weights_); ++i) f[i] = weigh(weights_[i], f[i]);
  if (!is_robust()) return;
  for (double& entry : f) entry = robust_residual(entry);
}

void Weighting::slopes(ConstVector r, Vector slopes) const {
  for (Index i = 0; i < length(r); ++i) slopes[i] = is_robust() ? robust_slope(r[i]) : 1;
  multiply_entries(weights_, slopes, slopes);
}

double Weighting::robust_residual(double weighted) const {
  const double z = std::abs(weighted) / scale_;
  if (!(z > kQuadratic) || z == kInfinity || (loss_ == Loss::kHuber && z <= 1)) return weighted;
  const bool is_huge = z > 1 / kQuadratic;
  double rho = 2 * z - 1;
  if (loss_ == Loss::kSoftL1) rho = is_huge ? 2 * z - 2 : 2 * z * z / (1 + std::sqrt(1 + z * z));
  if (loss_ == Loss::kCauchy) rho = is_huge ? 2 * std::log(z) : std::log1p(z * z);
  return std::copysign(scale_ * std::sqrt(rho), weighted);
}

double Weighting::weighted_residual(double r) const {
  const double y = std::abs(r) / scale_;
  if (!is_robust() || y <= kQuadratic || (loss_ == Loss::kHuber && y <= 1)) return r;
  double z = (y * y + 1) / 2;
  if (loss_ == Loss::kSoftL1) z = y * std::sqrt(1 + y * y / 4);
  if (loss_ == Loss::kCauchy) z = std::exp(y * y / 2) * std::sqrt(-std::expm1(-y * y));
  return std::copysign(scale_ * z, r);
}

double Weighting::robust_slope(double r) const {
  const double y = std::abs(r) / scale_;
  if (y <= kQuadratic) return 1;
  if (loss_ == Loss::kHuber) return std::min(1.0, 1 / y);
  if (loss_ == Loss::kSoftL1) return std::sqrt(1 + y * y / 4) / (1 + y * y / 2);
  return std::exp(-y * y / 2) * std::sqrt(-std::expm1(-y * y)) / y;
}

}  // namespace rootward
