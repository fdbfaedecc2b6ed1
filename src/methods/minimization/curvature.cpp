#include "methods/minimization/curvature.h"

namespace rootward {
namespace {

// Up to these sizes a dense Hessian is formed from products or differences: at once, or as a
// resort.
constexpr Index kAlwaysDense = 12;
constexpr Index kDenseFromGradients = 300;
constexpr Index kDenseFromValues = 60;
// Beyond this, products are preferred where both forms are given.
constexpr Index kDenseByChoice = 500;

bool affords_dense(const Problem& problem) {
  if (problem.hessian != nullptr) {
    return problem.hessian_product == nullptr || problem.n <= kDenseByChoice;
  }
  const bool is_cheap = problem.gradient != nullptr || problem.hessian_product != nullptr;
  return problem.n <= (is_cheap ? kDenseFromGradients : kDenseFromValues);
}

}  // namespace

Curvature::Curvature(Context& context, CallbackObjective& objective)
    : context_(context),
      objective_(objective),
      products_(objective, context.problem.n),
      sizes_(context.problem.n),
      scale_(context.problem.n),
      direction_(context.problem.n) {
  if (affords_dense(context.problem)) require_dense();
}

void Curvature::require_dense() {
  if (!dense_) dense_.emplace(objective_, context_.problem.n, context_.evaluator.counts);
}

void Curvature::start() {
  if (dense_) dense_->start();
  refresh();
}

void Curvature::refresh() {
  const Site site{context_.progress.current.x, context_.progress.current.f};
  products_.move_to(site);
  if (dense_) dense_->move_to(site);
}

bool Curvature::prefers_dense() const {
  return dense_ && (context_.problem.hessian != nullptr || context_.problem.n <= kAlwaysDense);
}

// Eisenstat and Walker's second forcing term, and no more accuracy than the answer needs.
Effort Curvature::effort(double last_ratio, double gradient_tolerance) const {
  const double least = objective_.has_second_derivatives() ? 1e-6 : 1e-4;
  const double needed = gradient_tolerance / context_.progress.gradient_norm / 2;
  const double forcing = std::clamp(square(last_ratio), least, 0.1);
  return {std::max(forcing, std::min(needed, 0.5)), 2 * context_.problem.n + 20};
}

ConstVector Curvature::equilibrate(bool is_dense) {
  const Point& point = context_.progress.current;
  for (Index j = 0; j < length(sizes_); ++j) sizes_[j] = objective_.sizes().size(j, point.x[j]);
  model(is_dense).equilibrate(sizes_, scale_);
  return scale_;
}

const Buffer* Curvature::find_negative_curvature(bool is_dense, ConstVector scale) {
  const Point& point = context_.progress.current;
  const Index n = context_.problem.n;
  const bool is_given = objective_.has_second_derivatives();
  if (!is_given && context_.options.find(kGradientTolerance)) return nullptr;
  is_dense = dense_ && (is_dense || prefers_dense());
  if (is_dense) scale = equilibrate(true);
  if (context_.bounds.any()) {
    for (Index j = 0; j < n; ++j) {
      const bool is_held = context_.bounds.blocks(j, point.x[j], -point.f[j]);
      sizes_[j] = is_held ? 0 : (scale.empty() ? 1 : scale[j]);
    }
    scale = sizes_;
  }
  // Without second derivatives the search is a short one, unless the start itself was stationary.
  const bool is_thorough = is_given || context_.progress.moves() == 0;
  const Index brief = objective_.differences() != nullptr ? 3 : 10;
  QuadraticModel& chosen = model(is_dense);
  chosen.set_scale(scale);
  return chosen.find_negative_curvature(is_thorough ? std::min<Index>(2 * n + 20, 5000) : brief,
                                        direction_)
             ? &direction_
             : nullptr;
}

bool is_badly_scaled(ConstVector scale, ConstVector present_scale) {
  double sum = 0;
  double squares = 0;
  for (Index j = 0; j < length(scale); ++j) {
    const double logarithm =
        std::log(present_scale.empty() ? scale[j] : scale[j] / present_scale[j]);
    sum += logarithm;
    squares += square(logarithm);
  }
  const auto n = static_cast<double>(length(scale));
  return squares / n - square(sum / n) > square(0.45);
}

}  // namespace rootward
