// Fits of a noisy spectrum.
#include <algorithm>
#include <array>

#include "workload.h"

namespace benchmarks {
namespace {

// The parameters of one Lorentzian, height / (1 + ((t - centre) / width)^2).
class Peak {
 public:
  explicit Peak(const double* parameters)
      : height_(parameters[0]), centre_(parameters[1]), sharpness_(1 / parameters[2]) {}

  [[nodiscard]] double value(double t) const {
    return height_ / (1 + problems::square((t - centre_) * sharpness_));
  }

  [[nodiscard]] std::array<double, 3> derivatives(double t) const {
    const double offset = (t - centre_) * sharpness_;
    const double shape = 1 / (1 + offset * offset);
    const double by_centre = 2 * height_ * sharpness_ * offset * shape * shape;
    return {shape, by_centre, by_centre * offset};
  }

 private:
  double height_;
  double centre_;
  double sharpness_;
};

// (n - 1) / 3 peaks on [0, 1]; the one or two parameters left are the baseline's level and slope.
class PeakFit final : public Workload {
 public:
  PeakFit(int samples, int parameters)
      : Workload(samples, parameters), level_((n - 1) / 3 * 3), observed_(m) {
    problems::Random random(4);
    const double spacing = 3.0 / level_;
    for (int j = 0; j < level_; j += 3) {
      const double height = random.uniform(1, 3);
      const double centre = (j / 3.0 + random.uniform(0.4, 0.6)) * spacing;
      const double width = random.uniform(0.1, 0.2) * spacing;
      good_fit.insert(good_fit.end(), {height, centre, width});
      x0[j] = height * random.uniform(0.7, 1.3);
      x0[j + 1] = centre + width * random.uniform(-0.4, 0.4);
      x0[j + 2] = width * random.uniform(0.7, 1.3);
    }
    good_fit.resize(n, 0.3);
    std::fill(x0.begin() + level_, x0.end(), 0.1);

    times_.resize(m);
    for (int i = 0; i < m; ++i) times_[i] = (i + 0.5) / m;
    Vector spectrum(m);
    compute_residual(good_fit.data(), spectrum.data());
    for (int i = 0; i < m; ++i) observed_[i] = spectrum[i] + 0.02 * random.normal();
  }

 private:
  [[nodiscard]] bool has_slope() const { return n - level_ == 2; }

  void compute_residual(const double* x, double* f) override {
    const double level = x[level_];
    const double slope = has_slope() ? x[level_ + 1] : 0;
    for (int i = 0; i < m; ++i) f[i] = level + slope * times_[i] - observed_[i];
    for (int j = 0; j < level_; j += 3) {
      const Peak peak(x + j);
      for (int i = 0; i < m; ++i) f[i] += peak.value(times_[i]);
    }
  }

  void compute_jacobian(const double* x, double* matrix, Layout layout) override {
    if (layout == Layout::kColumnMajor) {
      fill_rows(x, 0, m, matrix, 1, m);
      return;
    }
    constexpr int kRowsInCache = 64;
    for (int first = 0; first < m; first += kRowsInCache) {
      fill_rows(x, first, std::min(m, first + kRowsInCache), matrix, n, 1);
    }
  }

  // Inlined, so that each layout gets a loop compiled for its own strides.
  [[gnu::always_inline]] void fill_rows(const double* x, int64_t first, int64_t end, double* matrix,
                                        int64_t row_step, int64_t column_step) const {
    for (int64_t j = 0; j < level_; j += 3) {
      const Peak peak(x + j);
      for (int64_t i = first; i < end; ++i) {
        const auto [by_height, by_centre, by_width] = peak.derivatives(times_[i]);
        double* entry = matrix + i * row_step + j * column_step;
        entry[0] = by_height;
        entry[column_step] = by_centre;
        entry[2 * column_step] = by_width;
      }
    }
    double* baseline = matrix + level_ * column_step;
    for (int64_t i = first; i < end; ++i) baseline[i * row_step] = 1;
    if (!has_slope()) return;
    for (int64_t i = first; i < end; ++i) baseline[i * row_step + column_step] = times_[i];
  }

  int level_;  // The index of the baseline's level, after the peaks.
  Vector times_;
  Vector observed_;
};

}  // namespace

WorkloadPointer peak_fit(int m, int n) { return std::make_unique<PeakFit>(m, n); }

WorkloadPointer bounded_peak_fit(int m, int n, bool answer_on_bound) {
  WorkloadPointer fit = peak_fit(m, n);
  fit->lower.assign(n, 1e-3);
  fit->upper.assign(n, 10);
  if (answer_on_bound) fit->upper.back() = fit->good_fit.back() = 0.25;
  return fit;
}

}  // namespace benchmarks
