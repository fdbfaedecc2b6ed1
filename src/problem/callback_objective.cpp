#include "problem/callback_objective.h"

namespace rootward {

CallbackObjective::CallbackObjective(const Problem& problem, Evaluator& evaluator,
                                     const Bounds& bounds)
    : problem_(problem),
      evaluator_(evaluator),
      bounds_(bounds),
      sizes_(problem.n),
      point_(problem.n),
      base_gradient_(problem.n),
      shifted_gradient_(problem.n) {
  if (problem.gradient == nullptr) differences_.emplace(problem.n, evaluator, bounds, sizes_);
}

void CallbackObjective::start(ConstVector x) {
  sizes_.start(x);
  if (differences_) differences_->start();
}

void CallbackObjective::settle_at(ConstVector x) {
  sizes_.record(x);
  if (differences_) differences_->keep_steps();
}

bool CallbackObjective::gradient(ConstVector x, double value, Vector gradient) {
  return differences_ ? differences_->evaluate(x, value, gradient)
                      : evaluator_.gradient(x, gradient);
}

bool CallbackObjective::call_action(const char* name, rw_action_fn action, ConstVector x,
                                    ConstVector v, Vector product) {
  return action != nullptr && evaluator_.call(name, product, [&](void* user) {
    ++evaluator_.counts.products;
    return action(problem_.n, x.data(), v.data(), product.data(), user);
  });
}

// Empty if there is none.
ConstVector CallbackObjective::gradient_at(const Site& site) {
  // A differenced one may have been taken with other steps, whose error would not cancel.
  if (!site.gradient.empty() && !differences_) return site.gradient;
  return gradient(site.x, kNaN, base_gradient_) ? ConstVector(base_gradient_) : ConstVector();
}

// The multiple of v that changes the variables which it moves most by this fraction of their size.
double CallbackObjective::step_along(ConstVector x, ConstVector v, double fraction) const {
  const double peak = max_abs(v);
  double overlap = 0;
  double squares = 0;
  for (Index j = 0; j < length(x); ++j) {
    const double share = std::abs(v[j]) / peak;
    overlap += share * std::max(sizes_.size(j, x[j]),
                                differences_ ? 0x1p17 * differences_->kept_step(j) : 0);
    squares += share * share;
  }
  return fraction * overlap / squares / peak;
}

bool CallbackObjective::hessian(const Site& site, Matrix hessian) {
  if (problem_.hessian != nullptr && evaluator_.hessian(site.x, hessian)) return true;
  if (!(problem_.hessian_product != nullptr ? columns_from_products(site, hessian)
                                            : columns_from_gradients(site, hessian))) {
    return false;
  }
  for (Index j = 0; j < problem_.n; ++j) {
    for (Index i = j + 1; i < problem_.n; ++i)
      hessian(i, j) = hessian(i, j) / 2 + hessian(j, i) / 2;
  }
  return true;
}

bool CallbackObjective::columns_from_products(const Site& site, Matrix hessian) {
  fill(point_, 0);
  for (Index j = 0; j < problem_.n; ++j) {
    point_[j] = 1;
    if (!call_action("Hessian product", problem_.hessian_product, site.x, point_,
                     hessian.column(j))) {
      return columns_from_gradients(site, hessian);
    }
    point_[j] = 0;
  }
  return true;
}

bool CallbackObjective::columns_from_gradients(const Site& site, Matrix hessian) {
  const ConstVector base = gradient_at(site);
  if (base.empty()) return false;
  ++evaluator_.counts.hessians;
  copy(site.x, point_);
  for (Index j = 0; j < problem_.n; ++j) {
    if (bounds_.is_fixed(j)) {
      fill(hessian.column(j), 0);
    } else if (!difference_column(base, j, hessian.column(j))) {
      return false;
    }
  }
  return true;
}

// Lengthens a step that rounding swallows, and reverses and shortens one that has no value.
bool CallbackObjective::difference_column(ConstVector gradient, Index j, Vector column) {
  const double x = point_[j];
  double step = differences_ ? std::max(0x1p-20 * sizes_.own_size(j, x), differences_->kept_step(j))
                             : 0x1p-26 * sizes_.size(j, x);
  bool has_value = false;
  for (int attempt = 0; attempt < 4; ++attempt) {
    point_[j] = bounds_.clamp(j, x + bounds_.step_inside(j, x, step));
    const double taken = point_[j] - x;
    const bool is_defined =
        taken != 0 && std::isfinite(taken) && this->gradient(point_, kNaN, shifted_gradient_);
    point_[j] = x;
    if (!is_defined) {
      if (has_value) break;
      step /= -16;
      continue;
    }
    has_value = true;
    for (Index i = 0; i < problem_.n; ++i) column[i] = (shifted_gradient_[i] - gradient[i]) / taken;
    if (std::abs(column[j] * taken) >= 0x1p-40 * std::abs(gradient[j])) break;
    step *= 0x1p12;
  }
  return has_value && all_finite(column);
}

bool CallbackObjective::hessian_product(const Site& site, ConstVector v, Vector product) {
  if (call_action("Hessian product", problem_.hessian_product, site.x, v, product)) return true;
  fill(product, 0);
  if (max_abs(v) == 0) return true;
  const ConstVector base = gradient_at(site);
  if (base.empty()) return false;
  const ConstVector x = site.x;
  const double step = step_along(x, v, differences_ ? 0x1p-17 : 0x1p-26);
  // The entries that a forward step would take out of the box go backwards, in a second gradient.
  for (const double signed_step : {step, -step}) {
    bool moves = false;
    for (Index j = 0; j < problem_.n; ++j) {
      const bool is_its_turn = bounds_.contains(j, x[j] + step * v[j]) == (signed_step > 0);
      point_[j] = is_its_turn ? bounds_.clamp(j, x[j] + signed_step * v[j]) : x[j];
      moves = moves || point_[j] != x[j];
    }
    if (!moves) continue;
    if (!all_finite(point_) || !gradient(point_, kNaN, shifted_gradient_)) return false;
    for (Index j = 0; j < problem_.n; ++j) {
      product[j] += (shifted_gradient_[j] - base[j]) / signed_step;
    }
  }
  return all_finite(product);
}

// No method that takes bounds asks for this.
bool CallbackObjective::third_derivative(const Site& site, ConstVector v, Vector product) {
  if (call_action("third derivative", problem_.third_derivative, site.x, v, product)) return true;
  fill(product, 0);
  if (max_abs(v) == 0) return true;
  const ConstVector base = gradient_at(site);
  if (base.empty()) return false;
  const double step = step_along(site.x, v, differences_ ? 0x1p-7 : 0x1p-10);
  for (const double signed_step : {step, -step}) {
    copy(site.x, point_);
    add_scaled(signed_step, v, point_);
    if (!all_finite(point_) || !gradient(point_, kNaN, shifted_gradient_)) return false;
    for (Index j = 0; j < problem_.n; ++j) {
      product[j] += (shifted_gradient_[j] - base[j]) / step / step;
    }
  }
  return all_finite(product);
}

}  // namespace rootward
