#include "methods/multilevel/level_transfer.h"

namespace rootward {

LevelTransfer::LevelTransfer(const Hierarchy::Level& level, Evaluator& evaluator)
    : prolongation_(*level.prolongation),
      restriction_(level.restriction.get()),
      evaluator_(evaluator),
      row_scales_(prolongation_.columns) {}

bool LevelTransfer::apply(const Transfer& transfer, Op op, ConstVector v, Vector product) {
  if (transfer.apply == nullptr) return transfer.multiply(op, v, product) == 0;
  return evaluator_.call(&transfer == restriction_ ? "restriction" : "prolongation", product,
                         [&](void* /*user*/) { return transfer.multiply(op, v, product); });
}

void LevelTransfer::start(Vector fine) {
  if (prolongation_.apply == nullptr && !std::isnan(gain_)) return;
  fill(row_scales_, 1);
  bool has_value = prolong(row_scales_, fine);
  gain_ = norm(fine) / norm(row_scales_);
  fill(fine, 1);
  has_value = has_value && restrict_gradient(fine, row_scales_);
  if (!has_value) {
    fail(Status::kEvaluationFailed, "on a vector of ones, %s", evaluator_.fault().text());
  }
  // A basis vector whose entries cancel has no mean to give.
  const double least = 1e-10 * max_abs(row_scales_);
  for (double& sum : row_scales_) sum = std::abs(sum) > least ? 1 / sum : 0;
}

bool LevelTransfer::restrict_state(ConstVector fine, Vector coarse) {
  if (restriction_ != nullptr) return apply(*restriction_, Op::kPlain, fine, coarse);
  if (!restrict_gradient(fine, coarse)) return false;
  multiply_entries(row_scales_, coarse, coarse);
  return true;
}

}  // namespace rootward
