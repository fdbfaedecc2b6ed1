#include "models/knots/description.h"

#include "base/buffer.h"
#include "models/knots/equidistribution.h"

namespace rootward::knots {
namespace {

Description on_interval(Task task, double lower, double upper) {
  const double span = upper - lower;
  if (!(std::isfinite(span) && span > 0)) {
    fail(Status::kInvalidArgument, "the interval (%g, %g) must be finite, with lower < upper",
         lower, upper);
  }
  if (span < 1e-40 || span > 1e40 || span < 1e-12 * std::abs(lower)) {
    fail(
        Status::kInvalidArgument,
        "the interval (%.17g, %.17g) must have a length from 1e-40 to 1e40, and above 1e-12 of its "
        "distance from zero; shift or rescale x",
        lower, upper);
  }
  Description description;
  description.task = task;
  description.lower = lower;
  description.upper = upper;
  return description;
}

void require_equation(Task task, const char* what) {
  if (task == Task::kEquation) return;
  fail(Status::kInvalidArgument, "only an equation has %s; this model is a fit", what);
}

}  // namespace

Description Description::fit(ConstVector x, ConstVector y, ConstVector weights) {
  Description description;
  description.samples = std::make_shared<const Samples>(clean_samples(x, y, weights));
  description.lower = description.samples->units.x.origin;
  description.upper = description.samples->upper;
  return description;
}

Description Description::approximation(rw_curve_fn u, rw_curve_fn weight, double lower,
                                       double upper) {
  Description description = on_interval(Task::kApproximation, lower, upper);
  description.curves = {Curve{"u", u, 0}, Curve{"a", nullptr, 0}, Curve{"weight", weight, 1}};
  description.ends.fill({0, 1, 0});
  return description;
}

Description Description::equation(rw_curve_fn f, double lower, double upper) {
  Description description = on_interval(Task::kEquation, lower, upper);
  description.curves = {Curve{"f", f, 0}, Curve{"a", nullptr, 1}, Curve{"r", nullptr, 0}};
  return description;
}

void Description::set_coefficient(Role role, double constant, rw_curve_fn function) {
  require_equation(task, "coefficients");
  const bool is_valid = constant < kInfinity && (role == kDiffusion ? constant > 0 : constant >= 0);
  if (function == nullptr && !is_valid) {
    fail(Status::kInvalidArgument, "%s = %g; it must be finite and %s", curves[role].name, constant,
         role == kDiffusion ? "positive" : "not negative");
  }
  curves[role].function = function;
  curves[role].constant = function == nullptr ? constant : 0;
}

void Description::set_end(Index side, const End& end) {
  require_equation(task, "boundary conditions");
  if (side != ROOTWARD_LEFT_END && side != ROOTWARD_RIGHT_END) {
    fail(Status::kInvalidArgument, "side must be ROOTWARD_LEFT_END or ROOTWARD_RIGHT_END");
  }
  const double divisor = end.is_dirichlet() ? end.alpha : end.beta;
  if (!all_finite(std::array{end.beta, end.alpha / divisor, end.value / divisor})) {
    fail(
        Status::kInvalidArgument,
        "the boundary condition %g u + %g u' = %g must be finite (not NaN), with a term in u or u'",
        end.alpha, end.beta, end.value);
  }
  const bool is_left = side == ROOTWARD_LEFT_END;
  if (!end.is_dirichlet() && (is_left ? -1 : 1) * end.alpha / end.beta < 0) {
    fail(Status::kInvalidArgument,
         "the Robin condition %g u + %g u' feeds energy in, so there may be no minimum; at the %s "
         "signs",
         end.alpha, end.beta,
         is_left ? "left end alpha and beta need opposite" : "right end alpha and beta need equal");
  }
  ends[side] = end;
}

void Description::set_pins(ConstVector given) {
  for (Index i = 0; i < length(given); ++i) {
    if (given[i] > lower && given[i] < upper) continue;
    fail(Status::kInvalidArgument, "pins[%" PRId64 "] = %.15g is not inside (%.15g, %.15g)", i,
         given[i], lower, upper);
  }
  Points sorted(given.begin(), given.end());
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  for (Index i = 0; i <= length(sorted) && !sorted.empty(); ++i) {
    const double left = i > 0 ? sorted[i - 1] : lower;
    const double right = i < length(sorted) ? sorted[i] : upper;
    if (right - left > least_width(samples ? left - lower : left, upper - lower)) continue;
    fail(Status::kInvalidArgument, "knots at %.17g and %.17g are too close to pin", left, right);
  }
  pins = std::move(sorted);
}

Index Description::capacity() const {
  if (samples) return std::min(samples->size() - 2, kMaxKnots);
  const double span = upper - lower;
  const double width = 4 * least_width(std::max(std::abs(lower), std::abs(upper)), span);
  return static_cast<Index>(std::min<double>(span / width, kMaxKnots));
}

void Description::require_count(Index count) const {
  if (count < 0 || count > kMaxKnots) {
    fail(Status::kInvalidArgument, "knots = %" PRId64 "; it must be from 0 to %" PRId64, count,
         kMaxKnots);
  }
  if (count < length(pins)) {
    fail(Status::kInvalidArgument,
         "knots = %" PRId64 " is fewer than the %" PRId64 " pins, which count among the knots",
         count, length(pins));
  }
  if (count > capacity()) {
    fail(Status::kInvalidArgument,
         "knots = %" PRId64 " is too many: %s carry at most %" PRId64 " interior knots", count,
         samples ? "the data's distinct x with weights above zero" : "the doubles in the interval",
         capacity());
  }
  require_memory(100 * static_cast<double>(count), "this many knots", "ask for fewer");
}

void Description::require_tolerance(double tolerance) const {
  if (!(tolerance > 0 && tolerance < kInfinity)) {
    fail(Status::kInvalidArgument, "tolerance = %g; it must be finite and positive", tolerance);
  }
  require_count(length(pins));
  if (samples && samples->scatter > square(tolerance) * samples->norm) {
    fail(Status::kInvalidArgument,
         "tolerance = %g is below %g, the relative scatter among points with the same x", tolerance,
         std::sqrt(samples->scatter / samples->norm));
  }
}

Points Description::own_pins() const {
  Points own = pins;
  for (double& pin : own) pin = x_unit().from_user(pin);
  return own;
}

Points Description::even_knots(Index count) const {
  Points knots;
  spread_knots({x_unit().from_user(lower), x_unit().from_user(upper)}, {0, 1}, own_pins(), count,
               knots);
  return knots;
}

Points Description::to_user(const Points& knots) const {
  Points result = knots;
  if (!samples) return result;
  const Unit unit = x_unit();
  const Index last = length(knots) - 1;
  result.front() = lower;
  result.back() = upper;
  auto pin = pins.begin();
  for (Index j = 1; j < last; ++j) {
    const bool is_pin = pin != pins.end() && unit.from_user(*pin) == knots[j];
    result[j] = is_pin ? *pin++ : unit.to_user(knots[j]);
    if (result[j] <= result[j - 1]) result[j] = std::nextafter(result[j - 1], kInfinity);
  }
  for (Index j = last - 1; j > 0; --j) {
    if (result[j] >= result[j + 1]) result[j] = std::nextafter(result[j + 1], -kInfinity);
  }
  return result;
}

}  // namespace rootward::knots
