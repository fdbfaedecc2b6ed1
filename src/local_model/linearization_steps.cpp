// How a Linearization finds the step within a radius, and which factorisation it trusts.
#include "local_model/cholesky_factorization.h"
#include "local_model/krylov_solvers.h"
#include "local_model/linearization.h"
#include "local_model/orthogonal_factorizations.h"

namespace rootward {
namespace {

// A step counts as on the boundary within these factors of the radius.
constexpr double kLongest = 1.25;
constexpr double kShortest = 0.75;
constexpr double kDenseContraction = 0.9;

}  // namespace

Step Linearization::step_within(double radius, Vector d) {
  const double scaled_radius = radius / target_.unit();
  std::optional<Step> step;
  if (square_ && may_be_regular_ && !system_.has_frozen() && !policy_.uses_cgls &&
      (searches_line() || damping_ == 0 || radius == kInfinity)) {
    step = newton_step(scaled_radius, d.first(problem_.n));
  }
  if (!step) {
    const bool can_factor = damped_ != nullptr && has_gram() && !policy_.uses_cgls;
    step = can_factor ? damped_step(scaled_radius, d) : krylov_step(scaled_radius, d);
  }
  step->length *= target_.unit();
  return *step;
}

std::optional<Step> Linearization::newton_step(double radius, Vector d) {
  if (!newton_) {
    newton_ = square_->solve(target_, d);
    active_ = square_.get();
    may_be_regular_ = newton_ && is_trustworthy(*newton_);
    if (!may_be_regular_) return std::nullopt;
    if (searches_line()) copy(d, newton_direction_);
  } else if (searches_line()) {
    copy(newton_direction_, d);
  } else if (newton_->length <= kLongest * radius) {
    square_->reduce(target_, d);
  }
  active_ = square_.get();
  const bool has_other_way = damped_ != nullptr || lsqr_;
  if (newton_->fall < (policy_.is_exact ? 1 - 4 * kEpsilon : 0.1) && has_other_way)
    return std::nullopt;
  if (newton_->length <= kLongest * radius) {
    damping_ = 0;
    // That need not lead downhill, so a shortened step does without it.
    square_->begin_run(target_, d);
    return Step{newton_->length, newton_->fall, true, square_->useful_contraction()};
  }
  // A Newton step that must shrink this much points along a near-singular direction.
  const double share = radius / newton_->length;
  if (!searches_line() || (share < 1e-3 && has_other_way)) return std::nullopt;
  scale(share, d, d);
  return Step{radius, share * (2 - share) * newton_->fall, false, 0};
}

Step Linearization::krylov_step(double radius, Vector d) {
  if (!lsqr_) return {};
  const Vector step = d.first(problem_.n);
  active_ = lsqr_.get();
  if (!policy_.uses_cgls) {
    const auto [measure, is_truncated] = lsqr_->solve_within(target_, radius, step);
    return {measure.length, measure.fall, !is_truncated, 0};
  }
  // This damping keeps the step inside. The radius stands for its length, so that success lowers
  // the damping and failure raises it.
  const double damping = system_.spaces.unknowns.norm(target_.gradient()) / radius;
  const Measure measure = lsqr_->solve_damped(target_, damping, step).measure;
  const bool is_full = damping * square(measure.length) <= 0.01 * measure.fall;
  return {is_full ? measure.length : radius, measure.fall, is_full, 0};
}

Step Linearization::damped_step(double radius, Vector d) {
  do {
    const std::optional<Measure> measure =
        search_damping(radius, d.first(damped_->reduced_space().size()));
    active_ = damped_;
    // A fit ends on a small fall, so one that the Gram matrix cannot vouch for is worked out again.
    if (measure && problem_.kind == kLeastSquares && problem_.form == JacobianForm::kOperator &&
        measure->fall < 0.5 &&
        (is_drowned(*measure) || (!measure->is_accurate && !can_escalate()))) {
      return krylov_step(radius, d);
    }
    if (measure && (is_trustworthy(*measure) || !can_escalate())) {
      damping_ = damped_->damping();
      const double contraction = band_cholesky_ ? square_->useful_contraction() : kDenseContraction;
      return {measure->length, measure->fall, damping_ == 0, contraction};
    }
  } while (escalate());
  return {};
}

// The Hebden-More iteration on 1 / length, from the last damping, inside a bracket.
std::optional<Measure> Linearization::search_damping(double radius, Vector d) {
  const auto ceiling = [&] { return system_.spaces.unknowns.norm(target_.gradient()) / radius; };
  double low = 0;
  double high = damping_ > 0 ? ceiling() : kNaN;
  double damping = damping_ < high ? damping_ : 0;
  bool has_tried_zero = false;
  for (int trial = 0;; ++trial) {
    has_tried_zero = has_tried_zero || damping == 0;
    if (!damped_->factor(damping)) return std::nullopt;
    const Measure measure = damped_->solve(target_, d);
    const bool is_too_long = !(measure.length <= kLongest * radius);
    if ((!is_too_long && (damping == 0 || measure.length >= kShortest * radius)) || trial == 30)
      return measure;
    if (std::isnan(high)) high = ceiling();
    if (!(high > 0 && high < kInfinity)) return std::nullopt;
    (is_too_long ? low : high) = damping;
    damping += (measure.length / radius - 1) * square(measure.length) / measure.slope;
    // On a singular matrix the slope can be rounding alone, and the iteration then creeps.
    if (!(damping > low && damping < high) || trial >= 10) {
      damping =
          !has_tried_zero && low == 0 ? 0 : std::max(std::sqrt(low) * std::sqrt(high), high / 1000);
    }
  }
}

// A wide Gram matrix multiplies its rounding by the part of F that no step removes. A fit must
// still resolve the last small steps beside that part.
bool Linearization::is_drowned(const Measure& measure) const {
  return problem_.kind == kLeastSquares && measure.doubt > 0.01 * square(measure.length);
}

// Whether the active factorisation is good enough, or a costlier one must take over.
bool Linearization::is_trustworthy(const Measure& measure) {
  const bool has_rcond = !std::isnan(policy_.rcond);
  if (!policy_.is_exact && !has_rcond) {
    if (is_sharp_ && active_ == cholesky_.get() && !is_wide_ && cholesky_->condition() > 1e6)
      return false;
    return measure.is_accurate && std::isfinite(measure.fall) && !is_drowned(measure);
  }
  if (active_ == svd_.get()) return true;
  // A Gram matrix squares the condition number, so it is exact only when that is small.
  const double limit = active_ == cholesky_.get() ? 1e4 : 1e11;
  return active_->condition() <= std::min(limit, has_rcond ? 0.1 / policy_.rcond : limit);
}

bool Linearization::is_near_singular(const Step& step, bool is_at_origin) const {
  // Differences blur the small singular values; less so at the origin, where no terms cancel.
  const bool is_blurred = problem_.form == JacobianForm::kDense && !problem_.has_derivative();
  if (is_blurred && step.length > (is_at_origin ? 3e6 : 1e4) * target_.unit()) return true;

  return active_ == qr_.get() || active_ == svd_.get();
}

bool Linearization::can_escalate() const {
  if (damped_ != cholesky_.get()) return damped_ == qr_.get() && svd_;
  return cholesky_->floor() == CholeskyFactorization::Floor::kFloat || qr_ || svd_;
}

// Moves on: float32 Gram matrix, float64, QR, SVD.
bool Linearization::escalate() {
  using Floor = CholeskyFactorization::Floor;
  if (!can_escalate()) return false;
  if (damped_ == cholesky_.get() && cholesky_->floor() == Floor::kFloat) {
    cholesky_->set_floor(qr_ ? Floor::kSafe : Floor::kLowest);
    cholesky_->invalidate();
    return true;
  }
  const bool skips_qr = problem_.form == JacobianForm::kOperator && !std::isnan(policy_.rcond);
  damped_ = damped_ == cholesky_.get() && qr_ && !skips_qr ? qr_.get() : svd_.get();
  may_be_regular_ = false;  // These overwrite the LU factors.
  // Where A is rank deficient, QR would fill the trust region with steps along its rounding errors.
  const bool may_truncate = svd_ && problem_.form == JacobianForm::kDense && damped_ == qr_.get();
  if (may_truncate && qr_->factor(0) && qr_->condition() > 1e14) damped_ = svd_.get();
  return true;
}

}  // namespace rootward
