// Systems that are known by their products alone.
#include "models/linear/way.h"

namespace rootward {
namespace {

// Estimated norms are rough, so only those that differ by this much are evened out.
constexpr double kWild = 1e4;

class KrylovWay : public Way {
 protected:
  explicit KrylovWay(Coefficients& a) : Way(a), spaces_(a.context().spaces), scaled_(a.m) {}

  void scale_rows() {
    a_.drop_scaling();
    a_.estimate_row_norms(Op::kPlain, scaled_);
    const double largest = max_abs(scaled_);
    invert_sizes(scaled_, kWild, a_.rows);
    if (a_.rows.is_uniform() && largest > 1e-50 && largest < 1e50) a_.rows.set_uniform(1);
  }
  KrylovGoal goal_for(double reduction) const {
    const Index order = std::min(a_.m, a_.n);
    const Index usual = a_.can_be_dense() ? order : std::min<Index>(10 * order + 100, 50000);
    const std::optional<double> limit = a_.context().options.find(kKrylovIterations);
    return {reduction, limit ? Options::to_integer(*limit) : usual};
  }

  const Spaces& spaces_;
  Buffer scaled_;
};

// The iterates stay in the range of A, which for a symmetric A gives the least norm.
class MinresWay final : public KrylovWay {
 public:
  explicit MinresWay(Coefficients& a) : KrylovWay(a), minres_(spaces_.unknowns) {}

  bool prepare() override {
    scale_rows();
    return a_.rows.is_uniform() && minres_.suits(a_);
  }
  bool correct(ConstVector f, double reduction, Vector d) override {
    a_.rows.apply(f, scaled_);
    return minres_.solve(a_, scaled_, d, goal_for(reduction)).is_converged;
  }

 private:
  Minres minres_;
};

// Its answer has least norm only if it is the only one, which a random system must show wherever
// another way could do better.
class GmresWay final : public KrylovWay {
 public:
  GmresWay(Coefficients& a, bool scales_columns)
      : KrylovWay(a), scales_columns_(scales_columns), gmres_(spaces_.unknowns, kBasis) {}

  bool prepare() override {
    is_regular_ = false;
    if (scales_columns_) {
      a_.drop_scaling();
      a_.estimate_row_norms(Op::kTranspose, scaled_);
      invert_sizes(scaled_, kWild, a_.columns);
      if (a_.columns.is_uniform()) return false;
    } else {
      scale_rows();
    }
    if (a_.context().problem.apply_transposed == nullptr && !a_.can_be_dense()) return true;
    Buffer solution(a_.n);
    Buffer image(a_.n);
    fill_with_pattern(spaces_.unknowns, 5, scaled_);
    // The part of the pattern that a singular A cannot reach is of order 1.
    constexpr double kLeftOver = 1e-4;
    gmres_.solve(a_, scaled_, solution, goal_for(kLeftOver / 4 / norm(scaled_)));
    a_.apply(solution, image);
    add_scaled(-1, scaled_, image);
    return is_regular_ = norm(image) <= kLeftOver;
  }
  bool correct(ConstVector f, double reduction, Vector d) override {
    a_.rows.apply(f, scaled_);
    // The residual that GMRES updates cannot fall much further.
    const KrylovGoal goal = goal_for(std::max(reduction, 1e-13));
    const double left = gmres_.solve(a_, scaled_, d, goal).residual;
    a_.columns.apply(d, d);
    return left <= std::sqrt(goal.tolerance);
  }
  bool has_least_norm() const override { return is_regular_; }
  Knowledge knowledge() const override {
    return is_regular_ ? Knowledge::kFullRowRank : Knowledge::kNothing;
  }

 private:
  static constexpr Index kBasis = 40;

  bool scales_columns_;
  Gmres gmres_;
  bool is_regular_ = false;
};

class LsqrWay final : public KrylovWay {
 public:
  explicit LsqrWay(Coefficients& a) : KrylovWay(a), lsqr_(spaces_), gradient_(a.n), norms_(a.n) {}

  bool prepare() override {
    scale_rows();
    norm_ = a_.estimate_norm(2);
    return true;
  }
  void drop_row_scaling() override {
    a_.rows.set_uniform(1);
    norm_ = a_.estimate_norm(2);
  }
  bool correct(ConstVector f, double reduction, Vector d) override {
    a_.rows.apply(f, scaled_);
    a_.apply_transposed(scaled_, gradient_);
    LsqrGoal goal{goal_for(reduction)};
    // Past this level LSQR would take rounding errors for small singular values.
    goal.gradient_tolerance = 16 * kEpsilon * norm_ * (norm(scaled_) / norm(gradient_));
    fill(d, 0);
    return !(goal.gradient_tolerance < 1) || lsqr_.solve(a_, scaled_, d, goal).is_converged;
  }
  Knowledge knowledge() const override { return Knowledge::kLeastSquares; }

  // Column by column, since LSQR overlooks one that is far shorter than the others.
  bool is_beyond_reach(ConstVector leftover) override {
    a_.rows.apply(leftover, scaled_);
    a_.apply_transposed(scaled_, gradient_);
    a_.estimate_row_norms(Op::kTranspose, norms_);
    const double level = 1e-9 * norm(scaled_);
    return spaces_.unknowns.all_of(
        [&](Index j) { return std::abs(gradient_[j]) <= level * norms_[j]; });
  }

 private:
  Lsqr lsqr_;
  Buffer gradient_, norms_;
  double norm_ = 0;
};

}  // namespace

std::unique_ptr<Way> make_minres(Coefficients& a) { return std::make_unique<MinresWay>(a); }
std::unique_ptr<Way> make_gmres(Coefficients& a) { return std::make_unique<GmresWay>(a, false); }
std::unique_ptr<Way> make_gmres_on_even_columns(Coefficients& a) {
  return std::make_unique<GmresWay>(a, true);
}
std::unique_ptr<Way> make_lsqr(Coefficients& a) { return std::make_unique<LsqrWay>(a); }

}  // namespace rootward
