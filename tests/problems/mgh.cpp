#include "mgh.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <tuple>

#include "mgh_formulas.h"

namespace problems {
namespace {

template <class T>
using System = void (*)(int n, const T* x, T* f);

struct Family {
  std::string_view name;
  std::tuple<System<double>, System<Dual<double>>, System<Dual<long double>>> formulas;
  std::function<double(int j, int n)> start;
  std::vector<int> standard_sizes;
  std::vector<int> other_sizes;
};

std::function<double(int, int)> repeating(const Vector& pattern) {
  return [pattern](int j, int /*n*/) { return pattern[j % pattern.size()]; };
}

double parabola(int j, int n) { return mgh::grid(j, n) * (mgh::grid(j, n) - 1); }
double one_over_n(int /*j*/, int n) { return 1.0 / n; }
double falling_line(int j, int n) { return 1 - (j + 1.0) / n; }

// A function template cannot be passed as an argument.
#define NAMED(formula) \
#formula, { mgh::formula<double>, mgh::formula<Dual<double>>, mgh::formula<Dual<long double>> }

const std::vector<Family>& families() {
  static const std::vector<Family> all = {
      {NAMED(rosenbrock), repeating({-1.2, 1}), {2}, {6, 20}},
      {NAMED(powell_singular), repeating({3, -1, 0, 1}), {4}, {12}},
      {NAMED(powell_badly_scaled), repeating({0, 1}), {2}, {2}},
      {NAMED(wood), repeating({-3, -1}), {4}, {4}},
      {NAMED(helical_valley), repeating({-1, 0, 0}), {3}, {3}},
      {NAMED(watson), repeating({0}), {6, 9}, {5, 7}},
      {NAMED(chebyquad), mgh::grid, {5, 6, 7, 9}, {3, 4}},
      {NAMED(brown_almost_linear), repeating({0.5}), {10, 30, 40}, {5, 20}},
      {NAMED(boundary_value), parabola, {10}, {25}},
      {NAMED(integral_equation), parabola, {1, 10}, {20}},
      {NAMED(trigonometric), one_over_n, {10}, {5, 8}},
      {NAMED(variably_dimensioned), falling_line, {10}, {20}},
      {NAMED(broyden_tridiagonal), repeating({-1}), {10}, {30}},
      {NAMED(broyden_banded), repeating({-1}), {10}, {25}},
      {NAMED(freudenstein_roth), repeating({0.5, -2}), {2}, {2}},
  };
  return all;
}

// Some rows of a system, then s + sin s for each combination s of them in `mixtures`.
struct Variant {
  const Family* family;
  int n;
  std::vector<int> rows;
  std::vector<Vector> mixtures;

  Variant(const Family& system, int size) : family(&system), n(size), rows(size) {
    std::iota(rows.begin(), rows.end(), 0);
  }

  template <class T>
  void operator()(const T* x, T* f) const {
    std::vector<T> all(n);
    std::get<System<T>>(family->formulas)(n, x, all.data());
    for (const int row : rows) *f++ = all[row];
    for (const Vector& weights : mixtures) {
      const T sum = std::inner_product(weights.begin(), weights.end(), all.begin(), T(0));
      *f++ = sum + sin(sum);
    }
  }
};

Variant make_variant(const Family& family, int n, MghSuite suite, Random& random) {
  Variant variant(family, n);
  if (suite == MghSuite::kFirstRowDropped) variant.rows.erase(variant.rows.begin());
  if (suite == MghSuite::kHalfTheRows) {
    variant.rows.clear();
    for (int row = n - 1; row >= 0; row -= 2) variant.rows.push_back(row);
  }
  if (suite == MghSuite::kExtraRows) {
    for (int row = 0; row <= n / 2; ++row) variant.mixtures.push_back(random.normals(n, 1.0 / n));
  }
  return variant;
}

// A start of zero cannot be scaled: as in MINPACK, it becomes the factor itself.
Vector scaled_start(const Family& family, int n, int factor) {
  Vector x0(n);
  for (int j = 0; j < n; ++j) x0[j] = factor * family.start(j, n);
  if (factor != 1 && max_norm(x0) == 0) std::ranges::fill(x0, factor);
  return x0;
}

MghCase make_case(const Variant& variant, int factor) {
  const std::string name =
      std::string(variant.family->name) + std::to_string(variant.n) + "x" + std::to_string(factor);
  return {from_formula(name, std::ssize(variant.rows) + std::ssize(variant.mixtures),
                       scaled_start(*variant.family, variant.n, factor), variant),
          variant};
}

void add_perturbed(const MghCase& original, Random& random, std::vector<MghCase>& cases) {
  for (const char* label : {"a", "b", "c"}) {
    Problem& problem = cases.emplace_back(original).problem;
    problem.name += label;
    for (double& value : problem.x0) {
      value *= 1 + 0.2 * random.normal();
      value += 0.05 * random.normal();
    }
  }
}

}  // namespace

std::vector<MghCase> mgh_suite(MghSuite suite, uint64_t seed) {
  const bool other_sizes = suite == MghSuite::kOtherSizes;
  const bool drops_rows = suite == MghSuite::kFirstRowDropped || suite == MghSuite::kHalfTheRows;
  Random random(seed);
  std::vector<MghCase> cases;
  for (const Family& family : families()) {
    for (const int n : other_sizes ? family.other_sizes : family.standard_sizes) {
      if (drops_rows && n == 1) continue;
      for (const int factor : {1, 10, 100}) {
        const MghCase next = make_case(make_variant(family, n, suite, random), factor);
        if (other_sizes) {
          add_perturbed(next, random, cases);
        } else {
          cases.push_back(next);
        }
      }
    }
  }
  return cases;
}

Problem mgh_problem(std::string_view name, int n, int start_factor) {
  const auto family = std::ranges::find(families(), name, &Family::name);
  if (family == families().end()) throw std::invalid_argument("no system " + std::string(name));
  return make_case(Variant(*family, n), start_factor).problem;
}

}  // namespace problems
