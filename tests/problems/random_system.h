// Seeded systems of any shape, and the linear algebra that judges answers without the library.
#pragma once
#include "objective.h"
#include "problem.h"

namespace problems {

// Column-major.
struct Dense {
  int64_t rows = 0;
  int64_t columns = 0;
  Vector entries = Vector(rows * columns);

  double& operator()(int64_t i, int64_t j) { return entries[i + j * rows]; }
  double operator()(int64_t i, int64_t j) const { return entries[i + j * rows]; }
  [[nodiscard]] Dense transposed() const;
  Dense operator*(const Dense& right) const;
  Vector operator*(const Vector& v) const { return (*this * Dense{columns, 1, v}).entries; }
  // By LAPACK's gelss, which the library does not use.
  [[nodiscard]] Dense pseudo_inverse(double rcond = 1e-13) const;
};

inline Dense jacobian_of(const Problem& problem, const Vector& x) {
  return {problem.m, problem.n, problem.jacobian_at(x)};
}
// a + factor b.
Vector plus(const Vector& a, double factor, const Vector& b);
inline double distance(const Vector& a, const Vector& b) { return norm(plus(a, -1, b)); }

// Random singular vectors, and `rank` (or all) singular values from 1 down to 1 / condition.
Dense random_matrix(int64_t m, int64_t n, double condition, uint64_t seed, int64_t rank = -1);
// Normal entries inside the band, with `diagonal` added to the main one.
Dense random_band(int64_t n, int64_t lower, int64_t upper, double diagonal, uint64_t seed);

struct System : Problem {
  Vector root;
};
// F = A (g(x) - g(root)) + misfit, where g = x + bend sin x by entry and the misfit is normal with
// the given deviation. x0 is within about `spread` of the root in each unknown.
System random_system(const Dense& a, uint64_t seed, double bend = 0.3, double misfit = 0,
                     double spread = 1);

// |F|^2 / 2 + 1 for a random tall system.
Objective random_objective(int64_t n, uint64_t seed, double misfit = 0.3);

// The largest cosine between F and a column along which the box allows descent. Empty bounds are
// none.
double steepest_cosine(const Problem& problem, const Vector& x, const Vector& lower = {},
                       const Vector& upper = {});

}  // namespace problems
