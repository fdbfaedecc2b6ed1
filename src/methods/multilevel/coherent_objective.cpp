#include "methods/multilevel/coherent_objective.h"

#include "linalg/simd.h"

namespace rootward {

CoherentObjective::CoherentObjective(Objective& coarse, LevelTransfer& transfer, Index n,
                                     Index finer_n)
    : coarse_(coarse), transfer_(transfer), n_(n), fine_vector_(finer_n), fine_product_(finer_n) {
  for (Buffer* buffer : {&origin_, &origin_gradient_, &first_correction_, &offset_, &sum_, &term_,
                         &mixture_, &unit_}) {
    buffer->resize(n);
  }
}

void CoherentObjective::configure(Index order, bool is_dense) {
  wanted_order_ = order;
  is_dense_ = is_dense;
  if (is_dense && order >= 2) second_correction_.resize(n_ * n_);
}

void CoherentObjective::release() {
  order_ = 0;
  factor_ = 1;
}

bool CoherentObjective::anchor(const Finer& finer, double factor, Point& origin) {
  finer_ = &finer;
  order_ = wanted_order_;
  factor_ = factor;
  copy(origin.x, origin_);
  const double value = coarse_.value(origin_);
  if (!std::isfinite(value) || !coarse_.gradient(origin_, value, origin_gradient_)) return false;
  origin.merit = factor * value;
  copy(origin.f, first_correction_);
  add_scaled(-factor, origin_gradient_, first_correction_);
  return order_ < 2 || !is_dense_ || form_second_correction();
}

// The lower triangle of P' H P - c H_H.
bool CoherentObjective::form_second_correction() {
  const Matrix correction = second_correction();
  if (!coarse_.hessian(origin_site(), correction)) return false;
  fill(unit_, 0);
  for (Index j = 0; j < n_; ++j) {
    unit_[j] = 1;
    if (!transfer_.prolong(unit_, fine_vector_)) return false;
    unit_[j] = 0;
    finer_->model.multiply(fine_vector_, fine_product_);
    if (!transfer_.restrict_gradient(fine_product_, term_)) return false;
    for (Index i = j; i < n_; ++i) correction(i, j) = term_[i] - factor_ * correction(i, j);
  }
  return true;
}

bool CoherentObjective::add_second(double weight, ConstVector v, Vector sum) {
  if (order_ < 2) return true;
  if (is_dense_) {
    multiply_symmetric(second_correction(), Triangle::kLower, v, term_);
  } else {
    if (!transfer_.prolong(v, fine_vector_) || !coarse_.hessian_product(origin_site(), v, term_)) {
      return false;
    }
    add_scaled(-weight * factor_, term_, sum);
    finer_->model.multiply(fine_vector_, fine_product_);
    if (!transfer_.restrict_gradient(fine_product_, term_)) return false;
  }
  add_scaled(weight, term_, sum);
  return true;
}

bool CoherentObjective::add_third(double weight, ConstVector v, Vector sum) {
  if (order_ < 3) return true;
  if (!coarse_.third_derivative(origin_site(), v, term_)) return false;
  add_scaled(-weight * factor_, term_, sum);
  if (!transfer_.prolong(v, fine_vector_) ||
      !finer_->objective.third_derivative({finer_->point.x, finer_->point.f}, fine_vector_,
                                          fine_product_) ||
      !transfer_.restrict_gradient(fine_product_, term_)) {
    return false;
  }
  add_scaled(weight, term_, sum);
  return true;
}

// T[s, v] = (T[s + a v, s + a v] - T[s - a v, s - a v]) / (4 a), with a v as long as s.
bool CoherentObjective::add_mixed_third(ConstVector x, ConstVector v, Vector sum) {
  if (order_ < 3) return true;
  const double balance = norm(offset(x)) / norm(v);
  if (!std::isnormal(balance)) return true;
  for (const double signed_balance : {balance, -balance}) {
    copy(offset_, mixture_);
    add_scaled(signed_balance, v, mixture_);
    if (!add_third(1 / (4 * signed_balance), mixture_, sum)) return false;
  }
  return true;
}

ConstVector CoherentObjective::offset(ConstVector x) {
  for (Index j = 0; j < n_; ++j) offset_[j] = x[j] - origin_[j];
  return offset_;
}

double CoherentObjective::value(ConstVector x) {
  const double value = factor_ * coarse_.value(x);
  if (order_ == 0 || !std::isfinite(value)) return value;
  const double* slope = first_correction_.data();
  if (order_ >= 2) {
    copy(first_correction_, sum_);
    if (!add_second(1.0 / 2, offset(x), sum_) || !add_third(1.0 / 6, offset_, sum_))
      return kInfinity;
    slope = sum_.data();
  }
  return value + sum_over(n_, [=, origin = origin_.data()](Index j) {
           return slope[j] * (x[j] - origin[j]);
         });
}

bool CoherentObjective::gradient(ConstVector x, double value, Vector gradient) {
  if (!coarse_.gradient(x, order_ == 0 ? value : kNaN, gradient)) return false;
  if (order_ == 0) return true;
  if (factor_ != 1) scale(factor_, gradient, gradient);
  add_scaled(1, first_correction_, gradient);
  return order_ < 2 ||
         (add_second(1, offset(x), gradient) && add_third(1.0 / 2, offset_, gradient));
}

// The corrected gradient is of no use to differences of the uncorrected one.
Site CoherentObjective::coarse_site(const Site& site) {
  return order_ == 0 ? site : Site{site.x, {}};
}

bool CoherentObjective::hessian(const Site& site, Matrix hessian) {
  if (!coarse_.hessian(coarse_site(site), hessian)) return false;
  fill(unit_, 0);
  for (Index j = 0; j < n_; ++j) {
    const Vector column = hessian.column(j).subspan(j);
    scale(factor_, column, column);
    if (order_ >= 2) add_scaled(1, second_correction().column(j).subspan(j), column);
    unit_[j] = 1;
    if (!add_mixed_third(site.x, unit_, hessian.column(j))) return false;
    unit_[j] = 0;
  }
  return true;
}

bool CoherentObjective::hessian_product(const Site& site, ConstVector v, Vector product) {
  if (!coarse_.hessian_product(coarse_site(site), v, product)) return false;
  if (factor_ != 1) scale(factor_, product, product);
  return add_second(1, v, product) && add_mixed_third(site.x, v, product);
}

bool CoherentObjective::third_derivative(const Site& site, ConstVector v, Vector product) {
  if (!coarse_.third_derivative(coarse_site(site), v, product)) return false;
  if (factor_ != 1) scale(factor_, product, product);
  return add_third(1, v, product);
}

}  // namespace rootward
