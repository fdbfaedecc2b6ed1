#include "methods/roots/diagnosis.h"

namespace rootward {

RootDiagnosis::RootDiagnosis(Context& context, Linearization& linearization, RootTest& test)
    : context_(context),
      linearization_(linearization),
      test_(test),
      check_(context),
      norms_(context.problem.n),
      sizes_(context.problem.n) {}

// Whether no unknown, moved by its own size, would change |F| by a thousandth to first order.
bool RootDiagnosis::is_stationary(const Point& point, Point& scratch) {
  Jacobian& jacobian = linearization_.jacobian();
  if (!jacobian.has_transpose()) return false;
  scale(1 / point.merit, point.f, scratch.f);
  const Vector gradient = scratch.x;
  jacobian.apply_transposed(scratch.f, gradient);
  return context_.spaces.unknowns.all_of([&](Index j) {
    return std::abs(gradient[j]) <= 1e-3 * std::max(norms_[j], point.merit / sizes_[j]) ||
           context_.bounds.blocks(j, point.x[j], -gradient[j]);
  });
}

Status RootDiagnosis::explain(ConstVector x0, bool was_blocked, Point& scratch) {
  Progress& progress = context_.progress;
  const Point& best = progress.best();
  Jacobian& jacobian = linearization_.jacobian();
  const Message earlier_fault = context_.evaluator.fault();
  if (!linearization_.evaluate(best.x, best.f, Accuracy::kCentral) ||
      !test_.measure_terms(jacobian, best, true)) {
    return progress.give_up(Status::kEvaluationFailed,
                            "no Jacobian at the best point, where |F| = %.6g: %s", best.merit,
                            context_.evaluator.fault().text());
  }
  if (test_.level(best.f) <= 1e-10) {
    return progress.give_up(
        Status::kStalled, "stalled at |F| = %.3g, near the rounding level of F's terms; %s",
        best.merit,
        test_.has_tolerance() ? "residual_tolerance is too small for these units"
                              : "values of F around x do not confirm a root");
  }

  for (Index j = 0; j < length(x0); ++j) {
    const double size = std::max(std::abs(best.x[j]), std::abs(x0[j]));
    sizes_[j] = size > 0 ? size : 1;
  }
  if (jacobian.has_transpose()) {
    jacobian.column_norms(norms_);
  } else {
    fill(norms_, 0);
  }
  // A column that is wrongly zero must be probed too.
  for (Index j = 0; j < length(x0); ++j)
    norms_[j] = std::max(norms_[j], (jacobian.has_transpose() ? 1e-2 : 1) * best.merit / sizes_[j]);
  const auto outcome = check_.along_a_direction(jacobian, best, norms_, sizes_, scratch);
  if (outcome == DerivativeCheck::Outcome::kDisagrees && context_.problem.has_derivative()) {
    return progress.give_up(Status::kStalled, "stalled at |F| = %.6g; %s", best.merit,
                            check_.describe_mismatch(jacobian, best, scratch).text());
  }
  if (outcome == DerivativeCheck::Outcome::kAgrees && is_stationary(best, scratch)) {
    return progress.give_up(Status::kNoRootFound,
                            "no root found: |F| = %.9g at a stationary point of |F|%s; there may "
                            "be none, or try another start or the option \"restarts\"",
                            best.merit, context_.is_bounded() ? " within the bounds" : "");
  }
  if (was_blocked || outcome == DerivativeCheck::Outcome::kUndefined) {
    return progress.give_up(Status::kEvaluationFailed, "blocked at |F| = %.6g: on the way down, %s",
                            best.merit, earlier_fault.text());
  }
  return progress.give_up(Status::kStalled,
                          "stalled at |F| = %.6g; F may have no root, or be noisy (then set "
                          "residual_tolerance) or not smooth",
                          best.merit);
}

}  // namespace rootward
