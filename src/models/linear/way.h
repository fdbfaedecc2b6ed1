#pragma once

#include "models/linear/coefficients.h"

namespace rootward {

// clang-format off
inline constexpr Option kKrylovIterations{
    "krylov_iterations", OptionType::kInt, "[1, inf)", "by the size of the operator", kNaN, kRoots, "auto",
    "Iterations allowed for one Krylov solve with an operator."};
// clang-format on

// One way to solve with A approximately, which iterative refinement then makes accurate. Its
// answers have least norm. A call that an interruption cuts short can be repeated.
class Way {
 public:
  // What the way knows of A once it is prepared.
  enum class Knowledge {
    kNothing,
    kFullRowRank,   // Every b is consistent.
    kLeastSquares,  // Its answers minimise |diag(rows) (A d - f)|.
  };

  explicit Way(Coefficients& a) : a_(a) {}
  virtual ~Way() = default;

  // Sets the scaling of A and factors it. False if this way does not suit A.
  virtual bool prepare() = 0;
  // Solves A d = f, leaving no more than the share `reduction` of f if it iterates. False if it
  // gives up, with the best d so far.
  virtual bool correct(ConstVector f, double reduction, Vector d) = 0;
  virtual Knowledge knowledge() const { return Knowledge::kNothing; }
  // For what a least-squares answer left over: whether no column of A can reduce it.
  virtual bool is_beyond_reach(ConstVector /*leftover*/) { return true; }
  // From now on minimises |A d - f|, without the scaling of the rows.
  virtual void drop_row_scaling() {}
  // False in the rare cases where its answers are solutions, but may not be the shortest.
  virtual bool has_least_norm() const { return true; }
  // -1 if it is not known.
  virtual Index rank() const { return -1; }
  // After it has given up: whether it saw that many singular values lie far below the rest.
  virtual bool has_seen_wide_gap() { return false; }

 protected:
  Coefficients& a_;
};

// For a dense matrix.
std::unique_ptr<Way> make_gram_iteration(Coefficients& a);
std::unique_ptr<Way> make_float_lu(Coefficients& a);
std::unique_ptr<Way> make_double_lu(Coefficients& a);
std::unique_ptr<Way> make_gram_cholesky(Coefficients& a);
std::unique_ptr<Way> make_orthogonal_decomposition(Coefficients& a);
// For an operator.
std::unique_ptr<Way> make_minres(Coefficients& a);
std::unique_ptr<Way> make_gmres(Coefficients& a);
std::unique_ptr<Way> make_gmres_on_even_columns(Coefficients& a);
std::unique_ptr<Way> make_lsqr(Coefficients& a);

}  // namespace rootward
