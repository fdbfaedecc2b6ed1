#include "linalg/blas.h"

#include <cblas.h>

#include "linalg/simd.h"
#include "linalg/vectors.h"

namespace rootward {
namespace {

constexpr Index kInlineEntries = 2048;
constexpr Index kInlineTriangle = 40;

int narrow(Index size) { return static_cast<int>(size); }
CBLAS_TRANSPOSE code(Op op) { return op == Op::kPlain ? CblasNoTrans : CblasTrans; }
CBLAS_UPLO code(Triangle part) { return part == Triangle::kLower ? CblasLower : CblasUpper; }

double column_dot(const double* a, const double* b, Index count) {
  return fold(count, kAdd, [=](Index i) { return a[i] * b[i]; });
}

void multiply_inline(ConstMatrix a, Op op, ConstVector x, Vector y, double alpha, double beta) {
  vectorized([=] {
    for (double& entry : y) entry = beta == 0 ? 0 : beta * entry;
    for (Index j = 0; j < a.columns; ++j) {
      const double* column = a.column(j).data();
      if (op == Op::kTranspose) {
        y[j] += alpha * column_dot(column, x.data(), a.rows);
        continue;
      }
      const double factor = alpha * x[j];
#pragma omp simd
      for (Index i = 0; i < a.rows; ++i) y[i] += factor * column[i];
    }
  });
}

void solve_triangular_inline(ConstMatrix t, Triangle triangle, Op op, Vector x) {
  const Index n = t.rows;
  const bool is_forward = (triangle == Triangle::kLower) == (op == Op::kPlain);
  const Index row_step = op == Op::kPlain ? 1 : t.stride;
  const Index column_step = op == Op::kPlain ? t.stride : 1;
  for (Index k = 0; k < n; ++k) {
    const Index i = is_forward ? k : n - 1 - k;
    const double* row = t.data + i * row_step;
    const double inverse = 1 / t(i, i);
    double rest = x[i];
    if (is_forward) {
      for (Index j = 0; j < i; ++j) rest -= row[j * column_step] * x[j];
    } else {
      for (Index j = n - 1; j > i; --j) rest -= row[j * column_step] * x[j];
    }
    x[i] = rest * inverse;
  }
}

}  // namespace

void multiply(ConstMatrix a, Op op, ConstVector x, Vector y, double alpha, double beta) {
  if (a.rows * a.columns <= kInlineEntries) return multiply_inline(a, op, x, y, alpha, beta);
  cblas_dgemv(CblasColMajor, code(op), narrow(a.rows), narrow(a.columns), alpha, a.data,
              narrow(a.stride), x.data(), 1, beta, y.data(), 1);
}

void multiply(ConstMatrix a, Op op_a, ConstMatrix b, Op op_b, Matrix c, double alpha, double beta) {
  cblas_dgemm(CblasColMajor, code(op_a), code(op_b), narrow(c.rows), narrow(c.columns),
              narrow(op_a == Op::kPlain ? a.columns : a.rows), alpha, a.data, narrow(a.stride),
              b.data, narrow(b.stride), beta, c.data, narrow(c.stride));
}

void gram_update(ConstMatrix a, Op op, Triangle triangle, Matrix c, double beta) {
  cblas_dsyrk(CblasColMajor, code(triangle), code(op), narrow(c.rows),
              narrow(op == Op::kPlain ? a.columns : a.rows), 1, a.data, narrow(a.stride), beta,
              c.data, narrow(c.stride));
}

void gram_update(MatrixView<const float> a, Op op, Triangle triangle, MatrixView<float> c,
                 float beta) {
  cblas_ssyrk(CblasColMajor, code(triangle), code(op), narrow(c.rows),
              narrow(op == Op::kPlain ? a.columns : a.rows), 1, a.data, narrow(a.stride), beta,
              c.data, narrow(c.stride));
}

void multiply_symmetric(ConstMatrix a, Triangle triangle, ConstVector x, Vector y) {
  cblas_dsymv(CblasColMajor, code(triangle), narrow(a.rows), 1, a.data, narrow(a.stride), x.data(),
              1, 0, y.data(), 1);
}

void solve_triangular(ConstMatrix t, Triangle triangle, Op op, Vector x) {
  if (t.rows <= kInlineTriangle) return solve_triangular_inline(t, triangle, op, x);
  cblas_dtrsv(CblasColMajor, code(triangle), code(op), CblasNonUnit, narrow(t.rows), t.data,
              narrow(t.stride), x.data(), 1);
}

}  // namespace rootward
