// Large sparse systems from grids.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "problems/mgh_formulas.h"
#include "workload.h"

namespace benchmarks {
namespace {

// Writes a tridiagonal matrix whose off-diagonals are constant.
template <class Diagonal>
void fill_tridiagonal(int n, double below, const Diagonal& middle, double above, double* diagonal,
                      int64_t stride) {
  for (int j = 0; j < n; ++j, diagonal += stride) {
    if (j > 0) diagonal[-1] = above;
    diagonal[0] = middle(j);
    if (j < n - 1) diagonal[1] = below;
  }
}

// -u'' = 3 exp(u) on [0, 1], times h^2.
class Bratu1d final : public Workload {
 public:
  explicit Bratu1d(int size) : Workload(size, size), source_(3 / problems::square(size + 1.0)) {
    form = Form::kTridiagonal;
    // The source term is of order h^2, so nothing looser than a few roundings a row means a root.
    tolerance = 5e-16 * std::sqrt(n);
  }

 private:
  void compute_residual(const double* x, double* f) override {
    using problems::mgh::or_zero;
    for (int i = 0; i < n; ++i) {
      f[i] = 2 * x[i] - or_zero(x, i - 1, n) - or_zero(x, i + 1, n) - source_ * std::exp(x[i]);
    }
  }

  void compute_tridiagonal(const double* x, double* diagonal, int64_t stride) override {
    const auto middle = [&](int j) { return 2 - source_ * std::exp(x[j]); };
    fill_tridiagonal(n, -1, middle, -1, diagonal, stride);
  }

  double source_;
};

class BroydenTridiagonal final : public Workload {
 public:
  explicit BroydenTridiagonal(int size) : Workload(size, size) {
    form = Form::kTridiagonal;
    std::ranges::fill(x0, -1);
  }

 private:
  void compute_residual(const double* x, double* f) override {
    problems::mgh::broyden_tridiagonal(n, x, f);
  }

  void compute_tridiagonal(const double* x, double* diagonal, int64_t stride) override {
    const auto middle = [x](int j) { return 3 - 4 * x[j]; };
    fill_tridiagonal(n, -1, middle, -2, diagonal, stride);
  }
};

// -Laplace(u) = 6 exp(u) on the unit square, times h^2.
class Bratu2d final : public Workload {
 public:
  explicit Bratu2d(int side)
      : Workload(side * side, side * side),
        side_(side),
        source_(6 / problems::square(side + 1.0)),
        boundary_(side) {
    tolerance = 1e-8;
  }

 private:
  // A line of the grid, or the zeros beyond its edge.
  [[nodiscard]] const double* line(const double* u, int64_t index) const {
    return index >= 0 && index < side_ ? u + index * side_ : boundary_.data();
  }

  void compute_residual(const double* x, double* f) override {
    using problems::mgh::or_zero;
    for (int row = 0; row < side_; ++row, f += side_) {
      const double* south = line(x, row - 1);
      const double* u = line(x, row);
      const double* north = line(x, row + 1);
      for (int i = 0; i < side_; ++i) {
        f[i] = 4 * u[i] - or_zero(u, i - 1, side_) - or_zero(u, i + 1, side_) - south[i] -
               north[i] - source_ * std::exp(u[i]);
      }
    }
  }

  // Symmetric over-relaxation of the Laplacian, at the classical optimal factor.
  void apply_preconditioner(double* v) override {
    const double relaxation = 2 / (1 + std::numbers::pi / (side_ + 1));
    const double weight = relaxation / 4;
    for (int64_t row = 0; row < side_; ++row) {
      const double* south = line(v, row - 1);
      double* u = v + row * side_;
      double west = 0;
      for (int i = 0; i < side_; ++i) u[i] = west = weight * (u[i] + south[i]) + weight * west;
    }
    for (int64_t row = side_ - 1; row >= 0; --row) {
      const double* north = line(v, row + 1);
      double* u = v + row * side_;
      double east = 0;
      for (int i = side_ - 1; i >= 0; --i) {
        u[i] = east = (2 - relaxation) * u[i] + weight * north[i] + weight * east;
      }
    }
  }

  int side_;
  double source_;
  Vector boundary_;
};

}  // namespace

WorkloadPointer bratu_1d(int n) { return std::make_unique<Bratu1d>(n); }
WorkloadPointer broyden_tridiagonal(int n) { return std::make_unique<BroydenTridiagonal>(n); }
WorkloadPointer bratu_2d(int side) { return std::make_unique<Bratu2d>(side); }

}  // namespace benchmarks
