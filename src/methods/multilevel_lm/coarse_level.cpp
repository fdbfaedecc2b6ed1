#include "methods/multilevel_lm/coarse_level.h"

#include "iteration/acceptance.h"
#include "linalg/lapack.h"

namespace rootward::multilevel_lm {
namespace {

constexpr double kLeastGradientShare = 0.1;
constexpr int kSubnetworkIterations = 10;

}  // namespace

double next_damping(double damping, double ratio) {
  if (ratio < kAcceptable) return 1.5 * damping;
  return damping * (ratio >= kVerySuccessful ? 0.5 : 0.85);
}

Flops CoarseLevel::start(DenseJacobian& jacobian) {
  const Options& options = context_.options;
  const Problem& problem = context_.problem;
  kind_ = options.choice<CoarseKind>(kCoarseModel);
  transfer_ = {};
  if (kind_ == CoarseKind::kNone) return {};
  const bool is_subnetwork = kind_ == CoarseKind::kSubnetwork;
  const Interpolation usual = is_subnetwork ? Interpolation::kInjection : Interpolation::kScaled;
  const auto* given = problem.attachment<Groups>();
  const Groups groups = given != nullptr ? *given : Groups::singletons(problem.n);
  matrix_.resize(problem.m * groups.count());
  transfer_ =
      Transfer(jacobian, groups, options.real(kCouplingThreshold),
               options.find(kInterpolation) ? options.choice<Interpolation>(kInterpolation) : usual,
               {matrix_.data(), problem.m, groups.count()});

  matrix_.resize(problem.m * size());
  const Index order = std::min(problem.m, size());
  for (Buffer* buffer : {&gram_, &factor_}) buffer->resize(order * order);
  for (Buffer* buffer : {&correction_, &direction_, &total_, &origin_, &state_})
    buffer->resize(size());
  for (Buffer* buffer : {&rows_, &shift_, &shifted_}) buffer->resize(problem.m);
  if (is_subnetwork && !subnetwork_point_) {
    subnetwork_jacobian_.emplace(context_.environment());
    subnetwork_point_.emplace(problem.n, problem.m);
  }
  return {0, static_cast<double>(groups.size() * problem.m) *
                 square(static_cast<double>(groups.count()))};
}

bool CoarseLevel::is_promising(ConstVector gradient) {
  if (kind_ == CoarseKind::kNone) return false;
  transfer_.restrict_gradient(gradient, direction_);
  const double restricted = norm(direction_);
  return restricted >= kLeastGradientShare * norm(gradient) &&
         !(restricted <= context_.options.real(kGradientTolerance));
}

// Of the rows or of the columns, whichever is smaller.
void CoarseLevel::form_gram() {
  const Index m = context_.problem.m;
  const Index order = std::min(m, size());
  gram_update(matrix(), m < size() ? Op::kPlain : Op::kTranspose, Triangle::kLower,
              {gram_.data(), order, order}, 0);
  flops_.others += static_cast<double>(order) * product_flops() / 2;
}

// Returns the relative fall that the model predicts for the direction; 0 if there is none.
double CoarseLevel::solve(ConstVector f, double damping) {
  const Index order = std::min(length(f), size());
  const Matrix factor{factor_.data(), order, order};
  const ConstMatrix gram{gram_.data(), order, order};
  double trace = 0;
  for (Index j = 0; j < order; ++j) trace += gram(j, j);
  damping = std::max(damping, 1e-14 * trace);
  for (Index j = 0; j < order; ++j) {
    copy(gram.column(j).subspan(j), factor.column(j).subspan(j));
    factor(j, j) += damping;
  }
  flops_.others += std::pow(order, 3) / 3;
  if (!factor_cholesky(factor)) return 0;
  if (order == size()) {
    copy(correction_, direction_);
    multiply(matrix(), Op::kTranspose, f, direction_, -1, -1);
    solve_cholesky(factor, direction_);
  } else {
    scale(-1 / damping, correction_, direction_);
    copy(f, rows_);
    if (kind_ == CoarseKind::kSubnetwork) {
      multiply(matrix(), Op::kPlain, direction_, rows_, 1, 1);
      flops_.products += product_flops();
    }
    solve_cholesky(factor, rows_);
    multiply(matrix(), Op::kTranspose, rows_, direction_, -1, 1);
  }
  multiply(matrix(), Op::kPlain, direction_, rows_);
  flops_.products += 2 * product_flops();
  return -(2 * (dot(f, rows_) + dot(correction_, direction_)) + dot(rows_, rows_)) /
         square(context_.progress.current.merit);
}

bool CoarseLevel::evaluate_subnetwork(ConstVector x, Point& point) {
  transfer_.embed(x, point.x);
  return context_.evaluator.residual(point.x, point.f) < kInfinity;
}

bool CoarseLevel::linearize_subnetwork(const Point& point) {
  if (!subnetwork_jacobian_->evaluate(point.x, point.f, Accuracy::kForward)) return false;
  transfer_.select(*subnetwork_jacobian_, matrix());
  if (!all_finite(matrix_)) return false;
  copy(point.f, shifted_);
  add_scaled(1, shift_, shifted_);
  form_gram();
  return true;
}

// Levenberg-Marquardt on |F_H(x_H + s) + shift|^2 / 2 + correction . s, whose gradient at s = 0 is
// the restricted fine one. Returns its relative fall.
double CoarseLevel::descend_subnetwork(ConstVector gradient, double damping) {
  const Point& fine = context_.progress.current;
  Point& point = *subnetwork_point_;
  subnetwork_jacobian_->forget();
  transfer_.restrict_state(context_.options.choice<StateRestriction>(kStateRestriction), fine.x,
                           origin_);
  if (!evaluate_subnetwork(origin_, point)) return 0;
  const bool is_shifted = context_.options.flag(kResidualCorrection);
  for (Index i = 0; i < length(shift_); ++i) shift_[i] = is_shifted ? fine.f[i] - point.f[i] : 0;
  if (!linearize_subnetwork(point)) return 0;
  transfer_.restrict_gradient(gradient, correction_);
  multiply(matrix(), Op::kTranspose, shifted_, correction_, -1, 1);
  flops_.products += product_flops();

  double fall = 0;
  for (int left = kSubnetworkIterations; left > 0; --left) {
    const double predicted = solve(shifted_, damping);
    if (!(predicted > 0.01 * fall)) break;
    for (Index k = 0; k < size(); ++k) state_[k] = origin_[k] + total_[k] + direction_[k];
    double actual = -kInfinity;
    if (evaluate_subnetwork(state_, point)) {
      actual = -2 * dot(correction_, direction_);
      for (Index i = 0; i < length(shift_); ++i)
        actual += square(shifted_[i]) - square(point.f[i] + shift_[i]);
      actual /= square(fine.merit);
    }
    const double ratio = gain_ratio(actual, predicted);
    damping = next_damping(damping, ratio);
    if (ratio < kAcceptable) continue;
    add_scaled(1, direction_, total_);
    fall += actual;
    if (left > 1 && !linearize_subnetwork(point)) break;
  }
  return fall;
}

Proposal CoarseLevel::propose(const DenseJacobian& jacobian, ConstVector gradient, double damping,
                              Vector step) {
  const auto nonzeros = static_cast<double>(transfer_.nonzeros());
  flops_ = {4 * nonzeros, 0};
  if (kind_ == CoarseKind::kSubnetwork) {
    fill(total_, 0);
    const double fall = descend_subnetwork(gradient, damping);
    transfer_.prolong(total_, step);
    return {fall, flops_};
  }
  transfer_.multiply(jacobian, matrix());
  flops_.others += 2 * nonzeros * static_cast<double>(context_.problem.m);
  form_gram();
  fill(correction_, 0);
  const double fall = solve(context_.progress.current.f, damping);
  transfer_.prolong(direction_, step);
  return {fall, flops_};
}

}  // namespace rootward::multilevel_lm
