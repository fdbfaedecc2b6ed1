#pragma once

#include "linalg/lapack.h"
#include "local_model/quadratic_model.h"

namespace rootward {

// Holds the Hessian. Cholesky factors serve wherever they exist; the eigenvectors are computed only
// for a cubic step or a saddle on an indefinite Hessian.
class DenseQuadraticModel final : public QuadraticModel {
 public:
  DenseQuadraticModel(Objective& objective, Index n, Counts& counts);

  void start() {
    last_shift_ = 0;
    has_old_factor_ = false;
  }
  void move_to(const Site& site) override;
  void set_scale(ConstVector scale) override;

  void multiply(ConstVector v, Vector product) override;
  bool newton_step(Effort effort, Vector step) override;
  ModelStep cubic_step(double weight, Effort effort, Vector step) override;
  bool find_negative_curvature(Index iterations, Vector direction) override;
  void equilibrate(ConstVector sizes, Vector scale) override;

  // Whether the last Hessian, wherever it was taken, gave an unshifted Newton step. If so,
  // solve_with_old_factor replaces v by H^-1 v for that Hessian. Its scale must be unchanged.
  bool has_old_factor() const { return has_old_factor_; }
  void solve_with_old_factor(Vector v);

 private:
  // Of s = -(H + shift I)^-1 g: |s|, and -d log|s| / d shift.
  struct Shifted {
    double length;
    double decay;
  };
  enum class Holds { kNothing, kCholesky, kFailedCholesky, kEigenvectors };

  void apply(ConstVector v, Vector product) override;
  void precondition(Vector v) override;
  Matrix hessian();
  Matrix factor() { return {factor_.data(), n_, n_}; }
  double load(double shift);
  bool factor_shifted(double shift);
  void factor_definite();
  void diagonalize();
  void solve(Vector step);
  ModelStep definite_cubic_step(double weight, Vector step);
  ModelStep indefinite_cubic_step(double weight, Vector step);
  template <class Measure>
  static double balance_shift(double weight, double least, double extra, double tolerance,
                              Measure measure);

  Counts& counts_;
  Buffer hessian_, factor_, eigenvalues_;
  SymmetricEigensolver eigensolver_;
  bool has_hessian_ = false;
  bool has_old_factor_ = false;
  bool is_indefinite_ = false;  // Known to be, at this point and scale.
  Holds holds_ = Holds::kNothing;
  double shift_ = 0;       // Of the Cholesky factor.
  double last_shift_ = 0;  // That made the last indefinite Hessian definite.
};

}  // namespace rootward
