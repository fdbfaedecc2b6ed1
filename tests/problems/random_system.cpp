#include "random_system.h"

#define lapack_complex_float float _Complex
#define lapack_complex_double double _Complex
#include <lapacke.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace problems {
namespace {

Dense orthonormal_columns(int64_t rows, int64_t columns, Random& random) {
  Dense q{rows, columns, random.normals(rows * columns)};
  Vector factors(columns);
  LAPACKE_dgeqrf(LAPACK_COL_MAJOR, rows, columns, q.entries.data(), rows, factors.data());
  LAPACKE_dorgqr(LAPACK_COL_MAJOR, rows, columns, columns, q.entries.data(), rows, factors.data());
  return q;
}

}  // namespace

Dense Dense::transposed() const {
  Dense result{columns, rows};
  for (int64_t j = 0; j < columns; ++j) {
    for (int64_t i = 0; i < rows; ++i) result(j, i) = (*this)(i, j);
  }
  return result;
}

Dense Dense::operator*(const Dense& right) const {
  Dense result{rows, right.columns};
  for (int64_t j = 0; j < right.columns; ++j) {
    double* out = &result(0, j);
    for (int64_t k = 0; k < columns; ++k) {
      const double factor = right(k, j);
      const double* column = entries.data() + k * rows;
      for (int64_t i = 0; i < rows; ++i) out[i] += column[i] * factor;
    }
  }
  return result;
}

Dense Dense::pseudo_inverse(double rcond) const {
  Dense copy = *this;
  Dense solutions{std::max(rows, columns), rows};
  for (int64_t i = 0; i < rows; ++i) solutions(i, i) = 1;
  Vector values(rows);
  lapack_int rank = 0;
  if (LAPACKE_dgelss(LAPACK_COL_MAJOR, rows, columns, rows, copy.entries.data(), rows,
                     solutions.entries.data(), solutions.rows, values.data(), rcond, &rank) != 0) {
    throw std::runtime_error("gelss failed");
  }
  Dense result{columns, rows};
  for (int64_t i = 0; i < rows; ++i) std::copy_n(&solutions(0, i), columns, &result(0, i));
  return result;
}

Vector plus(const Vector& a, double factor, const Vector& b) {
  Vector sum = a;
  for (size_t i = 0; i < sum.size(); ++i) sum[i] += factor * b[i];
  return sum;
}

Dense random_matrix(int64_t m, int64_t n, double condition, uint64_t seed, int64_t rank) {
  if (rank < 0) rank = std::min(m, n);
  Random random(seed);
  Dense left = orthonormal_columns(m, rank, random);
  for (int64_t k = 1; k < rank; ++k) {
    const double value =
        std::pow(condition, -static_cast<double>(k) / static_cast<double>(rank - 1));
    for (int64_t i = 0; i < m; ++i) left(i, k) *= value;
  }
  return left * orthonormal_columns(n, rank, random).transposed();
}

Dense random_band(int64_t n, int64_t lower, int64_t upper, double diagonal, uint64_t seed) {
  Random random(seed);
  Dense a{n, n};
  for (int64_t j = 0; j < n; ++j) {
    for (int64_t i = std::max<int64_t>(0, j - upper); i < std::min(n, j + lower + 1); ++i)
      a(i, j) = random.normal();
    a(j, j) += diagonal;
  }
  return a;
}

System random_system(const Dense& a, uint64_t seed, double bend, double misfit, double spread) {
  Random random(~seed);
  const auto bent = [bend, n = a.columns](const double* x) {
    Vector values(x, x + n);
    for (double& value : values) value += bend * std::sin(value);
    return values;
  };
  const Vector root = random.normals(a.columns);
  const Vector x0 = plus(root, spread, random.normals(a.columns));
  const Vector data = plus(a * bent(root.data()), -misfit, random.normals(a.rows));
  const auto residual = [a, bent, data](const double* x, double* f) {
    std::ranges::copy(plus(a * bent(x), -1, data), f);
    return 0;
  };
  const auto jacobian = [a, bend](const double* x, double* out) {
    for (int64_t j = 0; j < a.columns; ++j) {
      const double slope = 1 + bend * std::cos(x[j]);
      for (int64_t i = 0; i < a.rows; ++i) out[i + j * a.rows] = a(i, j) * slope;
    }
    return 0;
  };
  return {{"random system", a.rows, a.columns, x0, residual, jacobian}, root};
}

Objective random_objective(int64_t n, uint64_t seed, double misfit) {
  constexpr double kBend = 0.3;
  const System system = random_system(random_matrix(n + 2, n, 3, seed), seed, kBend, misfit);
  const auto gradient = [system, n](const double* x) {
    const Vector point(x, x + n);
    return jacobian_of(system, point).transposed() * system.residual_at(point);
  };
  return {"random objective", system.x0,
          [system, n](const double* x, double* value) {
            *value = square(norm(system.residual_at({x, x + n}))) / 2 + 1;
            return 0;
          },
          [gradient](const double* x, double* out) {
            std::ranges::copy(gradient(x), out);
            return 0;
          },
          [system, gradient, n](const double* x, const double* v, double* out) {
            const Dense jacobian = jacobian_of(system, {x, x + n});
            const Vector first = jacobian.transposed() * (jacobian * Vector(v, v + n));
            const Vector slopes = gradient(x);
            for (int64_t j = 0; j < n; ++j) {
              out[j] = first[j] -
                       slopes[j] * kBend * std::sin(x[j]) / (1 + kBend * std::cos(x[j])) * v[j];
            }
            return 0;
          }};
}

double steepest_cosine(const Problem& problem, const Vector& x, const Vector& lower,
                       const Vector& upper) {
  const Vector f = problem.residual_at(x);
  const Dense jacobian = jacobian_of(problem, x);
  const Vector gradient = jacobian.transposed() * f;
  double steepest = 0;
  for (int64_t j = 0; j < problem.n; ++j) {
    if (gradient[j] == 0 || (!lower.empty() && x[j] == (gradient[j] > 0 ? lower[j] : upper[j])))
      continue;
    const double length = norm(std::span(jacobian.entries).subspan(j * problem.m, problem.m));
    steepest = std::max(steepest, std::abs(gradient[j]) / length / norm(f));
  }
  return steepest;
}

}  // namespace problems
