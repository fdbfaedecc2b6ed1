#include "root_check.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace problems {
namespace {

using Precise = std::vector<long double>;

long double dot(const Precise& a, const Precise& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0L);
}

void add_multiple(long double factor, const Precise& term, Precise& sum) {
  for (size_t j = 0; j < sum.size(); ++j) sum[j] += factor * term[j];
}

Precise evaluate(const PreciseFormula& formula, int64_t m, const Precise& x) {
  const std::vector<Dual<long double>> point(x.begin(), x.end());
  std::vector<Dual<long double>> duals(m);
  formula(point.data(), duals.data());
  Precise f(m);
  std::ranges::transform(duals, f.begin(), &Dual<long double>::value);
  return f;
}

// The least s with J s = -f, by Gram-Schmidt on the rows. Dependent rows are passed over.
Precise newton_step(const Precise& jacobian, const Precise& f) {
  const size_t m = f.size();
  const size_t n = jacobian.size() / m;
  Precise step(n);
  std::vector<Precise> basis;
  for (size_t i = 0; i < m && basis.size() < n; ++i) {
    Precise row(n);
    for (size_t j = 0; j < n; ++j) row[j] = jacobian[i + j * m];
    const long double shortfall = -f[i] - dot(row, step);
    const long double full_length = std::sqrt(dot(row, row));
    for (int pass = 0; pass < 2; ++pass) {
      for (const Precise& direction : basis) add_multiple(-dot(direction, row), direction, row);
    }
    const long double length = std::sqrt(dot(row, row));
    if (length <= 1e-17L * full_length) continue;
    for (long double& entry : row) entry /= length;
    add_multiple(shortfall / length, row, step);
    basis.push_back(row);
  }
  return step;
}

}  // namespace

double distance_to_root(const PreciseFormula& formula, int64_t m, const Vector& x) {
  Precise point(x.begin(), x.end());
  Precise jacobian(m * x.size());
  Precise f = evaluate(formula, m, point);
  const long double target = 1e-4L * dot(f, f);
  if (!std::isfinite(target)) return std::numeric_limits<double>::infinity();
  for (int iteration = 0; iteration < 20; ++iteration) {
    differentiate(formula, m, std::ssize(x), point.data(), jacobian.data());
    add_multiple(1, newton_step(jacobian, f), point);
    f = evaluate(formula, m, point);
    if (dot(f, f) <= target) {
      Vector move(x.size());
      for (size_t j = 0; j < x.size(); ++j) move[j] = static_cast<double>(point[j] - x[j]);
      return max_norm(move) / std::max(max_norm(x), std::numeric_limits<double>::min());
    }
  }
  return std::numeric_limits<double>::infinity();
}

}  // namespace problems
