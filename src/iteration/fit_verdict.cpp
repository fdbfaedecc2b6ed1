#include "iteration/fit_verdict.h"

#include "iteration/erratic.h"

namespace rootward {

FitVerdict::FitVerdict(Context& context)
    : context_(context), check_(context), norms_(context.problem.n), sizes_(context.problem.n) {}

// A gradient says nothing about a parameter that hardly moves F: it may sit on a plateau.
bool FitVerdict::is_weak(const FitState& state, Index j) const {
  return state.column_norms[j] * size(state, j) <= 1e-4 * context_.progress.current.merit &&
         !context_.bounds.is_fixed(j);
}

// Moves one parameter ever further, through zero if that is on the way, until the cost changes.
FitVerdict::Side FitVerdict::explore(const FitState& state, Index global_column, double sign,
                                     int bisections, Point& scratch) {
  const Spaces& spaces = context_.spaces;
  const Point& point = context_.progress.current;
  const Index j = global_column - spaces.unknowns.offset();
  const bool is_mine = j >= 0 && j < length(point.x);
  const auto shared = [&](double value) { return spaces.unknowns.sum(is_mine ? value : 0); };
  const double start = shared(is_mine ? point.x[j] : 0);
  const double unit = sign * shared(is_mine ? size(state, j) : 0);

  copy(point.x, scratch.x);
  Side side = Side::kUnchanged;
  double previous = start;
  constexpr std::array kReaches{0x1p-10, 0x1p-5, 0x1p-1, 1.0, 0x1p5, 0x1p10, 0x1p20, 0x1p40};
  for (std::size_t k = 0; k < kReaches.size();) {
    const double next = start + unit * kReaches[k];
    const bool passes_zero = previous * sign < 0 && next * sign > 0;
    if (is_mine) scratch.x[j] = context_.bounds.clamp(j, passes_zero ? 0 : next);
    const double reached = shared(is_mine ? scratch.x[j] : 0);
    if (!passes_zero) ++k;
    if (reached == previous && reached != next) return Side::kRises;  // A bound ends the way.
    scratch.merit = context_.evaluator.residual(scratch.x, scratch.f);
    if (scratch.merit == kInfinity) return previous == start ? Side::kUndefined : side;
    const double change = square(scratch.merit / point.merit) - 1;
    if (change < -16 * state.rounding) return Side::kFalls;
    if (change > 16 * state.rounding) {
      // A rise that ends a long flat stretch may hide a dip just before it.
      for (double wall = reached; bisections-- > 0 && previous != start;) {
        const double middle = previous / 2 + wall / 2;
        if (is_mine) scratch.x[j] = middle;
        scratch.merit = context_.evaluator.residual(scratch.x, scratch.f);
        const double there = square(scratch.merit / point.merit) - 1;
        if (there < -16 * state.rounding) return Side::kFalls;
        (there > 16 * state.rounding ? wall : previous) = middle;
      }
      return Side::kRises;
    }
    previous = reached;
    if (!spaces.residuals.all(std::ranges::equal(scratch.f, point.f))) side = Side::kFlat;
  }
  return side;
}

Status FitVerdict::judge_weak_columns(const FitState& state, Point& scratch) {
  Progress& progress = context_.progress;
  const Space& unknowns = context_.spaces.unknowns;
  const auto next_weak = [&](Index after) {
    Index j = std::max<Index>(0, after + 1 - unknowns.offset());
    while (j < unknowns.size() && !is_weak(state, j)) ++j;
    return static_cast<Index>(unknowns.min(
        static_cast<double>(j < unknowns.size() ? unknowns.offset() + j : unknowns.global_size())));
  };
  Index on_plateau = -1;
  for (Index j = next_weak(-1); j < unknowns.global_size(); j = next_weak(j)) {
    std::array<Side, 2> sides{};
    for (const int k : {0, 1}) {
      sides[k] = explore(state, j, k == 0 ? 1 : -1, 0, scratch);
      if (sides[k] == Side::kFalls) return Status::kContinue;
      if (sides[k] == Side::kUndefined) {
        return progress.give_up(Status::kEvaluationFailed,
                                "cannot tell whether x is a minimum: next to it, %s",
                                context_.evaluator.fault().text());
      }
    }
    // It passes if the cost rises on both sides, or if F does not depend on it at all.
    if (sides[0] == sides[1] && sides[0] != Side::kFlat) continue;
    on_plateau = j;
    if (explore(state, j, sides[0] == Side::kRises ? 1 : -1, 40, scratch) == Side::kFalls)
      return Status::kContinue;
  }
  if (on_plateau < 0) return Status::kOk;
  return progress.give_up(Status::kStalled,
                          "stalled on a plateau at |F| = %.6g: x[%" PRId64
                          "] has almost no effect there; try another start, or bounds",
                          progress.current.merit, on_plateau);
}

// The largest cosine between F and a column along which the bounds allow descent.
double FitVerdict::steepest_cosine(const FitState& state) const {
  double steepest = 0;
  for (Index j = 0; j < length(state.gradient); ++j) {
    if (is_weak(state, j) ||
        context_.bounds.blocks(j, context_.progress.current.x[j], -state.gradient[j]))
      continue;
    steepest = std::max(steepest, std::abs(state.gradient[j]) / state.column_norms[j]);
  }
  return context_.spaces.unknowns.max(steepest);
}

// The relative noise of the cost, from second differences over steps too short to show curvature.
// The least of three, so that a wild value does not count.
double FitVerdict::measure_noise(const FitState& state, Point& scratch) {
  const Point& point = context_.progress.current;
  std::array<double, 3> bends{};
  for (std::size_t round = 0; round < bends.size(); ++round) {
    fill_with_pattern(context_.spaces.unknowns, round, sizes_);
    for (const auto& [distance, weight] : {std::pair{1, 1}, {2, -2}, {3, 1}}) {
      for (Index j = 0; j < length(point.x); ++j) {
        const double step = 0x1p-20 * sizes_[j] *
                            std::min(size(state, j), point.merit / state.column_norms[j] * 16);
        scratch.x[j] = context_.bounds.clamp(
            j, point.x[j] + context_.bounds.step_inside(j, point.x[j], 3 * step) * distance / 3);
      }
      bends[round] +=
          weight * square(context_.evaluator.residual(scratch.x, scratch.f) / point.merit);
    }
    bends[round] = std::isfinite(bends[round]) ? std::abs(bends[round]) : 0;
  }
  return std::ranges::min(bends);
}

// An operator's gradient and column norms come from products that no probe of F checks, so a second
// set of products must bear them out.
bool FitVerdict::is_repeatable(Jacobian& jacobian, const FitState& state, Point& scratch) {
  const Point& point = context_.progress.current;
  jacobian.column_norms(norms_);
  scale(1 / point.merit, point.f, scratch.f);
  jacobian.apply_transposed(scratch.f, scratch.x);
  return context_.spaces.unknowns.all_of([&](Index j) {
    // The norms are estimates, which may be far too small by chance.
    return state.column_norms[j] <= 1e3 * norms_[j] + 1e-300 &&
           (std::abs(scratch.x[j] - state.gradient[j]) <= 1e-4 * state.column_norms[j] ||
            context_.bounds.blocks(j, point.x[j], -scratch.x[j]));
  });
}

Status FitVerdict::judge_jacobian(Jacobian& jacobian, const FitState& state, Point& scratch) {
  Progress& progress = context_.progress;
  if (!jacobian.has_entries() && !is_repeatable(jacobian, state, scratch)) {
    return progress.give_up(
        Status::kStalled,
        "stalled at |F| = %.6g; the Jacobian's products disagree with one another",
        progress.current.merit);
  }
  for (Index j = 0; j < length(norms_); ++j) {
    norms_[j] = is_weak(state, j) ? 0 : state.column_norms[j];
    sizes_[j] = size(state, j);
  }
  const auto outcome =
      check_.along_a_direction(jacobian, progress.current, norms_, sizes_, scratch);
  if (outcome == DerivativeCheck::Outcome::kAgrees) return Status::kOk;
  if (outcome == DerivativeCheck::Outcome::kUndefined) {
    return progress.give_up(Status::kEvaluationFailed, "blocked at |F| = %.6g: next to x, %s",
                            progress.current.merit, context_.evaluator.fault().text());
  }
  return progress.give_up(Status::kStalled, "stalled at |F| = %.6g; %s", progress.current.merit,
                          check_.describe_mismatch(jacobian, progress.current, scratch).text());
}

Status FitVerdict::give_up_on_plateau(Jacobian& jacobian, Point& scratch) {
  Progress& progress = context_.progress;
  if (const std::optional<Message> blame =
          check_.find_wrong_entry(jacobian, progress.current, scratch)) {
    return progress.give_up(Status::kStalled, "stalled at |F| = %.6g; %s", progress.current.merit,
                            blame->text());
  }
  return progress.give_up(Status::kStalled,
                          "stalled on a plateau at |F| = %.6g, which slopes too gently to follow; "
                          "try another start, or bounds",
                          progress.current.merit);
}

Status FitVerdict::judge(Jacobian& jacobian, const FitState& state, Point& scratch) {
  Progress& progress = context_.progress;
  if (const Status status = judge_weak_columns(state, scratch); status != Status::kOk)
    return status;
  if (const Status status = judge_jacobian(jacobian, state, scratch); status != Status::kOk)
    return status;
  // A step along a column gains cosine^2, which the cost cannot show if it is below its noise.
  const double cosine = steepest_cosine(state);
  const bool is_level = cosine <= std::max(1e-5, 16 * std::sqrt(state.rounding));
  if (is_level || (cosine <= 1e-2 && cosine <= 16 * std::sqrt(measure_noise(state, scratch)))) {
    const Point& point = progress.current;
    const bool rests_on_values =
        !is_level || state.rounding > 1e-6 ||
        context_.spaces.unknowns.any_of([&](Index j) { return is_weak(state, j); });
    // A wild column norm inflates the rounding, which must not excuse wild values in turn.
    const double floor = std::min(state.rounding, 1.0) * point.merit;
    if (rests_on_values && is_erratic(point.merit, floor, [&] {
          return context_.evaluator.residual(point.x, scratch.f);
        })) {
      return progress.give_up(Status::kEvaluationFailed, "%s", kErraticMessage);
    }
    return progress.succeed("x is a local minimum of |F|");
  }
  return progress.give_up(
      Status::kStalled,
      "stalled at |F| = %.6g, where the gradient is not zero; F may have a kink or a jump there",
      progress.current.merit);
}

}  // namespace rootward
