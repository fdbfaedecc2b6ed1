#pragma once

#include <vector>

#include "base/views.h"

// Spectra without their vectors, and the tridiagonal form. Matrices must be finite. These allocate.
namespace rootward {

// Ascending. Reads the lower triangle, and destroys it.
std::vector<double> symmetric_eigenvalues(Matrix a);

// Descending. Destroys A.
std::vector<double> singular_values(Matrix a);

// A bound on the rounding error of any value in a spectrum of `count` values.
inline double spectrum_error(Index count, double largest) {
  return 4 * static_cast<double>(count) * kEpsilon * largest;
}

// A = Q T Q' for a symmetric A, with T tridiagonal.
class TridiagonalForm {
 public:
  // Reads the lower triangle of A and keeps Q there, so A must outlive this object.
  explicit TridiagonalForm(Matrix a);

  // product = T v.
  void apply(ConstVector v, Vector product) const;
  // x = (T - shift I)^-1 x. False if a pivot is exactly zero, and x is then lost.
  bool solve_shifted(double shift, Vector x);
  // vectors = Q vectors.
  void restore(Matrix vectors) const;
  // The largest row sum of |T|.
  double norm() const;

 private:
  Matrix reflectors_;
  std::vector<double> diagonal_, off_diagonal_, factors_;
  std::vector<double> lower_, middle_, upper_;
};

}  // namespace rootward
