#pragma once

#include "iteration/method.h"
#include "linalg/entrywise.h"
#include "linalg/krylov.h"
#include "models/linear/system.h"

namespace rootward {

// One solver's access to A. As a LinearMap it is B = diag(rows) A diag(columns).
// A product that has no value ends the solve, since a linear map has nowhere to retreat to.
class Coefficients final : public LinearMap {
 public:
  explicit Coefficients(Context& context);

  const Index m;
  const Index n;
  Diagonal rows;
  Diagonal columns;

  // Forgets the scaling, and what was learnt of an operator.
  void start();
  void drop_scaling();
  Context& context() const { return context_; }
  bool is_operator() const { return !system_.dense.exists(); }
  // Whether the entries are at hand, or few enough to be collected.
  bool can_be_dense() const;
  // Collects an operator's entries at the first call.
  const DenseCoefficients& dense();
  // B as it is stored: transposed if dense().op says so.
  ScaledMatrix scaled();
  // Room for the factors of a square matrix of this order.
  Vector workspace(Index order);

  // out = op(A) v.
  void multiply(Op op, ConstVector v, Vector out);
  // product = A v, and terms = |A||v| or, for an operator, an estimate of it.
  void multiply_with_terms(ConstVector v, Vector product, Vector terms);
  // About the norms of the rows of op(B), from random products.
  void estimate_row_norms(Op op, Vector norms);
  // A lower bound on the spectral norm of B, by power iterations.
  double estimate_norm(int iterations);

  // Gives the rows and then the columns of B a size near 1, by powers of two.
  void equilibrate();

  void apply(ConstVector v, Vector out) override;
  void apply_transposed(ConstVector u, Vector out) override;
  void precondition(ConstVector v, Vector out) override;

 private:
  void require_value(bool has_value);

  Context& context_;
  const LinearSystem& system_;
  DenseCoefficients collected_;
  Buffer entries_, workspace_;
  Buffer column_peaks_;  // Empty until they are measured.
  Buffer row_scratch_, column_scratch_, probe_, image_;
};

// Sizes within this factor of each other are not worth evening out.
inline constexpr double kEvenSizes = 16;

// scaling = 1 / sizes, roughly; a multiple of the identity if they span less than `evenness`.
void invert_sizes(ConstVector sizes, double evenness, Diagonal& scaling);

}  // namespace rootward
