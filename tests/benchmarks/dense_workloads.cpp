// Square and underdetermined systems with full Jacobians.
#include <cblas.h>
#include <lapacke.h>

#include <algorithm>
#include <cmath>

#include "workload.h"

namespace benchmarks {
namespace {

using problems::Random;

// matrix = diag(scales) source if scale_within_lines, else source diag(scales), in column terms.
void scale_lines(const Vector& source, const Vector& scales, bool scale_within_lines,
                 double* matrix) {
  const size_t n = scales.size();
  for (size_t line = 0; line < n; ++line) {
    const double* from = &source[line * n];
    double* to = matrix + line * n;
    if (scale_within_lines) {
      for (size_t k = 0; k < n; ++k) to[k] = scales[k] * from[k];
    } else {
      const double scale = scales[line];
      for (size_t k = 0; k < n; ++k) to[k] = scale * from[k];
    }
  }
}

// Chandrasekhar's H-equation at albedo 0.9. Its Jacobian is near the identity, and its
// eigenvalues cluster, which is the best case for Krylov methods.
class HEquation final : public Workload {
 public:
  explicit HEquation(int size)
      : Workload(size, size), kernel_(static_cast<size_t>(size) * size), work_(size) {
    std::ranges::fill(x0, 1);
    auto entry = kernel_.begin();
    for (int j = 0; j < n; ++j) {
      for (int i = 0; i < n; ++i) *entry++ = 0.9 / (2 * n) / (node(i) + node(j));
    }
  }

 private:
  [[nodiscard]] double node(int i) const { return (i + 0.5) / n; }

  void integrate(const double* x) {
    cblas_dsymv(CblasColMajor, CblasLower, n, 1, kernel_.data(), n, x, 1, 0, work_.data(), 1);
  }

  void compute_residual(const double* x, double* f) override {
    integrate(x);
    for (int i = 0; i < n; ++i) f[i] = x[i] - 1 / (1 - node(i) * work_[i]);
  }

  void compute_jacobian(const double* x, double* matrix, Layout layout) override {
    integrate(x);
    for (int i = 0; i < n; ++i) work_[i] = -node(i) / problems::square(1 - node(i) * work_[i]);
    scale_lines(kernel_, work_, layout == Layout::kColumnMajor, matrix);
    for (int64_t i = 0; i < n; ++i) matrix[i * (n + 1)] += 1;
  }

  Vector kernel_;
  Vector work_;
};

Vector random_orthogonal(int n, Random& random) {
  Vector matrix = random.normals(int64_t{n} * n);
  Vector reflectors(n);
  LAPACKE_dgeqrf(LAPACK_COL_MAJOR, n, n, matrix.data(), n, reflectors.data());
  LAPACKE_dorgqr(LAPACK_COL_MAJOR, n, n, n, matrix.data(), n, reflectors.data());
  return matrix;
}

// A (x + 0.3 sin x) = b, where A = U S V' has random singular vectors and log-spaced singular
// values. Its eigenvalues surround zero, which is the worst case for GMRES.
class OrthogonalMixing final : public Workload {
 public:
  OrthogonalMixing(int size, double condition)
      : Workload(size, size),
        by_columns_(static_cast<size_t>(size) * size),
        by_rows_(by_columns_.size()),
        target_(size),
        work_(size) {
    Random random(2);
    const Vector left = random_orthogonal(n, random);
    const Vector right = random_orthogonal(n, random);
    for (int j = 0; j < n; ++j) work_[j] = std::pow(condition, -j / (n - 1.0));
    scale_lines(left, work_, false, by_rows_.data());
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasTrans, n, n, n, 1, by_rows_.data(), n,
                right.data(), n, 0, by_columns_.data(), n);
    for (int64_t i = 0; i < n; ++i) cblas_dcopy(n, &by_columns_[i], n, &by_rows_[i * n], 1);

