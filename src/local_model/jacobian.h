#pragma once

#include "linalg/blas.h"
#include "linalg/diagonal.h"
#include "problem/differences.h"

namespace rootward {

// What a Jacobian needs from the solver that owns it.
struct Environment {
  const Problem& problem;
  const Spaces& spaces;
  const Bounds& bounds;
  Evaluator& evaluator;
};

// The Jacobian of the weighted residuals at one point, in whatever form the user gave it.
// Products and sizes are global when the problem is distributed. One that fails gives NaN.
class Jacobian {
 public:
  virtual ~Jacobian() = default;

  // Forgets what earlier points taught about difference steps.
  virtual void forget() = 0;
  // False if a callback has no value there. NaN entries show in the first pass that reads them.
  virtual bool evaluate(ConstVector x, ConstVector f, Accuracy accuracy) = 0;
  // Names the first NaN or infinite entry as the evaluator's fault.
  virtual void blame() {}

  virtual void apply(ConstVector v, Vector out) = 0;
  virtual void apply_transposed(ConstVector u, Vector out) = 0;
  // out = J e_j. `scratch` has the length of x.
  virtual void column(Index j, Vector scratch, Vector out) {
    fill(scratch, 0);
    scratch[j] = 1;
    apply(scratch, out);
  }
  virtual bool has_transpose() const { return true; }
  // False for an operator: its sizes below are then estimates, and it is never equilibrated.
  virtual bool has_entries() const { return true; }

  // out = |J||v|. An estimate may be far too small in a few rows, unless it is thorough.
  virtual void row_sizes(ConstVector v, Vector out, bool is_thorough) = 0;
  // out_j = max_i weights_i |J_ij|. Only where there are entries.
  virtual void column_peaks(ConstVector weights, Vector out) = 0;
  // Infinite where a column is not finite.
  virtual void column_norms(Vector out) = 0;
};

// Throws OUT_OF_MEMORY at once if the matrix and its factors would not fit.
std::unique_ptr<Jacobian> make_jacobian(const Environment& environment);

}  // namespace rootward
