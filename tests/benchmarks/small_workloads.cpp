// Systems of a few unknowns, which simulation codes solve once in every cell and time step.
#include <algorithm>
#include <array>
#include <cmath>

#include "workload.h"

namespace benchmarks {
namespace {

// A square matrix in either layout.
class Entries {
 public:
  Entries(double* data, int n, Layout layout)
      : data_(data),
        row_step_(layout == Layout::kRowMajor ? n : 1),
        column_step_(layout == Layout::kRowMajor ? 1 : n) {}
  double& operator()(int i, int j) const { return data_[i * row_step_ + j * column_step_]; }

 private:
  double* data_;
  int64_t row_step_;
  int64_t column_step_;
};

// Mass balances in log concentrations. Each component A forms A B and A2 C with two others.
class ChemicalEquilibrium final : public Workload {
 public:
  explicit ChemicalEquilibrium(int size) : Workload(size, size), totals_(size), free_(size) {
    problems::Random random(1);
    for (int a = 0; a < n; ++a) {
      totals_[a] = random.uniform(0.5, 2);
      x0[a] = std::log(totals_[a]);
      complexes_.push_back({a, (a + 1) % n, 1, random.uniform(0.5, 3)});
      complexes_.push_back({a, (a + n / 2) % n, 2, random.uniform(0.1, 1)});
    }
  }

 private:
  struct Complex {
    int first;
    int second;
    double first_count;
    double constant;
  };

  [[nodiscard]] double amount(const Complex& complex) const {
    const double first = free_[complex.first];
    return complex.constant * free_[complex.second] *
           (complex.first_count == 1 ? first : first * first);
  }

  void exponentiate(const double* x) {
    for (int j = 0; j < n; ++j) free_[j] = std::exp(x[j]);
  }

  void compute_residual(const double* x, double* f) override {
    exponentiate(x);
    for (int j = 0; j < n; ++j) f[j] = free_[j] - totals_[j];
    for (const Complex& complex : complexes_) {
      const double bound = amount(complex);
      f[complex.first] += complex.first_count * bound;
      f[complex.second] += bound;
    }
  }

  void compute_jacobian(const double* x, double* matrix, Layout layout) override {
    exponentiate(x);
    std::fill_n(matrix, n * n, 0.0);
    const Entries jacobian(matrix, n, layout);
    for (int j = 0; j < n; ++j) jacobian(j, j) = free_[j];
    for (const Complex& complex : complexes_) {
      const double bound = amount(complex);
      const double count = complex.first_count;
      jacobian(complex.first, complex.first) += count * count * bound;
      jacobian(complex.first, complex.second) += count * bound;
      jacobian(complex.second, complex.first) += count * bound;
      jacobian(complex.second, complex.second) += bound;
    }
  }

  Vector totals_;
  Vector free_;
  std::vector<Complex> complexes_;
};

// Backward Euler for Hill's anisotropic plasticity with Voce hardening. The unknowns are six
// stresses, in units of the yield stress, and the plastic multiplier times twice the shear modulus.
class ReturnMapping final : public Workload {
 public:
  ReturnMapping() : Workload(7, 7) { std::ranges::copy(kTrialStress, x0.begin()); }

 private:
  using Stress = std::array<double, 6>;
  static constexpr Stress kTrialStress = {1.9, -0.4, 0.3, 0.6, -0.5, 0.2};
  static constexpr std::array<Stress, 6> kHill = {{{1.0, -0.6, -0.4, 0, 0, 0},
                                                   {-0.6, 1.3, -0.7, 0, 0, 0},
                                                   {-0.4, -0.7, 1.1, 0, 0, 0},
                                                   {0, 0, 0, 1.2, 0, 0},
                                                   {0, 0, 0, 0, 1.5, 0},
                                                   {0, 0, 0, 0, 0, 1.9}}};
  static constexpr double kHardening = 0.4;

  // Returns the equivalent stress, and sets the flow direction, which is its gradient.
  double update_flow(const double* stress) {
    double squared = 0;
    for (int i = 0; i < 6; ++i) {
      double sum = 0;
      for (int j = 0; j < 6; ++j) sum += kHill[i][j] * stress[j];
      flow_[i] = sum;
      squared += sum * stress[i];
    }
    const double equivalent = std::sqrt(squared);
    for (double& component : flow_) component /= equivalent;
    return equivalent;
  }

  void compute_residual(const double* x, double* f) override {
    const double equivalent = update_flow(x);
    for (int i = 0; i < 6; ++i) f[i] = x[i] - kTrialStress[i] + x[6] * flow_[i];
    f[6] = equivalent - 1 - kHardening * (1 - std::exp(-x[6]));
  }

  // The matrix is symmetric, so the layout does not matter.
  void compute_jacobian(const double* x, double* matrix, Layout /*layout*/) override {
    const double scale = x[6] / update_flow(x);
    const Entries jacobian(matrix, 7, Layout::kRowMajor);
    for (int i = 0; i < 6; ++i) {
      for (int j = 0; j < 6; ++j) {
        jacobian(i, j) = (i == j ? 1 : 0) + scale * (kHill[i][j] - flow_[i] * flow_[j]);
      }
      jacobian(i, 6) = jacobian(6, i) = flow_[i];
    }
    jacobian(6, 6) = -kHardening * std::exp(-x[6]);
  }

  Stress flow_{};
};

}  // namespace

WorkloadPointer chemical_equilibrium(int n) { return std::make_unique<ChemicalEquilibrium>(n); }
WorkloadPointer return_mapping() { return std::make_unique<ReturnMapping>(); }

}  // namespace benchmarks
