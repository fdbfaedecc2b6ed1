#include "methods/block_newton/block_objective.h"

namespace rootward {

BlockObjective::BlockObjective(const Problem& problem, Objective& whole, Index largest_block)
    : whole_(whole),
      x_(largest_block),
      gradient_(largest_block),
      input_(problem.n),
      output_(problem.n) {
  // Products give a block's columns without all the others.
  if (problem.hessian == nullptr || problem.hessian_product != nullptr) return;
  require_memory(square(static_cast<double>(problem.n)), "the Hessian", "give Hessian products");
  whole_hessian_.resize(problem.n * problem.n);
}

Site BlockObjective::focus(std::span<const Index> variables, const Point& point) {
  variables_ = variables;
  site_ = {point.x, point.f};
  gather(point.x, x_);
  gather(point.f, gradient_);
  return {x_.first(length(variables)), gradient_.first(length(variables))};
}

ConstVector BlockObjective::widened(ConstVector block, ConstVector others) {
  others.empty() ? fill(input_, 0) : copy(others, input_);
  for (Index k = 0; k < length(variables_); ++k) input_[variables_[k]] = block[k];
  return input_;
}

void BlockObjective::gather(ConstVector whole, Vector block) const {
  for (Index k = 0; k < length(variables_); ++k) block[k] = whole[variables_[k]];
}

double BlockObjective::value(ConstVector x) { return whole_.value(widened(x, site_.x)); }

bool BlockObjective::gradient(ConstVector x, double value, Vector gradient) {
  if (!whole_.gradient(widened(x, site_.x), value, output_)) return false;
  gather(output_, gradient);
  return true;
}

bool BlockObjective::hessian_product(const Site& /*site*/, ConstVector v, Vector product) {
  if (!whole_.hessian_product(site_, widened(v, {}), output_)) return false;
  gather(output_, product);
  return true;
}

bool BlockObjective::third_derivative(const Site& /*site*/, ConstVector v, Vector product) {
  if (!whole_.third_derivative(site_, widened(v, {}), output_)) return false;
  gather(output_, product);
  return true;
}

bool BlockObjective::hessian(const Site& /*site*/, Matrix hessian) {
  if (length(whole_hessian_) == 0) return columns_from_products(hessian);
  const Matrix whole{whole_hessian_.data(), length(input_), length(input_)};
  if (!whole_.hessian(site_, whole)) return false;
  for (Index j = 0; j < hessian.rows; ++j) {
    for (Index i = j; i < hessian.rows; ++i) hessian(i, j) = whole(variables_[i], variables_[j]);
  }
  return true;
}

bool BlockObjective::columns_from_products(Matrix hessian) {
  fill(input_, 0);
  for (Index j = 0; j < hessian.rows; ++j) {
    input_[variables_[j]] = 1;
    if (!whole_.hessian_product(site_, input_, output_)) return false;
    input_[variables_[j]] = 0;
    gather(output_, hessian.column(j));
    for (Index i = 0; i < j; ++i) hessian(j, i) = hessian(j, i) / 2 + hessian(i, j) / 2;
  }
  return true;
}

}  // namespace rootward
