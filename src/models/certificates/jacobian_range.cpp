#include "models/certificates/jacobian_range.h"

#include "linalg/spectrum.h"

namespace rootward {
namespace {

class Meter {
 public:
  explicit Meter(Context& context)
      : problem_(context.problem),
        evaluator_(context.evaluator),
        point_(context.progress.current),
        m_(problem_.m),
        n_(problem_.n) {}

  JacobianRange from_gram() {
    const Matrix gram = allocate(m_, m_);
    require(evaluator_.call_symmetric("Gram matrix", gram, [&](void* user) {
      return problem_.gram(m_, n_, point_.x.data(), gram.data, user);
    }));
    const std::vector<double> values = symmetric_eigenvalues(gram);
    const double error = spectrum_error(m_ + std::llround(std::sqrt(n_)), values.back());
    return {std::sqrt(std::max(0.0, values.front() - error)), std::sqrt(values.back() + error)};
  }

  JacobianRange from_dense() {
    const Matrix matrix = problem_.is_row_major ? allocate(n_, m_) : allocate(m_, n_);
    require(evaluator_.call_jacobian(point_.x, Vector(entries_)));
    return range_of(matrix);
  }

  JacobianRange from_band() {
    const Matrix matrix = allocate(n_, n_);
    const Index lower = problem_.lower_bandwidth;
    const Index upper = problem_.upper_bandwidth;
    Buffer band((lower + upper + 1) * n_);
    require(evaluator_.call_jacobian(point_.x, Vector(band)));
    fill(entries_, 0);
    for (Index j = 0; j < n_; ++j) {
      for (Index i = std::max<Index>(j - upper, 0); i <= std::min(j + lower, n_ - 1); ++i) {
        matrix(i, j) = band[upper + i - j + j * (lower + upper + 1)];
      }
    }
    return range_of(matrix);
  }

  JacobianRange from_products() {
    const bool transposes = problem_.apply_transposed != nullptr;
    const rw_product_fn product = transposes ? problem_.apply_transposed : problem_.apply;
    const Matrix matrix = transposes ? allocate(n_, m_) : allocate(m_, n_);
    std::vector<double> unit(matrix.columns, 0);
    for (Index j = 0; j < matrix.columns; ++j) {
      unit[j] = 1;
      require(evaluator_.call("Jacobian product", matrix.column(j), [&](void* user) {
        return product(m_, n_, point_.x.data(), unit.data(), matrix.column(j).data(), user);
      }));
      unit[j] = 0;
    }
    return range_of(matrix);
  }

  // A forward difference of step d is wrong by at most gamma d / 2, plus the rounding of F over d.
  JacobianRange from_differences(double lipschitz) {
    const Matrix matrix = allocate(m_, n_);
    // The first pass finds the size of J, and so of F's rounding, which decides the second's step.
    double spacing = 0x1p-26 * (norm(point_.x) > 0 ? norm(point_.x) : 1);
    JacobianRange best{0, kInfinity};
    for (int pass = 0; pass < 2; ++pass) {
      difference(spacing, matrix);
      const JacobianRange range = range_of(matrix);
      const double rounding =
          8 * kEpsilon * (point_.merit + range.greatest * (norm(point_.x) + spacing));
      const double error = std::sqrt(n_) * (lipschitz * spacing / 2 + rounding / spacing);
      if (pass == 0 || range.least - error > best.least) {
        best = {std::max(0.0, range.least - error), range.greatest + error};
      }
      // Beyond the length of a Newton step, gamma is not promised to hold.
      const double reach = point_.merit / range.greatest;
      spacing = std::min(std::sqrt(2 * rounding / lipschitz), reach);
      if (!(spacing > 4 * kEpsilon * max_abs(point_.x) && spacing < kInfinity)) break;
    }
    return best;
  }

 private:
  Matrix allocate(Index rows, Index columns) {
    require_memory(2 * static_cast<double>(rows) * static_cast<double>(columns),
                   "the singular values of this Jacobian", "certify a smaller problem");
    entries_.resize(rows * columns);
    return {entries_.data(), rows, columns};
  }

  void require(bool has_value) const {
    if (!has_value) fail(Status::kEvaluationFailed, "at x0, %s", evaluator_.fault().text());
  }

  void difference(double spacing, Matrix matrix) {
    std::vector<double> x(point_.x.begin(), point_.x.end());
    for (Index j = 0; j < n_; ++j) {
      x[j] += spacing;
      require(evaluator_.residual(x, matrix.column(j)) < kInfinity);
      const double taken = x[j] - point_.x[j];
      for (Index i = 0; i < m_; ++i) matrix(i, j) = (matrix(i, j) - point_.f[i]) / taken;
      x[j] = point_.x[j];
    }
  }

  JacobianRange range_of(Matrix matrix) {
    if (!all_finite(entries_)) fail(Status::kEvaluationFailed, "at x0, the Jacobian is not finite");
    const std::vector<double> values = singular_values(matrix);
    const double error = spectrum_error(m_, values.front());
    return {std::max(0.0, values.back() - error), values.front() + error};
  }

  const Problem& problem_;
  Evaluator& evaluator_;
  const Point& point_;
  Index m_;
  Index n_;
  Buffer entries_;
};

}  // namespace

JacobianRange bound_jacobian(Context& context, double lipschitz) {
  const Problem& problem = context.problem;
  Meter meter(context);
  if (problem.gram != nullptr) return meter.from_gram();
  if (problem.jacobian != nullptr) return meter.from_dense();
  if (problem.band != nullptr) return meter.from_band();
  if (problem.apply != nullptr || problem.apply_transposed != nullptr) return meter.from_products();
  return meter.from_differences(lipschitz);
}

}  // namespace rootward
