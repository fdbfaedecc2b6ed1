#include "local_model/band_jacobian.h"

#include "linalg/simd.h"

namespace rootward {

BandJacobian::BandJacobian(const Environment& environment)
    : evaluator_(environment.evaluator), slopes_(environment.problem.m) {
  const Problem& problem = environment.problem;
  band_ = {nullptr, problem.n, problem.lower_bandwidth, problem.upper_bandwidth};
  entries_.resize(band_.width() * problem.n);
  band_.data = entries_.data();
  if (problem.band == nullptr)
    differences_.emplace(problem, environment.spaces, environment.bounds, evaluator_);
}

void BandJacobian::forget() {
  if (differences_) differences_->forget();
}

bool BandJacobian::evaluate(ConstVector x, ConstVector f, Accuracy accuracy) {
  if (differences_) {
    return differences_->evaluate(
        x, f, accuracy, ColumnLayout::band(band_.data, band_.order, band_.lower, band_.upper));
  }
  if (!evaluator_.call_jacobian(x, Vector(entries_))) return false;
  if (evaluator_.weighting.is_plain()) return true;
  evaluator_.weighting.slopes(f, slopes_);
  for (Index j = 0; j < band_.order; ++j) {
    for (Index i = band_.first_row(j); i < band_.end_row(j); ++i)
      band_(i, j) = weigh(slopes_[i], band_(i, j));
  }
  return true;
}

void BandJacobian::blame() {
  for (Index j = 0; j < band_.order; ++j) {
    const Index at = first_non_finite(stored_column(j));
    if (at >= 0)
      return evaluator_.blame("Jacobian", band_.first_row(j) + at, j, stored_column(j)[at]);
  }
  evaluator_.blame("Jacobian", {});
}

void BandJacobian::apply(ConstVector v, Vector out) {
  band_.fold_rows(Op::kPlain, out, kAdd, [=](double entry, Index j) { return entry * v[j]; });
}

void BandJacobian::apply_transposed(ConstVector u, Vector out) {
  band_.fold_rows(Op::kTranspose, out, kAdd, [=](double entry, Index i) { return entry * u[i]; });
}

void BandJacobian::row_sizes(ConstVector v, Vector out, bool /*is_thorough*/) {
  band_.fold_rows(Op::kPlain, out, kAdd,
                  [=](double entry, Index j) { return std::abs(entry * v[j]); });
}

void BandJacobian::column_peaks(ConstVector weights, Vector out) {
  band_.fold_rows(Op::kTranspose, out, kLarger,
                  [=](double entry, Index i) { return std::abs(entry * weights[i]); });
}

void BandJacobian::column_norms(Vector out) {
  for (Index j = 0; j < band_.order; ++j) out[j] = norm(stored_column(j));
}

}  // namespace rootward
