// Newton's step for (A - lambda I) u = 0, |u| = 1 points along (A - lambda I)^-1 u. On the
// tridiagonal form of A it costs O(n), where a general solver would factor a matrix for each step.
// u is rescaled, kept orthogonal to the vectors already found, and given its Rayleigh quotient.
#include "models/eigenpairs/deflation.h"

#include <numeric>

#include "base/failure.h"
#include "base/random.h"
#include "linalg/blas.h"
#include "linalg/spectrum.h"
#include "models/eigenpairs/eigenproblem.h"

namespace rootward {
namespace {

class DeflatedNewton {
 public:
  // The entries of `a` must be near 1 in size.
  DeflatedNewton(Matrix a, std::uint64_t seed)
      : form_(a),
        random_(seed),
        rounding_(kEpsilon * form_.norm()),
        residual_(a.rows),
        overlaps_(a.rows) {}

  const TridiagonalForm& form() const { return form_; }

  // Makes u an eigenvector of the tridiagonal form, orthogonal to `found`, and returns its value.
  double find(ConstMatrix found, Vector u) {
    constexpr int kStarts = 8;
    for (int start = 0; start < kStarts; ++start) {
      for (double& entry : u) entry = random_.pattern(draws_++);
      if (const double value = iterate(found, u); !std::isnan(value)) return value;
    }
    fail(Status::kStalled, "eigenpair %" PRId64 " was not found from %d starts; try another seed",
         found.columns, kStarts);
  }

 private:
  // NaN if the iteration does not settle.
  double iterate(ConstMatrix found, Vector u) {
    constexpr int kSteps = 40;
    const double tolerance = (16 + 4 * std::sqrt(static_cast<double>(u.size()))) * rounding_;
    double last_error = kInfinity;
    for (int step = 0; step < kSteps; ++step) {
      if (!orthonormalize(found, u, overlaps_)) return kNaN;
      form_.apply(u, residual_);
      const double value = dot(u, residual_);
      add_scaled(-value, u, residual_);
      // The errors of the known vectors set a floor, which is no fault of this one.
      if (const double whole = norm(residual_); whole > tolerance && whole < 1e4 * tolerance) {
        deflate(found, residual_, overlaps_);
      }
      const double error = norm(residual_);
      if (error <= 4 * rounding_ || (error <= tolerance && last_error <= tolerance)) return value;
      last_error = error;
      // Just off the value, so that the directions of a multiple eigenvalue all grow alike.
      if (!form_.solve_shifted(value + 8 * rounding_, u)) return kNaN;
    }
    return kNaN;
  }

  TridiagonalForm form_;
  RandomStream random_;
  Index draws_ = 0;
  double rounding_;
  Buffer residual_, overlaps_;
};

}  // namespace

void find_eigenpairs(ConstMatrix a, std::uint64_t seed, Vector values, Matrix vectors) {
  const Index n = a.rows;
  const Index count = length(values);
  Buffer entries = checked_symmetric(a);
  const double largest = max_abs(entries);
  const double unit = largest > 0 ? std::scalbn(1.0, std::ilogb(largest)) : 1;
  for (double& entry : entries) entry /= unit;
  DeflatedNewton newton({entries.data(), n, n}, seed);
  Buffer found_values(count);
  Buffer found_entries(n * count);
  const Matrix found{found_entries.data(), n, count};
  for (Index k = 0; k < count; ++k) {
    found_values[k] = unit * newton.find(found.block(0, 0, n, k), found.column(k));
  }
  if (!all_finite(found_values)) fail(Status::kInvalidArgument, "an eigenvalue overflows");
  newton.form().restore(found);
  std::vector<Index> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](Index k) { return found_values[k]; });
  for (Index k = 0; k < count; ++k) {
    values[k] = found_values[order[k]];
    copy(found.column(order[k]), vectors.column(k));
  }
}

}  // namespace rootward
