#include "local_model/dense_jacobian.h"

namespace rootward {

DenseJacobian::DenseJacobian(const Environment& environment)
    : environment_(environment),
      op_(environment.problem.is_row_major ? Op::kTranspose : Op::kPlain),
      entries_(environment.problem.m * environment.problem.n),
      scratch_(environment.problem.m) {
  const Problem& problem = environment.problem;
  stored_ = op_ == Op::kPlain ? Matrix{entries_.data(), problem.m, problem.n}
                              : Matrix{entries_.data(), problem.n, problem.m};
  if (problem.jacobian == nullptr) {
    differences_.emplace(problem, environment.spaces, environment.bounds, environment.evaluator);
  }
}

void DenseJacobian::forget() {
  if (differences_) differences_->forget();
}

bool DenseJacobian::evaluate(ConstVector x, ConstVector f, Accuracy accuracy) {
  if (differences_) return differences_->evaluate(x, f, accuracy, ColumnLayout::dense(stored_));
  if (!environment_.evaluator.call_jacobian(x, Vector(entries_))) return false;
  if (!environment_.evaluator.weighting.is_plain()) weigh_rows(f);
  return true;
}

void DenseJacobian::weigh_rows(ConstVector f) {
  environment_.evaluator.weighting.slopes(f, scratch_);
  for (Index j = 0; j < stored_.columns; ++j) {
    const Vector line = stored_.column(j);
    if (op_ == Op::kPlain) {
      for (Index i = 0; i < stored_.rows; ++i) line[i] = weigh(scratch_[i], line[i]);
    } else {
      for (double& value : line) value = weigh(scratch_[j], value);
    }
  }
}

void DenseJacobian::blame() {
  const Index at = first_non_finite(entries_);
  if (at < 0) return environment_.evaluator.blame("Jacobian", {});
  const Index inner = at % stored_.rows;
  const Index outer = at / stored_.rows;
  const bool is_plain = op_ == Op::kPlain;
  environment_.evaluator.blame("Jacobian", is_plain ? inner : outer, is_plain ? outer : inner,
                               entries_[at]);
}

void DenseJacobian::apply(ConstVector v, Vector out) {
  multiply(stored_, op_, v, out);
  environment_.spaces.unknowns.reduce(out, Reduction::kSum);
}

void DenseJacobian::apply_transposed(ConstVector u, Vector out) {
  multiply(stored_, flipped(op_), u, out);
  environment_.spaces.residuals.reduce(out, Reduction::kSum);
}

void DenseJacobian::column(Index j, Vector /*scratch*/, Vector out) {
  for (Index i = 0; i < length(out); ++i) out[i] = entry(i, j);
}

void DenseJacobian::row_sizes(ConstVector v, Vector out, bool /*is_thorough*/) {
  multiply_magnitudes(stored_, op_, v, out);
  environment_.spaces.unknowns.reduce(out, Reduction::kSum);
}

void DenseJacobian::column_peaks(ConstVector weights, Vector out) {
  weighted_row_peaks(stored_, flipped(op_), weights, out);
  environment_.spaces.residuals.reduce(out, Reduction::kMax);
}

void DenseJacobian::column_norms(Vector out) {
  for (Index j = 0; j < length(out); ++j) {
    if (op_ == Op::kTranspose) column(j, {}, scratch_);
    out[j] = environment_.spaces.residuals.norm(op_ == Op::kPlain ? stored_.column(j)
                                                                  : Vector(scratch_));
  }
}

void DenseJacobian::copy_scaled(const Diagonal& rows, const Diagonal& columns, Op wanted,
                                Matrix out) const {
  if (wanted == op_) return scaled(rows, columns).copy_block(0, 0, out);
  scaled(rows, columns).copy_transposed(out);
}

}  // namespace rootward
