#include "models/knots/knot_method.h"

namespace rootward::knots {
namespace {

// With this relative doubt about the function itself, no result counts as a success.
constexpr double kUnresolved = 0.02;

}  // namespace

KnotMethod::KnotMethod(Context& context)
    : context_(context), model_(knot_model(context.problem)), pins_(model_.description.own_pins()) {
  static_cast<KnotState&>(*context.model_state).is_claimed = true;
}

Functional& KnotMethod::functional() const {
  if (data_) return *data_;
  return *integrals_;
}

void KnotMethod::create_functional() {
  const Description& description = model_.description;
  if (description.samples) {
    data_ = std::make_unique<DataFunctional>(*description.samples, context_.evaluator);
    return;
  }
  const double samples =
      context_.options.find(kSamples).value_or(std::clamp<Index>(model_.count, 2048, 1 << 16));
  const Index panels =
      std::min(static_cast<Index>(samples) / kTerms, 1 + description.capacity() / 16);
  integrals_ = std::make_unique<IntegralFunctional>(description, panels, context_.evaluator,
                                                    context_.model_state->user);
}

Points KnotMethod::starting_knots() const {
  const Description& description = model_.description;
  if (!model_.shows_all_knots()) return description.even_knots(model_.count);
  Points knots{description.lower};
  knots.insert(knots.end(), context_.progress.current.x.begin(), context_.progress.current.x.end());
  knots.push_back(description.upper);
  for (double& knot : knots) knot = description.x_unit().from_user(knot);
  const double span = knots.back() - knots.front();
  const auto crowds = [&](double left, double right) { return !(right - left > 1e-100 * span); };
  if (std::ranges::adjacent_find(knots, crowds) != knots.end() ||
      !std::ranges::includes(knots, pins_)) {
    fail(Status::kInvalidArgument,
         "x0 must hold the interior knots: increasing, inside (%.15g, %.15g), and with the pins "
         "among them; or call rw_knots_start",
         description.lower, description.upper);
  }
  return knots;
}

void KnotMethod::start() {
  if (context_.options.find(kGradientTolerance)) {
    fail(Status::kInvalidArgument,
         "a free-knot problem would ignore \"gradient_tolerance\"; give it a tolerance on the "
         "error instead");
  }
  current_.knots = starting_knots();
  create_functional();
  functional().evaluate(current_);
  if (!std::isfinite(current_.energy)) {
    fail(Status::kEvaluationFailed,
         "the energy at the starting knots overflows; rescale the problem");
  }
  const Description& description = model_.description;
  const double order = description.task == Task::kEquation ? 1 : description.samples ? 0 : 2;
  const Index most = std::min(context_.options.integer(kMaxKnotsOption), description.capacity());
  counts_ = CountSearch(model_.tolerance, order, length(pins_), most);
  passing_.knots.clear();
  prepare();
  begin(model_.is_adaptive() ? std::clamp(most, length(pins_), model_.count) : model_.count);
  publish();
}

Status KnotMethod::step() {
  Status status = improve();
  error_estimate_ = kNaN;
  if (status != Status::kContinue && data_) round_knots();
  if (status == Status::kOk) status = model_.is_adaptive() ? try_another_count() : conclude();
  publish();
  return status;
}

// The user's x may be coarser than ours, as timestamps are: the values must suit the knots shown.
void KnotMethod::round_knots() {
  const Unit& unit = data_->units().x;
  if (std::abs(unit.origin) < 100 * unit.scale) return;
  const Points shown = model_.description.to_user(current_.knots);
  for (Index j = 1; j < current_.element_count(); ++j) current_.knots[j] = unit.from_user(shown[j]);
  data_->refresh(current_);
}

Status KnotMethod::try_another_count() {
  const double error = functional().relative_error(current_);
  if (error <= model_.tolerance) passing_ = current_;
  const double floor = integrals_ ? integrals_->panels().uncertainty : 0;
  const bool is_at_floor = floor > model_.tolerance && floor > std::min(0.7 * error, kUnresolved);
  const bool is_hopeless = passing_.knots.empty() && (current_.is_exact || is_at_floor);
  const std::optional<Index> next = counts_.next(current_.interior_count(), error);
  if (next && !is_hopeless) {
    begin(*next);
    return Status::kContinue;
  }
  if (!passing_.knots.empty()) {
    std::swap(current_, passing_);
    return context_.progress.succeed("the error estimate is within the tolerance");
  }
  return context_.progress.give_up(Status::kStalled,
                                   "the relative error is %.3g with %" PRId64
                                   " knots, above tolerance = %g; %s",
                                   error, current_.interior_count(), model_.tolerance,
                                   is_hopeless ? "rounding, noise or a singularity allows no less"
                                               : "no more knots are allowed (see max_knots)");
}

Status KnotMethod::conclude() {
  if (integrals_ && integrals_->panels().uncertainty > kUnresolved) {
    return context_.progress.give_up(
        Status::kStalled,
        "%s could not be resolved near x = %.15g: it is too singular, noisy or oscillatory there",
        model_.description.curves[kSource].name, integrals_->panels().uncertain_at);
  }
  return context_.progress.succeed(current_.is_exact ? "the spline is exact, to rounding"
                                                     : "no move of the knots lowers the error");
}

void KnotMethod::publish() {
  Progress& progress = context_.progress;
  const Units& units = functional().units();
  // The spline on show is always the one at hand, so no earlier point may be kept as the best.
  progress.current.merit = kInfinity;
  progress.move_to(progress.current);
  model_.show(current_.knots, progress.current.x);
  const double energy = units.energy.to_user(current_.energy - current_.surcharge);
  progress.current.merit =
      std::min(std::isnan(energy) ? kInfinity : energy, std::numeric_limits<double>::max());
  double squares = 0;
  for (Index j = 1; j < current_.element_count(); ++j) {
    const Node& node = current_.nodes[j];
    if (!is_pinned(pins_, current_.knots[j])) squares += square(node.bend * node.imbalance);
  }
  progress.gradient_norm = std::sqrt(squares) * units.energy.scale / units.x.scale;
  error_estimate_ = kNaN;
}

void KnotMethod::require_spline() const {
  if (context_.progress.current.merit == kInfinity) {
    fail(Status::kInvalidArgument, "there is no spline until a start has succeeded");
  }
}

std::optional<double> KnotMethod::result(std::string_view name) const {
  if (name != "knots" && name != "error_estimate") return std::nullopt;
  require_spline();
  if (name == "knots") return current_.interior_count();
  if (std::isnan(error_estimate_)) error_estimate_ = functional().relative_error(current_);
  return error_estimate_;
}

void KnotMethod::get_spline(double* knots, double* values, double* relu_weights) const {
  require_spline();
  const Points shown = model_.description.to_user(current_.knots);
  const Unit& unit = functional().units().value;
  const Index last = current_.element_count();
  if (knots != nullptr) std::ranges::copy(shown, knots);
  double previous_slope = 0;
  for (Index j = 0; j <= last; ++j) {
    if (values != nullptr) values[j] = unit.to_user(current_.values[j]);
    if (relu_weights == nullptr) continue;
    const double slope = j == last ? previous_slope
                                   : unit.scale * (current_.values[j + 1] - current_.values[j]) /
                                         (shown[j + 1] - shown[j]);
    relu_weights[j] = slope - std::exchange(previous_slope, slope);
  }
}

}  // namespace rootward::knots
