#include "models/linear/verdict.h"

#include "iteration/root_test.h"
#include "linalg/simd.h"

namespace rootward {
namespace {

// With a huge x, rounding could hide any residual. So it must also be small beside b: very small,
// unless every b is known to be consistent.
constexpr double kConsistentShare = 1e-6;
constexpr double kUsefulShare = 1e-2;

}  // namespace

LinearVerdict::LinearVerdict(Coefficients& a)
    : a_(a),
      rounding_(a.is_operator() ? 4 * kEpsilon : kEpsilon),
      right_side_(a.m),
      scaled_(a.m),
      suspect_(a.m),
      leftover_(a.m),
      change_(a.n) {}

void LinearVerdict::start(ConstVector first) {
  const ConstVector b = linear_system_of(a_.context().problem).b;
  const ConstVector source = max_abs(b) > 0 ? b : first;
  for (Index i = 0; i < a_.m; ++i) right_side_[i] = std::abs(source[i]);
}

void LinearVerdict::measure(Candidate& candidate) {
  const Vector f = candidate.point.f;
  const Vector sizes = candidate.sizes;
  a_.multiply_with_terms(candidate.point.x, f, sizes);
  add_scaled(-1, linear_system_of(a_.context().problem).b, f);
  // A long sum whose terms do not cancel gathers more rounding errors.
  const double weight = 1 + std::sqrt(static_cast<double>(std::min<Index>(a_.n, 1024))) / 8;
  add_scaled(weight, right_side_, sizes);
  candidate.point.merit = all_finite(sizes) ? norm(f) : kInfinity;
  candidate.level = max_over(a_.m, [=](Index i) { return std::abs(f[i]) / sizes[i]; });
}

double LinearVerdict::scaled_norm(ConstVector values) {
  a_.rows.apply(values, scaled_);
  return norm(scaled_);
}

double LinearVerdict::remaining_share(const Candidate& candidate) {
  return candidate.point.merit > 0 ? scaled_norm(candidate.point.f) / scaled_norm(right_side_) : 0;
}

bool LinearVerdict::is_exact(const Candidate& candidate) {
  return candidate.level <= rounding_ && remaining_share(candidate) <= kConsistentShare;
}

double LinearVerdict::reduction(const Candidate& candidate) {
  const double tolerance = a_.context().options.find(kResidualTolerance).value_or(0);
  const double floor =
      rounding_ / 8 * scaled_norm(candidate.sizes) / scaled_norm(candidate.point.f);
  const double wanted = std::max(floor, tolerance / candidate.point.merit / 2);
  return wanted < 0.1 ? std::max(wanted, rounding_) : 0.1;
}

LinearVerdict::Finding LinearVerdict::judge(const Candidate& candidate, Way& way,
                                            bool has_converged, bool is_last_way) {
  const Way::Knowledge knowledge = way.knowledge();
  const bool has_full_rank = knowledge == Way::Knowledge::kFullRowRank;
  const bool is_small =
      remaining_share(candidate) <= (has_full_rank ? kUsefulShare : kConsistentShare);
  if (is_small && candidate.level <= 4 * rounding_) return Finding::kSolved;
  const double overall = scaled_norm(candidate.point.f) / scaled_norm(candidate.sizes);
  // A row whose terms should all be zero cannot be small beside them, so the rows are taken
  // together.
  const bool is_final = is_last_way || !a_.can_be_dense();
  const bool is_accurate = is_small && overall <= (is_final ? RootTest::kSmall : 4 * rounding_);
  if (knowledge != Way::Knowledge::kLeastSquares || !has_converged) {
    return is_accurate && (has_full_rank || is_final) ? Finding::kSolved : Finding::kOpen;
  }
  if (judge_least_squares(candidate, way) == Finding::kInconsistent) return Finding::kInconsistent;
  if (is_accurate && (is_final || candidate.level <= RootTest::kSmall)) return Finding::kSolved;
  // Full rank would have to explain what is left by a change in A at rounding level.
  const bool lacks_rank =
      way.rank() >= 0 && !is_small && overall <= RootTest::kSmall && is_last_way;
  return lacks_rank ? Finding::kInconsistent : Finding::kOpen;
}

// Looks for a combination y of the equations with y' A = 0 and y' f clear of rounding. Rows that
// are solved stay out of the search, so that their rounding errors cannot hide a conflict among
// far smaller ones.
LinearVerdict::Finding LinearVerdict::judge_least_squares(const Candidate& candidate, Way& way) {
  const ConstVector f = candidate.point.f;
  if (candidate.level <= RootTest::kSmall) return Finding::kOpen;
  for (Index i = 0; i < a_.m; ++i) {
    suspect_[i] = std::abs(f[i]) > RootTest::kSmall * candidate.sizes[i] ? f[i] : 0;
  }
  const double first_size = scaled_norm(suspect_);
  if (!way.correct(suspect_, 1e-6, change_)) return Finding::kOpen;
  a_.multiply(Op::kPlain, change_, leftover_);
  for (Index i = 0; i < a_.m; ++i) leftover_[i] = suspect_[i] - leftover_[i];
  const double size = scaled_norm(leftover_);
  if (!(size > 1e-4 * first_size)) return Finding::kOpen;
  double conflict = 0;
  double terms = 0;
  for (Index i = 0; i < a_.m; ++i) {
    const double y = scaled_[i] / size;
    conflict += y * (a_.rows[i] * f[i]);
    terms += std::abs(y) * (a_.rows[i] * candidate.sizes[i]);
  }
  const bool is_proven = conflict > RootTest::kSmall * terms && way.is_beyond_reach(leftover_);
  return is_proven ? Finding::kInconsistent : Finding::kOpen;
}

}  // namespace rootward
