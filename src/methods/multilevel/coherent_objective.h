#pragma once

#include "iteration/progress.h"
#include "local_model/quadratic_model.h"
#include "methods/multilevel/level_transfer.h"

namespace rootward {

// The level above a coarse one, at its current point.
struct Finer {
  Objective& objective;
  QuadraticModel& model;
  const Point& point;
  double factor = 1;  // Its own c.
};

// A coarse objective f_H, corrected so that mu(s) - mu(0) = f(x + P s) - f(x) + O(|s|^(order + 1)):
//   mu(s) = c f_H(x0 + s) + sum over i <= order of (D^i f[P s, ..., P s] - c D^i f_H[s, ..., s]) /
//   i!
// This is the model of Calandra, Gratton, Riccietti and Vasseur, with P in every slot. Its argument
// is the coarse point x0 + s.
class CoherentObjective final : public Objective {
 public:
  CoherentObjective(Objective& coarse, LevelTransfer& transfer, Index n, Index finer_n);

  // A dense level keeps the second-order correction as a matrix. Elsewhere each use of it costs a
  // product on the level above.
  void configure(Index order, bool is_dense);
  // Takes x0 and P' g in `origin`, and sets its value. `factor` is c. `finer` must outlive the use.
  bool anchor(const Finer& finer, double factor, Point& origin);
  // Makes this f_H itself.
  void release();
  double factor() const { return factor_; }

  double value(ConstVector x) override;
  bool gradient(ConstVector x, double value, Vector gradient) override;
  bool hessian(const Site& site, Matrix hessian) override;
  bool hessian_product(const Site& site, ConstVector v, Vector product) override;
  bool third_derivative(const Site& site, ConstVector v, Vector product) override;

 private:
  // These add `weight` times a correction's action to `sum`.
  bool add_second(double weight, ConstVector v, Vector sum);
  bool add_third(double weight, ConstVector v, Vector sum);
  bool add_mixed_third(ConstVector x, ConstVector v, Vector sum);
  bool form_second_correction();
  ConstVector offset(ConstVector x);
  Site coarse_site(const Site& site);
  Site origin_site() const { return {origin_, origin_gradient_}; }
  Matrix second_correction() { return {second_correction_.data(), n_, n_}; }

  Objective& coarse_;
  LevelTransfer& transfer_;
  const Index n_;
  const Finer* finer_ = nullptr;
  Index wanted_order_ = 1;
  Index order_ = 0;
  bool is_dense_ = false;
  double factor_ = 1;
  Buffer origin_, origin_gradient_, first_correction_, second_correction_;
  Buffer offset_, sum_, term_, mixture_, unit_, fine_vector_, fine_product_;
};

}  // namespace rootward
