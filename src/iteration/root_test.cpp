#include "iteration/root_test.h"

#include "linalg/simd.h"

namespace rootward {
namespace {

constexpr double kProbeReach = 0x1p-26;

}  // namespace

RootTest::RootTest(Context& context)
    : context_(context), rows_(context.spaces.residuals), snapped_(context.make_point()) {
  for (Buffer* row_vector : {&terms_, &start_sizes_, &near_, &middle_, &far_, &rise_, &roughness_,
                             &close_roughness_, &inner_slope_})
    row_vector->resize(context.problem.m);
  for (Buffer* vector : {&largest_, &first_x_, &direction_, &probe_x_})
    vector->resize(context.problem.n);
  has_passed_.resize(context.problem.m);
}

bool RootTest::measure_terms(Jacobian& jacobian, const Point& point, bool is_thorough) {
  jacobian.row_sizes(point.x, terms_, is_thorough);
  if (rows_.all(all_finite(terms_))) return true;
  jacobian.blame();
  return false;
}

void RootTest::renew(const Point& point) {
  gate_ = kSmall;
  snap_below_ = kInfinity;
  remember(point.x);
  if (std::exchange(has_start_sizes_, true)) return note_stall(point);
  for (Index i = 0; i < length(terms_); ++i) start_sizes_[i] = std::abs(point.f[i]) + terms_[i];
}

void RootTest::remember(ConstVector x) {
  if (!std::exchange(has_history_, true)) {
    fill(largest_, 0);
    copy(x, first_x_);
  }
  for (Index j = 0; j < length(x); ++j) largest_[j] = std::max(largest_[j], std::abs(x[j]));
}

double RootTest::level(ConstVector f) const {
  // 0 / 0 is skipped, so a zero row passes.
  return rows_.max(max_over(
      length(f), [f, terms = terms_.data()](Index i) { return std::abs(f[i]) / terms[i]; }));
}

// A row that has not fallen since the start may be small only because x has run off to where
// rounding hides F.
bool RootTest::is_unproven(ConstVector f, Index row) const {
  return start_sizes_[row] > 0 && std::abs(f[row]) > 1e-3 * start_sizes_[row];
}

// A row whose terms were tiny at the start need not fall, if F as a whole has fallen far and the
// Jacobian vouches for the root.
bool RootTest::has_fallen(const Point& point, bool is_regular) const {
  if (has_outgrown_stall(point)) return false;
  const double start = rows_.norm(start_sizes_);
  if (is_regular && point.merit <= 1e-8 * start) return true;
  return point.merit <= 1e-3 * start &&
         !rows_.any_of([&](Index i) { return is_unproven(point.f, i); });
}

void RootTest::note_stall(const Point& point) {
  if (!(point.merit <= 1e-3 * stall_norm_)) return;
  const double terms = rows_.norm(terms_);
  if (point.merit <= kSmall * terms) return;
  stall_norm_ = point.merit;
  stall_terms_ = terms + point.merit;
}

// A residual that was no root beside small terms does not become one beside large terms.
bool RootTest::has_outgrown_stall(const Point& point) const {
  return point.merit > 1e-3 * stall_norm_ && rows_.norm(terms_) > 16 * stall_terms_;
}

bool RootTest::has_run_far(const Point& point) const {
  const Space& unknowns = context_.spaces.unknowns;
  const double first_size = unknowns.max(max_abs(first_x_));
  return first_size > 0 && unknowns.max(max_abs(point.x)) > 1e4 * first_size;
}

// The value at x may itself have been wild.
bool RootTest::repeats(const Point& point) {
  return context_.evaluator.residual(point.x, near_) <= 1e3 * point.merit;
}

bool RootTest::all_passed() const {
  return rows_.all_of([&](Index i) { return has_passed_[i]; });
}

// A new pattern times reach |x|, turned inwards at the bounds.
void RootTest::draw_direction(ConstVector x, int attempt, double reach, double sign) {
  fill_with_pattern(context_.spaces.unknowns, 8 * round_ + attempt, direction_);
  for (Index j = 0; j < length(x); ++j) direction_[j] *= sign * reach * std::abs(x[j]);
  for (Index j = 0; j < length(x) && context_.bounds.any(); ++j) {
    direction_[j] = context_.bounds.step_inside(j, x[j], direction_[j]);
  }
}

bool RootTest::probe(ConstVector x, double distance, Vector values) {
  for (Index j = 0; j < length(x); ++j) probe_x_[j] = x[j] + distance * direction_[j];
  context_.bounds.project(probe_x_);
  return context_.evaluator.residual(probe_x_, values) < kInfinity;
}

// At a simple root F grows from zero in proportion to the distance. False if more attempts are
// pointless.
bool RootTest::pass_linear_rows(const Point& point, Evidence evidence, int attempt) {
  constexpr double kNearShare = 0.625;
  bool is_defined = false;
  for (const double sign : {1.0, -1.0}) {
    draw_direction(point.x, attempt, kProbeReach, sign);
    is_defined = probe(point.x, 1, far_) && probe(point.x, kNearShare, near_);
    if (is_defined) break;
  }
  if (!is_defined) return false;

  if (!evidence.is_fresh) {
    // An old Jacobian may overstate the terms. Random signs account for a factor sqrt(n) at most.
    const double shortfall =
        0.03 * kProbeReach / std::sqrt(static_cast<double>(context_.spaces.unknowns.global_size()));
    const double balance = sum_over(length(far_), [&](Index i) {
      return std::abs(far_[i]) >= shortfall * terms_[i] ? 1.0 : -1.0;
    });
    if (rows_.sum(balance) <= 0) return attempt == 0;
  }
  bool has_gained = false;
  for (Index i = 0; i < length(far_); ++i) {
    const double margin = 0x1p-8 * std::abs(far_[i]);
    const bool passes =
        std::abs(point.f[i]) <= margin && std::abs(near_[i] - kNearShare * far_[i]) <= margin;
    has_gained = has_gained || (passes && !has_passed_[i]);
    has_passed_[i] = has_passed_[i] || passes;
  }
  return attempt == 0 || rows_.any(has_gained);
}

// At a multiple root, a kink or the edge of the domain, F grows from zero as some power.
void RootTest::pass_power_law_rows(const Point& point, double reach, double margin) {
  draw_direction(point.x, 4, std::abs(reach), reach > 0 ? 1 : -1);
  if (!probe(point.x, 1, near_) || !probe(point.x, 4, middle_) || !probe(point.x, 16, far_)) return;
  for (Index i = 0; i < length(far_); ++i) {
    const double growth = middle_[i] / near_[i];
    const bool is_power_law = growth > 1.2 && std::abs(far_[i] / middle_[i] / growth - 1) < 0.3;
    if (is_power_law && std::abs(near_[i]) >= margin * std::abs(point.f[i]) &&
        !is_unproven(point.f, i))
      has_passed_[i] = true;
  }
}

// Rows that have passed already are taken as they are.
bool RootTest::pass_rows(const Point& point, Evidence evidence) {
  for (int attempt = 0; attempt < 4; ++attempt) {
    if (all_passed()) return true;
    if (!pass_linear_rows(point, evidence, attempt)) break;
  }
  for (const double sign : {1.0, -1.0}) {
    if (evidence.is_fresh && !all_passed()) pass_power_law_rows(point, sign * 0x1p-44, 16);
  }
  return all_passed();
}

bool RootTest::confirm(const Point& point, Evidence evidence) {
  for (Index i = 0; i < length(point.f); ++i) has_passed_[i] = point.f[i] == 0;
  if (has_fallen(point, evidence.is_regular) && pass_rows(point, evidence) &&
      (!has_run_far(point) || repeats(point))) {
    return true;
  }
  ++round_;
  gate_ /= 1000;
  return false;
}

bool RootTest::snap_to_zero(ConstVector last_step, bool is_fresh) {
  if (!(context_.progress.current.merit < snap_below_)) return false;
  const Space& unknowns = context_.spaces.unknowns;
  const ConstVector x = context_.progress.current.x;
  // A component that has never left zero but for rounding borrows a scale from the others.
  const double borrowed = 0x1p-20 * unknowns.max(max_abs(largest_));
  const auto negligible = [&](Index j) { return kProbeReach * std::max(largest_[j], borrowed); };
  const auto is_vanishing = [&](Index j) {
    return x[j] != 0 && std::abs(x[j]) <= negligible(j) &&
           std::abs(last_step[j]) >= 0.1 * std::abs(x[j]) && context_.bounds.contains(j, 0);
  };
  if (!unknowns.all_of([&](Index j) { return std::abs(last_step[j]) <= negligible(j); }) ||
      !unknowns.any_of(is_vanishing))
    return false;

  for (Index j = 0; j < length(x); ++j) snapped_.x[j] = is_vanishing(j) ? 0 : x[j];
  snapped_.merit = context_.evaluator.residual(snapped_.x, snapped_.f);
  for (Index i = 0; i < length(terms_) && snapped_.merit < kInfinity; ++i)
    has_passed_[i] = snapped_.f[i] == 0;
  const double reached = snapped_.merit < kInfinity ? level(snapped_.f) : kInfinity;
  // The other components get a few more steps to reach their last digits.
  if (reached > 10 * kRounded && reached <= kSmall && snaps_deferred_ < 4) {
    ++snaps_deferred_;
    return false;
  }
  const bool is_root =
      reached <= kSmall && has_fallen(snapped_, false) && pass_rows(snapped_, {is_fresh, false});
  snap_below_ = context_.progress.current.merit / 1000;
  if (is_root) context_.progress.move_to(snapped_);
  return is_root;
}

}  // namespace rootward
