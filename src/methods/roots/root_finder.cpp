#include "methods/roots/root_finder.h"

#include "base/random.h"
#include "methods/roots/options.h"

namespace rootward {
namespace {

constexpr Index kUsualHistory = 40;

}  // namespace

RootFinder::RootFinder(Context& context, RootStrategy strategy)
    : context_(context),
      strategy_(strategy),
      linearization_(context.environment(), strategy != RootStrategy::kEverything),
      test_(context),
      descent_(context, linearization_, test_),
      diagnosis_(context, linearization_, test_),
      tiny_(strategy == RootStrategy::kEverything ? TinyNewton::create(context, test_) : nullptr),
      x0_(context.problem.n) {
  descent_.begin(Stage::kDescent, kUsualHistory);  // Reserves the history.
  if (strategy == RootStrategy::kEverything && MatrixFreeOpening::suits(context.problem)) {
    opening_ = std::make_unique<MatrixFreeOpening>(context, test_);
  }
}

Index RootFinder::default_iteration_limit() const {
  return Method::default_iteration_limit() * (1 + context_.options.integer(kRestarts));
}

void RootFinder::start() {
  const Phase last_success = std::exchange(last_success_, Phase::kDiagnose);
  const bool may_reuse =
      context_.options.flag(kReuseJacobian) && context_.problem.form != JacobianForm::kOperator;
  const Phase reusable = may_reuse ? last_success : Phase::kDiagnose;
  context_.evaluate_start();
  copy(context_.progress.current.x, x0_);
  test_.start();
  relocations_ = 0;
  retreat_.start();
  was_blocked_ = has_revisited_ = false;
  start_norm_ = context_.progress.current.merit;
  if (test_.ends_by_norm(context_.progress.current.merit)) {
    phase_ = Phase::kJudgeStart;
    last_success_ = last_success;
  } else if (tiny_) {
    tiny_->begin(reusable == Phase::kTiny);
    phase_ = Phase::kTiny;
  } else if (opening_ && reusable != Phase::kDescend && !context_.is_bounded()) {
    opening_->begin();
    phase_ = Phase::kOpening;
  } else {
    begin_descent(Stage::kDescent, reusable == Phase::kDescend);
  }
}

Status RootFinder::step() {
  for (;;) {
    const bool is_tiny = phase_ == Phase::kTiny;
    const Status status = is_tiny ? tiny_->step() : advance();
    if (status == Status::kOk && phase_ != Phase::kJudgeStart) last_success_ = phase_;
    if (is_tiny && status == TinyNewton::kGivesUp) {
      phase_ = Phase::kLeaveOpening;
    } else if (is_tiny || status != Status::kContinue ||
               (is_between_iterations() && context_.progress.has_uncounted_move())) {
      return status;
    }
  }
}

void RootFinder::return_to_best() {
  Progress& progress = context_.progress;
  if (&progress.best() == &progress.current) return;
  descent_.scratch().assign(progress.best());
  progress.move_to(descent_.scratch());
}

bool RootFinder::is_between_iterations() const {
  if (phase_ == Phase::kOpening) return opening_->descent().is_between_iterations();
  return phase_ != Phase::kDescend || descent_.is_between_iterations();
}

void RootFinder::begin_descent(Stage stage, bool reuses_factors) {
  const Options& options = context_.options;
  if (!is_escape(stage)) {
    LinearizationPolicy policy;
    policy.is_bounded = context_.is_bounded();
    if (strategy_ != RootStrategy::kEverything) policy.rcond = options.real(kRcond);
    reuses_factors = reuses_factors && policy.is_bounded == was_bounded_;
    linearization_.restart(policy, reuses_factors);
    was_bounded_ = policy.is_bounded;
  } else {
    linearization_.sharpen();
  }
  if (stage == Stage::kDescent && relocations_ == 0) descent_.scaling().forget();
  const auto history = static_cast<Index>(options.find(kHistory).value_or(kUsualHistory));
  descent_.begin(stage, strategy_ == RootStrategy::kNewton ? 0 : history, reuses_factors);
  stage_ = stage;
  phase_ = Phase::kDescend;
}

Status RootFinder::advance() {
  Progress& progress = context_.progress;
  switch (phase_) {
    case Phase::kJudgeStart:
      return test_.judge_by_norm(progress.current.merit);
    case Phase::kOpening:
      if (const std::optional<Status> status = opening_->descent().advance()) return *status;
      phase_ = Phase::kLeaveOpening;
      break;
    case Phase::kTiny:  // step() takes these itself.
    case Phase::kLeaveOpening:
      return_to_best();
      begin_descent(Stage::kDescent);
      break;
    case Phase::kDescend:
      if (const std::optional<Status> status = descent_.advance()) return *status;
      if (stage_ == Stage::kDescent && relocations_ == 0) was_blocked_ = descent_.was_blocked();
      phase_ = Phase::kTestNoise;
      break;
    case Phase::kTestNoise:
      return test_noise();
    case Phase::kRelocate:
      relocate();
      return test_.judge_by_norm(progress.current.merit);
    case Phase::kDiagnose:
      // A stage under other row weights may have passed next to a root without finishing it.
      if (strategy_ == RootStrategy::kEverything && !has_revisited_ &&
          progress.best().merit <= 1e-8 * start_norm_) {
        has_revisited_ = true;
        return_to_best();
        begin_descent(Stage::kSecondEscape);
        break;
      }
      return diagnosis_.explain(x0_, was_blocked_, descent_.scratch());
  }
  return Status::kContinue;
}

// A stage has ended: perhaps on a root that F's noise hides. If not, on to the next.
Status RootFinder::test_noise() {
  const Point& current = context_.progress.current;
  if (!test_.has_tolerance() && descent_.has_jacobian() &&
      test_.measure_terms(linearization_.jacobian(), current, true)) {
    if (test_.is_root_to_noise(current)) return test_.succeed();
    test_.note_stall(current);
  }
  if (!descent_.has_jacobian() && !is_escape(stage_) &&
      retreat_.take(context_, x0_, descent_.scratch())) {
    begin_descent(stage_);
  } else if (strategy_ != RootStrategy::kEverything) {
    phase_ = Phase::kDiagnose;
  } else if (!is_escape(stage_)) {
    begin_descent(stage_ == Stage::kDescent ? Stage::kEscape : Stage::kSecondEscape);
  } else {
    phase_ =
        relocations_ <= context_.options.integer(kRestarts) ? Phase::kRelocate : Phase::kDiagnose;
  }
  return Status::kContinue;
}

// In turn: around x0, around a tenth of it, and around 0.
void RootFinder::place_restart(Vector x) const {
  const Space& unknowns = context_.spaces.unknowns;
  const RandomStream random(relocations_);
  const double size =
      std::max(unknowns.norm(x0_), 1.0) / std::sqrt(static_cast<double>(unknowns.global_size()));
  const double shrink = std::array{0.0, 1.0, 0.1}[relocations_ % 3];
  for (Index j = 0; j < length(x); ++j) {
    x[j] = shrink * x0_[j] +
           0.3 * (shrink > 0 ? shrink * size : 1) * random.normal(unknowns.offset() + j);
  }
}

// The second descent starts next to x0, off any symmetry that held the first; restarts go further.
void RootFinder::relocate() {
  Point& start = descent_.scratch();
  if (relocations_ == 0) {
    fill_with_pattern(context_.spaces.unknowns, 1, start.x);
    for (Index j = 0; j < length(x0_); ++j) {
      const double nudge =
          0.01 * start.x[j] * (x0_[j] != 0 ? std::abs(x0_[j]) : descent_.scaling().typical(j));
      start.x[j] = x0_[j] + context_.bounds.step_inside(j, x0_[j], nudge);
    }
  } else {
    place_restart(start.x);
  }
  context_.bounds.project(start.x);
  start.merit = context_.evaluator.residual(start.x, start.f);
  if (start.merit == kInfinity && relocations_ == 0) {
    copy(x0_, start.x);
    start.merit = context_.evaluator.residual(start.x, start.f);
  }
  ++relocations_;
  if (start.merit < kInfinity) {
    context_.progress.move_to(start);
    begin_descent(relocations_ == 1 ? Stage::kSecondDescent : Stage::kDescent);
  } else if (relocations_ > context_.options.integer(kRestarts)) {
    phase_ = Phase::kDiagnose;
  }
}

}  // namespace rootward
