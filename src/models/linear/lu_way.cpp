// A square dense system by LU, once A has been shown to be regular.
#include "linalg/mixed_lu.h"
#include "models/linear/way.h"

namespace rootward {
namespace {

// GMRES repairs float32 factors in the few directions where they are wrong.
constexpr Index kRepairSteps = 20;

class LuWay final : public Way, private LinearMap {
 public:
  LuWay(Coefficients& a, Precision precision)
      : Way(a), precision_(precision), lu_(a.n, a.workspace(a.n)), space_(a.n), vectors_(7 * a.n) {
    if (precision == Precision::kFloat) gmres_.emplace(space_, kRepairSteps);
  }

  bool prepare() override {
    a_.equilibrate();
    if (gmres_) {
      fill_with_pattern(space_, 0, vector(0));
      a_.apply(vector(0), vector(1));
      if (!suits_float(a_, vector(0), vector(1), vector(2))) return false;
    }
    ++a_.context().evaluator.counts.factorizations;
    return lu_.factor(a_.scaled(), precision_) && is_regular();
  }

  bool correct(ConstVector f, double reduction, Vector d) override {
    const Vector scaled = vector(0);
    a_.rows.apply(f, scaled);
    bool is_converged = true;
    if (gmres_) {
      const KrylovGoal goal{std::max(reduction, 1e-8), kRepairSteps};
      is_converged = gmres_->solve(*this, scaled, d, goal).residual <= 0.1;
    } else {
      precondition(scaled, d);
    }
    a_.columns.apply(d, d);
    return is_converged;
  }

  Knowledge knowledge() const override { return Knowledge::kFullRowRank; }
  Index rank() const override { return a_.n; }

 private:
  Vector vector(Index index) { return view(&vectors_[index * a_.n], a_.n); }
  void apply(ConstVector v, Vector out) override { a_.apply(v, out); }
  void apply_transposed(ConstVector u, Vector out) override { a_.apply_transposed(u, out); }
  void precondition(ConstVector v, Vector out) override {
    copy(v, out);
    lu_.solve(a_.dense().op, out);
  }

  // If u' A = 0, then no z comes near to solving A z = v for a v with the signs of u, whatever its
  // sizes. One solve with A' turns a random vector into such a u, if there is one. Sizes |A||z|
  // from an attempt that failed make the next one free of the scaling of A.
  bool is_regular() {
    const Vector signs = vector(1);
    const Vector v = vector(2);
    const Vector z = vector(3);
    const Vector error = vector(4);
    const Vector terms = vector(5);
    const Vector repair = vector(6);
    fill_with_pattern(space_, 1, signs);
    lu_.solve(flipped(a_.dense().op), signs);
    for (Index i = 0; i < a_.n; ++i) terms[i] = 1 / a_.rows[i];
    // Float32 factors blur u, which a closer solve makes up for.
    const double share = gmres_ ? 1e-3 : 0.25;
    for (int attempt = 0; attempt < (gmres_ ? 1 : 3); ++attempt) {
      for (Index i = 0; i < a_.n; ++i) error[i] = v[i] = std::copysign(terms[i], signs[i]);
      fill(z, 0);
      for (int round = 0; round < 2; ++round) {
        if (!correct(error, share / 16, repair)) return false;
        add_scaled(1, repair, z);
        a_.multiply_with_terms(z, error, terms);
        for (Index i = 0; i < a_.n; ++i) error[i] = v[i] - error[i];
        if (space_.all_of([&](Index i) {
              return std::abs(error[i]) + 8 * share * kEpsilon * terms[i] < share * std::abs(v[i]);
            })) {
          return true;
        }
      }
    }
    return false;
  }

  Precision precision_;
  MixedLu lu_;
  Space space_;
  std::optional<Gmres> gmres_;
  Buffer vectors_;
};

}  // namespace

std::unique_ptr<Way> make_float_lu(Coefficients& a) {
  return std::make_unique<LuWay>(a, Precision::kFloat);
}

std::unique_ptr<Way> make_double_lu(Coefficients& a) {
  return std::make_unique<LuWay>(a, Precision::kDouble);
}

}  // namespace rootward
