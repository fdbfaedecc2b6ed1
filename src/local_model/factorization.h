#pragma once

#include <optional>

#include "local_model/scaled_system.h"

namespace rootward {

// The step s that minimises |g - A s|^2 + damping |s|^2, for |g| = 1.
struct Measure {
  double length = 0;
  double fall = 0;   // 1 - |g - A s|^2.
  double slope = 0;  // -(d length^2 / d damping) / 2.
  bool is_accurate = true;
  double doubt = 0;  // About the rounding error of length^2.
};

// A way to solve with A, in two halves: s = expand(reduce(g)). Between them lie the reduced
// coordinates, where the matrix is the identity and Broyden's update is cheap.
class Factorization {
 public:
  virtual ~Factorization() = default;

  virtual const Space& reduced_space() const = 0;
  virtual void reduce(ScaledResidual& g, Vector d) = 0;
  virtual void expand(ConstVector d, Vector step) = 0;
  // About the Frobenius condition number of A, once it is factored.
  virtual double condition() { return 1; }
};

// An undamped solver for square A. Its reduced coordinates are the step itself.
class SquareSolver : public Factorization {
 public:
  explicit SquareSolver(ScaledSystem& system) : system_(system) {}

  // A has changed.
  virtual void invalidate() = 0;
  // A new solve begins. `is_exact` asks for full accuracy.
  virtual void restart(bool is_exact) = 0;
  // The first solve of a run, factoring if need be. Nothing if A is singular.
  virtual std::optional<Measure> solve(ScaledResidual& g, Vector d) = 0;
  // Turns the result of `solve` into what `reduce` would give, where the two differ.
  virtual void begin_run(ScaledResidual& /*g*/, Vector /*d*/) {}
  // A Broyden run goes on while each step cuts |F| by this; 0 if a new solve is the better buy.
  virtual double useful_contraction() const = 0;

  const Space& reduced_space() const final { return system_.spaces.unknowns; }
  void expand(ConstVector d, Vector step) final { copy(d, step); }

 protected:
  std::optional<Measure> measure(ConstVector d, double relative_residual = 0) const {
    const double size = reduced_space().norm(d);
    if (size == kInfinity || size == 0) return std::nullopt;
    return Measure{size, 1 - square(relative_residual)};
  }

  ScaledSystem& system_;
};

// L L' = G + damping I, where G is A A' in the wide form and A' A in the tall form.
class DampedFactorization : public Factorization {
 public:
  DampedFactorization(ScaledSystem& system, Evaluator& evaluator, Index order)
      : system_(system), evaluator_(evaluator), space_(order), first_(order), second_(order) {}

  void invalidate() {
    is_built_ = false;
    damping_ = kNaN;
  }
  void set_wide(bool is_wide) { is_wide_ = is_wide; }
  // False if the matrix cannot be factored this way.
  bool factor(double damping);
  double damping() const { return damping_; }
  // Reduces g to d, and describes that step.
  virtual Measure solve(ScaledResidual& g, Vector d);
  // d += damping L^-1 L^-T position: the part of the regularised residual that F leaves out.
  void add_damping_term(ConstVector position, Vector d);

  const Space& reduced_space() const final { return space_; }
  void reduce(ScaledResidual& g, Vector d) override;
  void expand(ConstVector d, Vector step) override;

 protected:
  // The work that all dampings share, and the work for one.
  virtual bool build() = 0;
  virtual bool damp(double damping) = 0;
  // v = op(L)^-1 v.
  virtual void divide(Op op, Vector v) = 0;
  // About the Frobenius norm of L^-1.
  double inverse_norm();

  ScaledSystem& system_;
  Evaluator& evaluator_;
  Space space_;
  bool is_wide_ = false;
  bool is_built_ = false;
  double damping_ = kNaN;
  Buffer first_, second_;
};

// The larger norm of solve(v) for two random v: about the Frobenius norm of the solve's matrix.
template <class Solve>
double estimate_norm(Vector v, Solve solve) {
  double largest = 0;
  for (const std::uint64_t seed : {1, 2}) {
    fill_with_pattern(Space(length(v)), seed, v);
    solve(v);
    largest = std::max(largest, norm(v));
  }
  return largest;
}

}  // namespace rootward
