#include "local_model/band_factorizations.h"

namespace rootward {

std::optional<Measure> BandSquareSolver::solve(ScaledResidual& g, Vector d) {
  if (!is_ready_) {
    ++evaluator_.counts.factorizations;
    is_ready_ = lu_.factor(band_, system_.rows, system_.columns);
  }
  if (!is_ready_) return std::nullopt;
  reduce(g, d);
  return measure(d);
}

// A new factor costs about as much as (lower + upper) / 4 solves, and then gains several digits.
double BandSquareSolver::useful_contraction() const {
  const double solves = 2 + static_cast<double>(band_.lower + band_.upper) / 4;
  return std::min(0.9, std::pow(1e-2, 1 / solves));
}

void BandSquareSolver::reduce(ScaledResidual& g, Vector d) {
  g.write_values(d);
  lu_.solve(d);
}

BandCholeskyFactorization::BandCholeskyFactorization(ScaledSystem& system, Evaluator& evaluator,
                                                     BandView band)
    : DampedFactorization(system, evaluator, band.order),
      band_(band),
      storage_(band.width() * band.order),
      factor_{storage_.data(), band.order, band.width() - 1, 0} {}

bool BandCholeskyFactorization::damp(double damping) {
  const Diagonal& rows = system_.rows;
  const Diagonal& columns = system_.free_columns();
  const auto entry = [&](Index i, Index j) { return band_(i, j) * columns[j] * rows[i]; };
  const double floor = 4 * kEpsilon * static_cast<double>(band_.width());
  for (Index j = 0; j < band_.order; ++j) {
    for (Index k = j; k < factor_.end_row(j); ++k) {
      double product = 0;
      for (Index i = band_.first_row(k); i < band_.end_row(j); ++i)
        product += entry(i, j) * entry(i, k);
      factor_(k, j) = product;
    }
    factor_(j, j) = factor_(j, j) > 0 ? factor_(j, j) * (1 + floor) + damping : 1;
  }
  return factor_band_cholesky(factor_);
}

}  // namespace rootward
