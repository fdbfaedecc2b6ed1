#pragma once

#include "base/buffer.h"
#include "problem/problem.h"

namespace rootward {

// What keeps u away from 0: nothing, as in Vater and Borzi's (28), or one of their two proposals.
enum class Normalization { kNone, kExtraRow, kEachStep };

// v -= K K' v, for orthonormal columns K. `scratch` has room for an entry for each.
void deflate(ConstMatrix known, Vector v, Vector scratch);
// Makes v a unit vector orthogonal to them. False if nothing finite is left of it.
bool orthonormalize(ConstMatrix known, Vector v, Vector scratch);

// A copy of a caller's matrix. Throws unless it is finite, and symmetric to single precision.
Buffer checked_symmetric(ConstMatrix a);

// F(lambda, u) = (A - lambda I) u, then |u| - 1 under kExtraRow, then size * v'u for each known v.
// Under kEachStep the method removes the known vectors instead: with their rows, Newton's step
// would go straight to u = 0.
struct Eigenproblem final : Model {
  std::unique_ptr<ModelState> create_state() const override;
  const Family* family() const override;

  ConstMatrix a() const { return {entries.data(), order, order}; }
  ConstMatrix known() const { return {known_entries.data(), order, length(known_entries) / order}; }
  Index known_rows() const {
    return normalization == Normalization::kEachStep ? 0 : known().columns;
  }

  Index order = 0;
  Normalization normalization = Normalization::kNone;
  Buffer entries;
  Buffer known_entries;  // Orthonormal columns.
  double size = 1;       // The Frobenius norm of A, or 1 if that is 0.
};

Problem make_eigenproblem(ConstMatrix a, Normalization normalization, ConstMatrix known);

// Writes u / |u| for x = (lambda, u). Throws NO_ROOT_FOUND unless F vanishes there too, to within
// `tolerance` or half the digits of A: a root with u = 0 is no eigenpair.
void extract_eigenvector(const Problem& problem, ConstVector x, double tolerance, Vector vector);

}  // namespace rootward
