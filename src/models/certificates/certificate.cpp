#include "models/certificates/certificate.h"

#include "models/certificates/guarantees.h"
#include "models/certificates/jacobian_range.h"
#include "models/lipschitz_model.h"
#include "models/table.h"

namespace rootward {
namespace {

void require_certifiable(const Problem& problem, ConstVector x0) {
  if (problem.kind == kMinimization || problem.distribution.is_split()) {
    fail(Status::kUnsupported, "certificates are for systems of equations on one process");
  }
  require_complete(problem);
  Table{x0.data(), problem.n, 1}.require_finite("start");
}

}  // namespace

Certificate::Certificate(const Problem& problem, void* user, ConstVector x0,
                         std::optional<double> lipschitz) {
  require_certifiable(problem, x0);
  const auto* model = dynamic_cast<const LipschitzModel*>(problem.model.get());
  if (!lipschitz && model == nullptr) {
    fail(Status::kInvalidArgument,
         "give a Lipschitz constant of the Jacobian; only quadratic systems and shallow networks "
         "compute their own");
  }
  Context context(problem);
  (context.model_state ? context.model_state->user : context.evaluator.user) = user;
  context.evaluator.start();
  copy(x0, context.progress.current.x);
  context.evaluate_start();
  residual_norm_ = context.progress.current.merit;
  // More equations than unknowns cannot be independent, so sigma stays 0.
  if (problem.m <= problem.n) {
    const JacobianRange range = bound_jacobian(context, lipschitz.value_or(kInfinity));
    least_singular_value_ = range.least;
    const double rounding = 4 * kEpsilon * (residual_norm_ + range.greatest * norm(x0));
    if (range.least > 0) newton_length_ = (residual_norm_ + rounding) / range.least;
  }
  // No guarantee reaches beyond two Newton lengths, so gamma need hold no further.
  lipschitz_ = lipschitz ? *lipschitz : model->lipschitz(x0, 2 * newton_length_);
  if (newton_length_ < kInfinity && lipschitz_ < kInfinity) {
    proximity_ = lipschitz_ / least_singular_value_ * newton_length_;
  }
  if (const double floor = lipschitz ? 0 : model->least_singular_value(); floor > 0) {
    any_start_residual_ = kBroydenProximity * floor * (floor / lipschitz_);
  }
}

double Certificate::get(const char* name) const {
  const auto distance = [&](std::optional<double> radius) {
    return radius ? *radius * newton_length_ : kInfinity;
  };
  const auto flag = [](std::optional<double> radius) { return radius ? 1.0 : 0.0; };
  const std::optional<double> undamped = undamped_radius(proximity_);
  const std::initializer_list<std::pair<std::string_view, double>> values{
      {"residual_norm", residual_norm_},
      {"lipschitz", lipschitz_},
      {"mu", 2 / least_singular_value_},
      {"proximity", proximity_},
      {"root_guaranteed", flag(root_radius(proximity_))},
      {"root_radius", distance(root_radius(proximity_))},
      {"max_step_size", flag(damped_radius(proximity_))},
      {"damped_radius", distance(damped_radius(proximity_))},
      {"theorem_2_step_size", theorem_2_step_size(proximity_)},
      {"broyden_guaranteed", flag(undamped)},
      {"broyden_radius", distance(undamped)},
      {"any_start_residual", any_start_residual_}};
  Message names;
  for (const auto& [known, value] : values) {
    if (known == name) return value;
    names.append(" %s", known.data());
  }
  fail(Status::kInvalidArgument, "unknown name \"%.80s\"; a certificate has:%s", name,
       names.text());
}

double Certificate::rate(double step_size) const {
  if (!(step_size > 0)) fail(Status::kInvalidArgument, "step_size = %g must be above 0", step_size);
  return damped_rate(proximity_, step_size).value_or(kInfinity);
}

}  // namespace rootward
