// Solves a well-conditioned dense system in O(m n), at one pass over A an iteration.
#include "linalg/fused_products.h"
#include "models/linear/way.h"

namespace rootward {
namespace {

// MINRES on B B' if A is stored by columns, and on B' B if by rows: the iterates of LSQR and of
// LSMR. Only the rows are scaled, which keeps the answer of least norm.
class GramIteration final : public Way, private LinearMap {
 public:
  explicit GramIteration(Coefficients& a)
      : Way(a),
        dense_(a.dense()),
        space_(dense_.stored.rows),
        minres_(space_),
        scaled_(a.m),
        rhs_(space_.size()),
        solution_(space_.size()) {}

  bool prepare() override {
    const Vector weights = a_.rows.edit();
    for (Index i = 0; i < a_.m; ++i) {
      weights[i] = dense_.row_norms[i] > 0 ? 1 / dense_.row_norms[i] : 0;
    }
    // A factorisation costs about this many passes.
    passes_ = 10 + static_cast<double>(a_.m) / (a_.m == a_.n ? 30 : 10);
    has_converged_ = false;
    return true;
  }

  // Short rounds, so that a rate that has fallen off is soon noticed.
  bool correct(ConstVector f, double reduction, Vector d) override {
    constexpr double kDeepest = 3e-6;
    const KrylovGoal goal = goal_for(std::max(reduction, kDeepest));
    KrylovResult result;
    if (dense_.op == Op::kPlain) {
      a_.rows.apply(f, rhs_);
      result = minres_.solve(*this, rhs_, solution_, goal);
      a_.apply_transposed(solution_, d);
    } else {
      a_.rows.apply(f, scaled_);
      a_.apply_transposed(scaled_, rhs_);
      result = minres_.solve(*this, rhs_, d, goal);
    }
    if (result.is_converged && !std::exchange(has_converged_, true)) {
      const double share = share_of_digits(goal.tolerance);
      passes_ = std::min(passes_, 1.5 * static_cast<double>(result.iterations + 2) / share);
    }
    return result.is_converged;
  }

  // Of a random vector, the iteration leaves the part that belongs to the small singular values.
  bool has_seen_wide_gap() override {
    constexpr double kFew = 8;
    if (!has_converged_) return false;
    fill_with_pattern(space_, 0, rhs_);
    const double share = std::sqrt(kFew / static_cast<double>(space_.size()));
    return !minres_.solve(*this, rhs_, solution_, goal_for(share)).is_converged;
  }

 private:
  static double share_of_digits(double reduction) {
    return std::log(reduction) / std::log(8 * kEpsilon);
  }
  KrylovGoal goal_for(double reduction) const {
    return {reduction, static_cast<Index>(passes_ * share_of_digits(reduction)) + 2, true};
  }

  void apply(ConstVector v, Vector out) override {
    Evaluator& evaluator = a_.context().evaluator;
    evaluator.check_time();
    evaluator.counts.products += 2;
    if (dense_.op == Op::kTranspose)
      return multiply_by_gram(dense_.stored, a_.rows.entries(), v, out);
    a_.rows.apply(v, scaled_);
    multiply_by_gram(dense_.stored, {}, scaled_, out);
    a_.rows.apply(out, out);
  }
  void apply_transposed(ConstVector u, Vector out) override { apply(u, out); }

  const DenseCoefficients& dense_;
  Space space_;
  Minres minres_;
  Buffer scaled_, rhs_, solution_;
  double passes_ = 0;  // The slowest rate that will do, as passes to reach rounding level.
  bool has_converged_ = false;
};

}  // namespace

std::unique_ptr<Way> make_gram_iteration(Coefficients& a) {
  return std::make_unique<GramIteration>(a);
}

}  // namespace rootward
