#include "models/linear/refinement.h"

#include "linalg/mixed_lu.h"

namespace rootward {
namespace {

constexpr int kMostRounds = 20;
// Below these orders a factorisation is cheaper than any iteration.
constexpr Index kSmallestIteration = 400;
constexpr Index kSmallestOperator = 48;
// Refining float32 factors to full accuracy costs what they save on a smaller matrix.
constexpr Index kSmallestRefinedFloat = 3 * kSmallestFloatOrder;

}  // namespace

Refinement::Refinement(Context& context)
    : context_(context),
      a_(context),
      verdict_(a_),
      first_(context.make_point()),
      fallback_(context.make_point()),
      shown_(context.make_point()),
      current_(a_.n, a_.m),
      trial_(a_.n, a_.m),
      change_(a_.n) {
  list_ways();
}

void Refinement::list_ways() {
  const Problem& problem = context_.problem;
  const bool is_square = a_.m == a_.n;
  const auto add_if = [&](bool suits, auto make) {
    if (suits) attempts_.push_back({make});
  };
  if (a_.is_operator() && (std::min(a_.m, a_.n) >= kSmallestOperator || !a_.can_be_dense())) {
    // Only GMRES uses a preconditioner.
    const bool is_preconditioned = problem.preconditioner_solve != nullptr;
    add_if(is_square, is_preconditioned ? make_gmres : make_minres);
    add_if(is_square, is_preconditioned ? make_minres : make_gmres);
    const bool has_transpose = problem.apply_transposed != nullptr;
    add_if(is_square && has_transpose && !is_preconditioned && !a_.can_be_dense(),
           make_gmres_on_even_columns);
    add_if(has_transpose, make_lsqr);
  }
  if (!a_.can_be_dense()) return;
  add_if(!a_.is_operator() && a_.m <= a_.n && a_.m >= kSmallestIteration, make_gram_iteration);
  add_if(is_square && !a_.is_operator() && a_.n >= kSmallestRefinedFloat, make_float_lu);
  add_if(true, is_square ? make_double_lu : make_gram_cholesky);
  add_if(true, make_orthogonal_decomposition);
}

void Refinement::start() {
  run_ = {};
  a_.start();
  context_.evaluate_start();
  first_.assign(context_.progress.current);
  fallback_.assign(first_);
  verdict_.start(first_.f);
}

std::optional<double> Refinement::result(std::string_view name) const {
  if (name == "rank") return run_.rank >= 0 ? static_cast<double>(run_.rank) : kNaN;
  if (name == "backward_error") return current_.level < kInfinity ? current_.level : kNaN;
  return std::nullopt;
}

Status Refinement::step() {
  Status status = advance();
  while (status == Status::kContinue && !context_.progress.has_uncounted_move()) status = advance();
  return status;
}

Status Refinement::advance() {
  switch (run_.phase) {
    case Phase::kPrepare:
      return prepare();
    case Phase::kCorrect:
      return correct();
    case Phase::kJudge:
      return judge();
    case Phase::kAbandon:
      return abandon();
    case Phase::kDropScaling:
      break;
  }
  way().drop_row_scaling();
  begin_rounds();
  return Status::kContinue;
}

// The least |f| does not make the best answer, so the iterate before is not kept.
void Refinement::show(const Point& point) {
  shown_.assign(point);
  context_.progress.current.merit = kInfinity;
  context_.progress.move_to(shown_);
}

Status Refinement::prepare() {
  if (first_.merit <= context_.options.find(kResidualTolerance).value_or(0)) {
    current_.level = first_.merit == 0 ? 0 : kInfinity;
    return context_.progress.succeed("x0 solves the system");
  }
  if (run_.attempt == attempts_.size()) {
    show(fallback_);
    current_.level = kInfinity;
    return context_.progress.give_up(
        Status::kStalled, "stalled at |A x - b| = %.3g: %s", fallback_.merit,
        a_.can_be_dense() ? "the system is too ill-conditioned for double precision, x overflows, "
                            "or A is not exactly linear"
                          : "the Krylov iterations do not converge; give a preconditioner, scale "
                            "the unknowns, or raise krylov_iterations");
  }
  Attempt& attempt = attempts_[run_.attempt];
  const bool is_skipped = run_.skips_float && attempt.make == make_float_lu;
  if (!is_skipped && !attempt.way) attempt.way = attempt.make(a_);
  if (is_skipped || !attempt.way->prepare()) {
    ++run_.attempt;
  } else {
    run_.rank = attempt.way->rank();
    begin_rounds();
  }
  return Status::kContinue;
}

void Refinement::begin_rounds() {
  current_.point.assign(first_);
  fill(current_.sizes, 0);
  current_.level = run_.last_change = kInfinity;
  run_.rounds = 0;
  run_.phase = Phase::kCorrect;
}

Status Refinement::correct() {
  const Point& from = current_.point;
  const bool has_converged = way().correct(from.f, verdict_.reduction(current_), change_);
  if (!has_converged && run_.rounds == 0 && a_.can_be_dense()) {
    run_.phase = Phase::kAbandon;
    return Status::kContinue;
  }
  for (Index j = 0; j < a_.n; ++j) trial_.point.x[j] = from.x[j] - change_[j];
  verdict_.measure(trial_);

  const double change = norm(change_);
  const bool is_finite = trial_.point.merit < kInfinity;
  const bool has_shrunk = change < run_.last_change / 2;
  const bool has_gained = trial_.level < current_.level / 2 ||
                          (has_shrunk && change > 4 * kEpsilon * norm(trial_.point.x));
  const bool is_better = is_finite && (has_shrunk || trial_.level < current_.level);
  run_.last_change = change;
  run_.has_converged = has_converged;
  if (!is_better || !has_gained || !has_converged || ++run_.rounds == kMostRounds) {
    run_.phase = is_better || current_.level < kInfinity ? Phase::kJudge : Phase::kAbandon;
  }
  if (!is_better) return Status::kContinue;
  std::swap(current_, trial_);
  show(current_.point);
  if (current_.point.merit <= context_.options.real(kResidualTolerance)) {
    return context_.progress.succeed("|A x - b| is within residual_tolerance");
  }
  if (!run_.is_inconsistent && verdict_.is_exact(current_)) run_.phase = Phase::kJudge;
  return Status::kContinue;
}

Status Refinement::judge() {
  using Finding = LinearVerdict::Finding;
  Progress& progress = context_.progress;
  Finding finding = run_.has_converged ? Finding::kInconsistent : Finding::kOpen;
  if (!run_.is_inconsistent) {
    finding =
        verdict_.judge(current_, way(), run_.has_converged, run_.attempt + 1 == attempts_.size());
  }
  if (finding == Finding::kSolved) {
    if (!context_.options.find(kResidualTolerance))
      return progress.succeed(way().has_least_norm()
                                  ? "A x = b holds to rounding"
                                  : "A x = b holds to rounding, but x may not have the least norm");
    return progress.give_up(
        Status::kStalled,
        "rounding keeps |A x - b| at %.3g; raise residual_tolerance, or leave it unset",
        current_.point.merit);
  }
  if (finding == Finding::kOpen) {
    run_.phase = Phase::kAbandon;
  } else if (!std::exchange(run_.is_inconsistent, true) && !a_.rows.is_uniform()) {
    run_.phase = Phase::kDropScaling;
  } else {
    return progress.give_up(
        Status::kNoRootFound,
        "the system is inconsistent; x is its least-squares answer, with |A x - b| = %.9g",
        current_.point.merit);
  }
  return Status::kContinue;
}

Status Refinement::abandon() {
  run_.skips_float = run_.skips_float || (a_.m == a_.n && way().has_seen_wide_gap());
  if (current_.point.merit < fallback_.merit) fallback_.assign(current_.point);
  run_.is_inconsistent = false;
  ++run_.attempt;
  run_.phase = Phase::kPrepare;
  return Status::kContinue;
}

}  // namespace rootward
