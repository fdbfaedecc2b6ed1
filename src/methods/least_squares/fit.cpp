// The descent of a Fit. fit_ending.cpp decides what its end point is.
#include "methods/least_squares/fit.h"

#include "linalg/simd.h"

namespace rootward {
namespace {

constexpr Index kMostCorrections = 40;

bool can_afford_svd(const Problem& problem) {
  return problem.form == JacobianForm::kDense && std::min(problem.m, problem.n) <= 4096;
}
// The relative error in a parameter at which the descent may end.
constexpr double kAccuracy = 0x1p-26;

}  // namespace

Fit::Fit(Context& context, FitStrategy strategy)
    : context_(context),
      strategy_(strategy),
      linearization_(context.environment(), can_afford_svd(context.problem)),
      region_(context, linearization_),
      root_test_(context),
      verdict_(context),
      x0_(context.problem.n),
      column_norms_(context.problem.n),
      largest_norms_(context.problem.n),
      candidate_(context.make_point()) {
  region_.start(kMostCorrections);
}

void Fit::start() {
  const Options& options = context_.options;
  LinearizationPolicy policy;
  policy.is_bounded = context_.is_bounded();
  policy.uses_cgls = options.flag(kInnerSolver);
  linearization_.restart(policy);
  region_.start(strategy_ == FitStrategy::kCorrected ? kMostCorrections : 0);
  accelerates_ = strategy_ == FitStrategy::kGeodesic && options.flag(kGeodesicAcceleration) &&
                 !policy.uses_cgls;
  context_.evaluate_start();
  copy(context_.progress.current.x, x0_);
  root_test_.start();
  accuracy_ = Accuracy::kForward;
  start_norm_ = context_.progress.current.merit;
  candidate_.merit = kInfinity;
  rounds_ = 0;
  fixed_terms_ = 0;
  retreat_.start();
  has_had_full_rank_ = false;
  begin_descent();
}

void Fit::begin_descent() {
  phase_ = Phase::kLinearize;
  is_first_jacobian_ = true;
  takes_short_cuts_ = accuracy_ == Accuracy::kForward && suits_short_cut();
  last_image_ = 0;
  last_unjudged_fall_ = kInfinity;
}

Status Fit::step() {
  for (;;) {
    const Status status = advance();
    if (status == Status::kOk && context_.progress.current.merit == 0)
      context_.progress.gradient_norm = 0;
    if (status != Status::kContinue) return status;
    if ((phase_ == Phase::kLinearize || phase_ == Phase::kCorrect) &&
        context_.progress.has_uncounted_move())
      return status;
  }
}

Status Fit::advance() {
  switch (phase_) {
    case Phase::kLinearize:
      return linearize();
    case Phase::kPropose:
      return propose();
    case Phase::kEvaluate:
      return evaluate();
    case Phase::kJudge:
      return judge();
    case Phase::kRetreat:
      return retreat();
    case Phase::kNudge:
      return nudge();
    case Phase::kCorrect:
      correct();
      break;
    case Phase::kAccelerate:
      if (region_.accelerate()) {
        phase_ = Phase::kEvaluate;
      } else {
        region_.radius = region_.step().length / 2;
        phase_ = Phase::kPropose;
      }
      break;
    case Phase::kSnap:
      if (root_test_.snap_to_zero(region_.change(), true)) return root_test_.succeed();
      close_run();
      break;
  }
  return Status::kContinue;
}

Status Fit::linearize() {
  Progress& progress = context_.progress;
  const Point& current = progress.current;
  if (const Status status = root_test_.judge_by_norm(current.merit); status != Status::kContinue)
    return status;
  Jacobian& jacobian = linearization_.jacobian();
  const bool is_evaluated = linearization_.evaluate(current.x, current.f, accuracy_);
  if (!is_evaluated || !linearization_.measure_columns(current.f, current.merit, column_norms_)) {
    if (is_evaluated) jacobian.blame();
    phase_ = Phase::kRetreat;
    return Status::kContinue;
  }
  if (context_.is_bounded() && doubts_fixed_columns()) return Status::kContinue;
  // A residual that is vanishing may be on its way to a root with zero components.
  const bool is_vanishing = current.merit <= 1e-6 * start_norm_;
  if (takes_short_cuts_ && !is_vanishing && take_short_cut()) return Status::kContinue;
  has_terms_ = is_vanishing && root_test_.measure_terms(jacobian, current, false);
  remember_column_norms();
  survey();
  has_terms_ ? root_test_.renew(current) : root_test_.remember(current.x);
  has_had_full_rank_ = has_had_full_rank_ || linearization_.has_full_rank();
  gamble_ = Gamble::kNone;
  has_tried_full_step_ = false;
  if (std::exchange(is_first_jacobian_, false))
    begin_gamble(Gamble::kFirst, first_radius(region_.scaled_size_of_x()));
  takes_short_cuts_ = false;
  meets_gradient_tolerance_ = progress.gradient_norm <= context_.options.real(kGradientTolerance);
  phase_ = meets_gradient_tolerance_ ? Phase::kJudge : Phase::kPropose;
  return Status::kContinue;
}

// No probe of F can check the column of a fixed unknown. So one that would set the level of
// rounding must be seen in two Jacobians running.
bool Fit::doubts_fixed_columns() {
  const Point& current = context_.progress.current;
  const double terms = context_.spaces.unknowns.sum(sum_over(length(current.x), [&](Index j) {
    return context_.bounds.is_fixed(j) ? column_norms_[j] * std::abs(current.x[j]) : 0;
  }));
  return terms > std::max(16 * std::exchange(fixed_terms_, terms), 1e3 * current.merit);
}

void Fit::begin_gamble(Gamble gamble, double cautious_radius) {
  gamble_ = gamble;
  cautious_radius_ = cautious_radius;
  region_.radius = kInfinity;
}

double Fit::first_radius(double scaled_size_of_x) const {
  const auto m = static_cast<double>(context_.spaces.residuals.global_size());
  return std::max(scaled_size_of_x, 0.07 * std::sqrt(m) * context_.progress.current.merit);
}

void Fit::remember_column_norms() {
  for (Index j = 0; j < length(column_norms_); ++j) {
    largest_norms_[j] = std::max(is_first_jacobian_ ? 0 : largest_norms_[j], column_norms_[j]);
  }
}

// Scales the new Jacobian, and works out what the steps and the verdict need to know of it.
void Fit::survey() {
  const Space& unknowns = context_.spaces.unknowns;
  const Point& current = context_.progress.current;
  rescale();
  linearization_.set_forcing(current.merit, 0);
  region_.aim();
  const ConstVector gradient = region_.gradient();
  const Vector free_gradient = region_.trial().x;
  for (Index j = 0; j < length(gradient); ++j) {
    free_gradient[j] = context_.bounds.blocks(j, current.x[j], -gradient[j]) ? 0 : gradient[j];
  }
  context_.progress.gradient_norm = current.merit * unknowns.norm(free_gradient);
  terms_ = unknowns.sum(sum_over(
      length(gradient), [&](Index j) { return column_norms_[j] * std::abs(current.x[j]); }));
  rounding_ = 4 * kEpsilon * (1 + terms_ / current.merit);
  was_blocked_ = meets_gradient_tolerance_ = false;
}

void Fit::rescale() {
  const Space& unknowns = context_.spaces.unknowns;
  Diagonal& columns = linearization_.system().columns;
  if (linearization_.is_wide() || !linearization_.scales_columns()) {
    // With too few equations users expect the Euclidean shortest step, unless their units forbid
    // it.
    const double largest = unknowns.max(max_abs(largest_norms_));
    const auto is_outlier = [&](Index j) {
      return largest_norms_[j] > 0 && largest_norms_[j] < 1e-6 * largest;
    };
    const bool has_wide_gram = context_.problem.gram != nullptr && linearization_.is_wide();
    const bool is_uniform =
        has_wide_gram || (is_first_jacobian_ ? !unknowns.any_of(is_outlier) : columns.is_uniform());
    if (is_uniform) return columns.set_uniform(largest > 1e-300 ? 1 / largest : 1);
  }
  const Vector scales = columns.edit();
  for (Index j = 0; j < length(scales); ++j)
    scales[j] = largest_norms_[j] > 1e-300 ? 1 / largest_norms_[j] : 0;
}

// What an error in x_j is measured against, in units of |F|: x_j itself, or for one near zero the
// change that would double the cost.
double Fit::typical_size(Index j) const {
  const Point& current = context_.progress.current;
  return std::max(column_norms_[j] * std::abs(current.x[j]), current.merit);
}

// After a full step: whether the rate of convergence leaves so small an error that another
// Jacobian would only confirm it.
bool Fit::is_last_step(ConstVector change, double fall, double norm_before) {
  const double image = std::sqrt(fall) * norm_before;
  rate_ = image / std::exchange(last_image_, image);
  // Where the cost can measure it, the model's error along the step shows the rate as well.
  const double reached = context_.progress.current.merit / norm_before;
  if (fall > 1e-12) rate_ = std::max(rate_, std::abs((1 - reached) * (1 + reached) / fall - 1));
  return fall <= 1e-8 && square(rate_) * fall <= 1e-12 && rate_ < 0.5 &&
         context_.spaces.unknowns.all_of([&](Index j) {
           // The step may have left out a column that is tiny beside its scale.
           return rate_ * column_norms_[j] * std::abs(change[j]) <= kAccuracy * typical_size(j) &&
                  column_norms_[j] >= 1e-10 * largest_norms_[j];
         });
}

void Fit::finish_early() {
  context_.progress.gradient_norm *= rate_;
  linearization_.target().discount(rate_);
  stop(true);
}

Status Fit::propose() {
  const Step& step = region_.propose();
  if (gamble_ != Gamble::kNone) {
    if (!(step.length > 1.25 * cautious_radius_)) gamble_ = Gamble::kNone;
    region_.radius = cautious_radius_;
  }
  if (std::isnan(step.fall)) {
    return context_.progress.give_up(Status::kEvaluationFailed, "no step at |F| = %.6g: %s",
                                     context_.progress.current.merit,
                                     context_.evaluator.fault().text());
  }
  const double fall = region_.free_fall();
  const bool is_limited_by_differences = is_differenced_forward() && step.is_full && fall < 1e-12;
  const double negligible =
      std::max(1e-18, square(4 * kEpsilon * terms_ / context_.progress.current.merit));
  // Below the rounding of the cost, only undamped steps that go on shrinking are worth taking.
  const bool is_spent =
      fall <= 16 * rounding_ && !(step.is_full && fall < 0.9 * last_unjudged_fall_);
  if (step.length == 0 || fall <= negligible || is_limited_by_differences || is_spent) {
    gamble_ = Gamble::kNone;
    // In a narrow valley a damped step can gain nothing where the full one still would.
    if (!step.is_full && !std::exchange(has_tried_full_step_, true)) {
      begin_gamble(Gamble::kLast, region_.radius);
    } else {
      stop(step.is_full && fall < 1e-12);
    }
  } else {
    // On a very short step the second difference would be rounding alone.
    phase_ = accelerates_ && !step.is_full && fall > 1e4 * rounding_ ? Phase::kAccelerate
                                                                     : Phase::kEvaluate;
  }
  return Status::kContinue;
}

// The error of a forward difference biases x by about that share of its statistical error, times
// the condition number. It is larger for a parameter with a large offset. The worst case is rare,
// so the estimate takes an eighth of it.
bool Fit::needs_central_differences() {
  const Spaces& spaces = context_.spaces;
  const Index n = length(column_norms_);
  const double largest = spaces.unknowns.max(max_over(n, [&](Index j) { return typical_size(j); }));
  const double least =
      1 / spaces.unknowns.max(max_over(n, [&](Index j) { return 1 / typical_size(j); }));
  const double deviation = context_.progress.current.merit /
                           std::sqrt(static_cast<double>(spaces.residuals.global_size()));
  const double amplification =
      square(linearization_.condition()) / static_cast<double>(spaces.unknowns.global_size());
  return !(0x1p-29 * largest / least * amplification * deviation <= kAccuracy * least);
}

void Fit::stop(bool is_converged) {
  if (!is_differenced_forward() || (is_converged && !needs_central_differences())) {
    phase_ = Phase::kJudge;
    return;
  }
  takes_short_cuts_ = false;
  last_image_ = 0;
  accuracy_ = Accuracy::kCentral;
  region_.radius = std::max(
      {region_.radius, 1e-3 * region_.scaled_size_of_x(), 1e-3 * context_.progress.current.merit});
  last_unjudged_fall_ = kInfinity;
  phase_ = Phase::kLinearize;
}

Status Fit::evaluate() {
  region_.evaluate();
  const Step& step = region_.step();
  if (gamble_ == Gamble::kNone && region_.trials() == 1 && region_.reached() == kInfinity)
    was_blocked_ = true;
  // A first step beyond the cautious radius stands only if the problem proves linear along it.
  const Gamble gamble = std::exchange(gamble_, Gamble::kNone);
  if (gamble != Gamble::kNone &&
      !(std::abs(region_.gain() - 1) < (gamble == Gamble::kFirst ? 1e-3 : 0.9))) {
    phase_ = Phase::kPropose;
    return Status::kContinue;
  }
  const bool is_unjudged = step.fall <= 16 * rounding_;
  if (is_unjudged ? square(region_.reached()) <= 1 + 16 * rounding_ : region_.improves()) {
    const double norm_before = context_.progress.current.merit;
    const double gradient_before = context_.progress.gradient_norm;
    region_.accept();
    if (region_.trials() > 1 || !step.is_full || step.fall != region_.free_fall()) {
      last_image_ = 0;
    } else if (is_last_step(region_.change(), step.fall, norm_before) &&
               !context_.options.find(kGradientTolerance)) {
      context_.progress.gradient_norm = gradient_before;
      finish_early();
      return Status::kContinue;
    }
    if (is_unjudged && region_.free_fall() <= 16 * rounding_)
      last_unjudged_fall_ = region_.free_fall();
    if (const Status status = root_test_.judge_by_norm(context_.progress.current.merit);
        status != Status::kContinue)
      return status;
  }
  if (is_unjudged && region_.is_at_iterate()) {
    phase_ = Phase::kLinearize;
  } else if (!is_unjudged && region_.can_correct() && wants_correction()) {
    phase_ = Phase::kCorrect;
  } else if (has_terms_ && region_.is_at_iterate()) {
    phase_ = Phase::kSnap;
  } else {
    close_run();
  }
  return Status::kContinue;
}

// Where the model removes most of F, as in a root problem, the run is Broyden's. Elsewhere the
// update would mislead, and corrections only recover the predicted fall along a curved valley.
bool Fit::wants_correction() const {
  const double fall = region_.step().fall;
  if (fall > 0.75) return region_.is_contracting();
  const auto shortfall = [&](double reached) { return square(reached) - (1 - 0.75 * fall); };
  return shortfall(region_.reached()) > 0 &&
         (region_.trials() == 1 ||
          shortfall(region_.reached()) < 0.9 * shortfall(region_.reached_before()));
}

void Fit::correct() {
  if (!(region_.correct(region_.step().fall > 0.75) <= region_.step().length)) return close_run();
  region_.take_correction();
  phase_ = Phase::kEvaluate;
}

void Fit::close_run() { phase_ = region_.close() ? Phase::kLinearize : Phase::kPropose; }

}  // namespace rootward
