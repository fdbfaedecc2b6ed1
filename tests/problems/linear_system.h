// Dense linear systems with a known answer, for tests and benchmarks.
#pragma once
#include "solver.h"

namespace problems {

struct LinearSystem {
  int64_t m = 0;
  int64_t n = 0;
  Vector a;  // Column-major, except from stored_by_rows.
  Vector x;  // The answer of least norm.
  Vector b;

  [[nodiscard]] LinearSystem stored_by_rows() const;
  // It refers to a.
  [[nodiscard]] ProblemHandle create_problem(int32_t layout = ROOTWARD_COL_MAJOR) const;
  // |answer - x| / |x|.
  [[nodiscard]] double error(Vector answer) const;
};

// diagonal I + size G / sqrt(n), for a standard normal G and m >= n.
LinearSystem gaussian_system(int64_t m, int64_t n, double diagonal, double size);

// Random orthonormal U and V, for matrices U S V'.
class SingularVectors {
 public:
  SingularVectors(int64_t m, int64_t n, uint64_t seed);
  // The singular values are value(t), for `rank` values of t from 0 to 1.
  [[nodiscard]] LinearSystem with_values(int64_t rank,
                                         const std::function<double(double)>& value) const;
  // Orthogonal to the range of any such matrix that is not of full rank.
  [[nodiscard]] std::span<const double> last_left_vector() const { return std::span(u_).last(m_); }

 private:
  int64_t m_;
  int64_t n_;
  Vector u_, v_;
};

}  // namespace problems