    Vector root(n);
    for (double& value : root) value = random.uniform(-1, 1);
    mix(root.data(), target_.data());
  }

 private:
  void mix(const double* x, double* mixed) {
    for (int j = 0; j < n; ++j) work_[j] = x[j] + 0.3 * std::sin(x[j]);
    cblas_dgemv(CblasColMajor, CblasNoTrans, n, n, 1, by_columns_.data(), n, work_.data(), 1, 0,
                mixed, 1);
  }

  void compute_residual(const double* x, double* f) override {
    mix(x, f);
    for (int i = 0; i < n; ++i) f[i] -= target_[i];
  }

  void compute_jacobian(const double* x, double* matrix, Layout layout) override {
    for (int j = 0; j < n; ++j) work_[j] = 1 + 0.3 * std::cos(x[j]);
    const bool row_major = layout == Layout::kRowMajor;
    scale_lines(row_major ? by_rows_ : by_columns_, work_, row_major, matrix);
  }

  Vector by_columns_;
  Vector by_rows_;
  Vector target_;
  Vector work_;
};

// Vater and Borzì's interpolation problem: the inner weights of a shallow softplus network.
class ShallowNetwork final : public Workload {
 public:
  ShallowNetwork(int samples, int inputs, int neurons)
      : Workload(samples, inputs * neurons),
        inputs_(inputs),
        neurons_(neurons),
        outer_weights_(neurons),
        activations_(static_cast<size_t>(samples) * neurons) {
    natural_layout = Layout::kRowMajor;
    Random random(3);
    samples_ = random.normals(int64_t{m} * inputs);
    for (int64_t i = 0; i < m; ++i) {
      double* sample = &samples_[i * inputs];
      cblas_dscal(inputs, 1 / cblas_dnrm2(inputs, sample, 1), sample, 1);
    }
    labels_ = random.normals(m);
    const double weight = problems::norm(labels_) / std::sqrt(neurons * m);
    for (int h = 0; h < neurons; ++h) outer_weights_[h] = h < neurons / 2 ? -weight : weight;
    x0 = random.normals(n);
  }

 private:
  void activate(const double* x) {
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, m, neurons_, inputs_, 1, samples_.data(),
                inputs_, x, inputs_, 0, activations_.data(), neurons_);
  }

  void compute_residual(const double* x, double* f) override {
    activate(x);
    const double* activation = activations_.data();
    for (int i = 0; i < m; ++i) {
      double sum = -labels_[i];
      for (const double weight : outer_weights_) {
        const double a = *activation++;
        sum += weight * (std::max(a, 0.0) + std::log(1 + std::exp(-std::abs(a))));
      }
      f[i] = sum;
    }
  }

  void compute_jacobian(const double* x, double* matrix, Layout layout) override {
    activate(x);
    const int64_t step = layout == Layout::kRowMajor ? 1 : m;
    for (int64_t i = 0; i < m; ++i) {
      const double* sample = &samples_[i * inputs_];
      double* row = matrix + (layout == Layout::kRowMajor ? i * n : i);
      for (int64_t h = 0; h < neurons_; ++h) {
        const double slope = outer_weights_[h] / (1 + std::exp(-activations_[i * neurons_ + h]));
        double* block = row + h * inputs_ * step;
        for (int64_t k = 0; k < inputs_; ++k) block[k * step] = slope * sample[k];
      }
    }
  }

  int inputs_;
  int neurons_;
  Vector samples_;
  Vector labels_;
  Vector outer_weights_;
  Vector activations_;
};

}  // namespace

WorkloadPointer h_equation(int n) { return std::make_unique<HEquation>(n); }

WorkloadPointer orthogonal_mixing(int n, double condition) {
  return std::make_unique<OrthogonalMixing>(n, condition);
}

WorkloadPointer shallow_network(int samples, int inputs, int neurons) {
  return std::make_unique<ShallowNetwork>(samples, inputs, neurons);
}

}  // namespace benchmarks
