#pragma once

#include "local_model/band_jacobian.h"
#include "local_model/factorization.h"

namespace rootward {

class BandSquareSolver final : public SquareSolver {
 public:
  BandSquareSolver(ScaledSystem& system, Evaluator& evaluator, BandView band)
      : SquareSolver(system),
        evaluator_(evaluator),
        band_(band),
        lu_(band.order, band.lower, band.upper) {}

  void invalidate() override { is_ready_ = false; }
  void restart(bool /*is_exact*/) override { invalidate(); }
  std::optional<Measure> solve(ScaledResidual& g, Vector d) override;
  double useful_contraction() const override;
  void reduce(ScaledResidual& g, Vector d) override;

 private:
  Evaluator& evaluator_;
  BandView band_;
  BandLu lu_;
  bool is_ready_ = false;
};

// Cholesky of A' A, itself a band: for damped steps, bounds and least squares.
class BandCholeskyFactorization final : public DampedFactorization {
 public:
  BandCholeskyFactorization(ScaledSystem& system, Evaluator& evaluator, BandView band);

 private:
  bool build() override { return true; }
  bool damp(double damping) override;
  void divide(Op op, Vector v) override { solve_band_triangular(factor_, op, v); }

  BandView band_;
  Buffer storage_;
  BandView factor_;
};

}  // namespace rootward
