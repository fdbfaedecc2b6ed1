#pragma once

#include "base/buffer.h"
#include "linalg/space.h"

// Krylov solvers for A x = b from x = 0. A product that fails gives NaN, and ends the solve with
// the iterate before it.
namespace rootward {

class LinearMap {
 public:
  virtual ~LinearMap() = default;
  virtual void apply(ConstVector v, Vector out) = 0;
  virtual void apply_transposed(ConstVector u, Vector out) = 0;
  // out = M^-1 v for some M near A.
  virtual void precondition(ConstVector v, Vector out) { copy(v, out); }
};

struct KrylovGoal {
  double tolerance = 0;  // Relative to the residual at x = 0.
  Index max_iterations = 0;
  // Give up as soon as the rate so far predicts more than max_iterations.
  bool quits_early = false;

  bool is_out_of_reach(double reached, Index iterations) const {
    constexpr Index kPatience = 4;
    if (iterations >= max_iterations) return true;
    return quits_early && iterations >= kPatience &&
           std::log(reached) * static_cast<double>(max_iterations) >
               std::log(tolerance) * static_cast<double>(iterations);
  }
};

struct KrylovResult {
  double residual = 1;  // |b - A x| / |b|.
  Index iterations = 0;
  bool is_converged = false;
};

// Right-preconditioned GMRES in the adaptive simpler form of Jiranek and Rozloznik, "Adaptive
// version of Simpler GMRES": A Z = C R with C orthonormal. A restart keeps the latest corrections.
class Gmres {
 public:
  Gmres(const Space& space, Index capacity);

  KrylovResult solve(LinearMap& a, ConstVector b, Vector x, const KrylovGoal& goal);
  // The approximate inverse that the last solve leaves, at no product with A: exact on its
  // subspace, and a multiple of the preconditioner elsewhere.
  void apply_inverse(LinearMap& a, ConstVector b, Vector x);

 private:
  Matrix directions() { return {directions_.data(), space_.size(), size_}; }
  Matrix images() { return {images_.data(), space_.size(), size_}; }
  Vector column(Buffer& basis, Index k) {
    return view(basis.data() + k * space_.size(), space_.size());
  }
  bool extend(LinearMap& a, ConstVector seed);
  void remove_images(Vector v, Vector coefficients);
  void add_solution(Vector x);
  void restart(Index cycle, Vector x);

  const Space& space_;
  Index capacity_;
  Index size_ = 0;
  double bulk_inverse_ = 1;
  Buffer directions_, images_, triangle_, coefficients_, correction_, residual_, scratch_;
};

// MINRES for a symmetric A: Paige and Saunders, "Solution of sparse indefinite systems of linear
// equations".
class Minres {
 public:
  explicit Minres(const Space& space);

  // Tests symmetry on one pair of random vectors, at two products.
  bool suits(LinearMap& a);
  KrylovResult solve(LinearMap& a, ConstVector b, Vector x, const KrylovGoal& goal);

 private:
  const Space& space_;
  Buffer previous_, current_, next_, older_search_, search_;
};

struct LsqrGoal : KrylovGoal {
  double damping = 0;  // Minimise |A x - b|^2 + damping |x|^2.
  // Stop too when the gradient of that has fallen by this factor, or is below
  // `gradient_per_length` |x|^2.
  double gradient_tolerance = 0;
  double gradient_per_length = 0;
  double radius = kInfinity;  // Stop where the path of iterates leaves this ball.
};

struct LsqrResult : KrylovResult {
  bool is_truncated = false;
};

// Paige and Saunders, "LSQR: an algorithm for sparse linear equations and sparse least squares".
// Its iterates are those of CGLS, and tend to the answer of least norm.
class Lsqr {
 public:
  explicit Lsqr(const Spaces& spaces);

  LsqrResult solve(LinearMap& a, ConstVector b, Vector x, const LsqrGoal& goal);

 private:
  const Spaces& spaces_;
  Buffer u_, v_, search_, row_product_, column_product_;
};

}  // namespace rootward
