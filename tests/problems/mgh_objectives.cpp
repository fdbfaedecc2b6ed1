// Sums of squares from Moré, Garbow and Hillstrom, "Testing Unconstrained Optimization Software":
// their 18 problems for minimisation, and ten more of the collection, with their data and minima.
#include "mgh_formulas.h"
#include "objective.h"

namespace problems {
namespace {

template <class Entry>
Vector generate(int n, Entry entry) {
  Vector values(n);
  for (int j = 0; j < n; ++j) values[j] = entry(j + 1);
  return values;
}

// The sum of residual(x, i)^2 for i from 1 to m.
template <class Residual>
Objective squares(std::string name, Vector x0, Vector minima, int m, Residual residual) {
  Objective result = objective(std::move(name), std::move(x0), [=](auto* x) {
    ScalarOf<decltype(x)> sum = 0;
    for (int i = 1; i <= m; ++i) sum += square<decltype(sum)>(residual(x, i));
    return sum;
  });
  result.minima = std::move(minima);
  return result;
}

// The same for a square system.
template <class System>
Objective system_squares(std::string name, Vector x0, Vector minima, System system) {
  const int n = static_cast<int>(x0.size());
  Objective result = objective(std::move(name), std::move(x0), [=](auto* x) {
    std::array<ScalarOf<decltype(x)>, 12> f{};
    system(n, x, f.data());
    ScalarOf<decltype(x)> sum = 0;
    for (int i = 0; i < n; ++i) sum += square(f[i]);
    return sum;
  });
  result.minima = std::move(minima);
  return result;
}

#define SYSTEM(name, ...) \
  system_squares(#name, __VA_ARGS__, [](int n, auto* x, auto* f) { mgh::name(n, x, f); })

template <class T>
T watson(int n, const T* x, int i) {
  if (i >= 30) return i == 30 ? x[0] : x[1] - square(x[0]) - 1;
  T polynomial = 0;
  T derivative = 0;
  for (int j = n - 1; j >= 0; --j) {
    derivative = derivative * (i / 29.0) + polynomial;
    polynomial = polynomial * (i / 29.0) + x[j];
  }
  return derivative - square(polynomial) - 1;
}

template <class T>
T variably_dimensioned(const T* x, int i) {
  if (i <= 10) return x[i - 1] - 1;
  T sum = 0;
  for (int j = 0; j < 10; ++j) sum += (j + 1) * (x[j] - 1);
  return i == 11 ? sum : square(sum);
}

template <class T>
T penalty_1(const T* x, int i) {
  if (i <= 10) return sqrt(1e-5) * (x[i - 1] - 1);
  T sum = -0.25;
  for (int j = 0; j < 10; ++j) sum += square(x[j]);
  return sum;
}

template <class T>
T penalty_2(const T* x, int i) {
  if (i == 1) return x[0] - 0.2;
  if (i <= 10) {
    return sqrt(1e-5) *
           (exp(x[i - 1] / 10) + exp(x[i - 2] / 10) - exp(i / 10.0) - exp((i - 1) / 10.0));
  }
  if (i < 20) return sqrt(1e-5) * (exp(x[i - 10] / 10) - exp(-0.1));
  T sum = -1;
  for (int j = 0; j < 10; ++j) sum += (10 - j) * square(x[j]);
  return sum;
}

template <class T>
T wood(const T* x, int i) {
  return std::array<T, 6>{10 * (x[1] - square(x[0])),         1 - x[0],
                          sqrt(90.0) * (x[3] - square(x[2])), 1 - x[2],
                          sqrt(10.0) * (x[1] + x[3] - 2),     (x[1] - x[3]) / sqrt(10.0)}[i - 1];
}

constexpr std::array kGaussian{0.0009, 0.0044, 0.0175, 0.0540, 0.1295, 0.2420, 0.3521, 0.3989};
constexpr std::array kBeale{1.5, 2.25, 2.625};
constexpr std::array kBard{0.14, 0.18, 0.22, 0.25, 0.29, 0.32, 0.35, 0.39,
                           0.37, 0.58, 0.73, 0.96, 1.34, 2.10, 4.39};
constexpr std::array kMeyer{34780, 28610, 23650, 19630, 16370, 13720, 11540, 9744,
                            8261,  7030,  6005,  5147,  4427,  3820,  3307,  2872};
constexpr std::array kKowalikY{0.1957, 0.1947, 0.1735, 0.1600, 0.0844, 0.0627,
                               0.0456, 0.0342, 0.0323, 0.0235, 0.0246};
constexpr std::array kKowalikU{4.0, 2.0, 1.0, 0.5, 0.25, 0.167, 0.125, 0.1, 0.0833, 0.0714, 0.0625};

}  // namespace

std::vector<Objective> mgh_objectives() {
  const Vector parabola = generate(10, [](int j) { return j / 11.0 * (j / 11.0 - 1); });
  std::vector<Objective> all{
      SYSTEM(helical_valley, {-1, 0, 0}, {0}),
      squares("biggs_exp6", {1, 2, 1, 1, 1, 1}, {0, 5.65565e-3}, 13,
              [](auto* x, int i) {
                const double t = -0.1 * i;
                return x[2] * exp(t * x[0]) - x[3] * exp(t * x[1]) + x[5] * exp(t * x[4]) -
                       (exp(t) - 5 * exp(10 * t) + 3 * exp(4 * t));
              }),
      squares("gaussian", {0.4, 1, 0}, {1.12793e-8}, 15,
              [](auto* x, int i) {
                return x[0] * exp(-x[1] * square((8 - i) / 2.0 - x[2]) / 2) -
                       kGaussian.at(7 - std::abs(8 - i));
              }),
      SYSTEM(powell_badly_scaled, {0, 1}, {0}),
      squares("box_3d", {0, 10, 20}, {0}, 10,
              [](auto* x, int i) {
                const double t = -0.1 * i;
                return exp(t * x[0]) - exp(t * x[1]) - x[2] * (exp(t) - exp(10 * t));
              }),
      squares("variably_dimensioned", generate(10, [](int j) { return 1 - j / 10.0; }), {0}, 12,
              [](auto* x, int i) { return variably_dimensioned(x, i); }),
      squares("penalty_1", generate(10, [](int j) { return j; }), {7.08765e-5}, 11,
              [](auto* x, int i) { return penalty_1(x, i); }),
      squares("penalty_2", Vector(10, 0.5), {2.93660e-4}, 20,
              [](auto* x, int i) { return penalty_2(x, i); }),
      squares("brown_badly_scaled", {1, 1}, {0}, 3,
              [](auto* x, int i) {
                return std::array{x[0] - 1e6, x[1] - 2e-6, x[0] * x[1] - 2}[i - 1];
              }),
      squares("brown_dennis", {25, 5, -5, -1}, {85822.2}, 20,
              [](auto* x, int i) {
                const double t = i / 5.0;
                return square(x[0] + t * x[1] - exp(t)) + square(x[2] + x[3] * sin(t) - cos(t));
              }),
      squares("gulf", {5, 2.5, 0.15}, {0}, 99,
              [](auto* x, int i) {
                const double y = 25 + pow(-50 * log(i / 100.0), 2.0 / 3);
                return exp(-exp(x[2] * log(square(y - x[1])) / 2) / x[0]) - i / 100.0;
              }),
      SYSTEM(trigonometric, Vector(10, 0.1), {0, 2.79506e-5, 4.21863e-5}),
      SYSTEM(rosenbrock, generate(10, [](int j) { return j % 2 == 1 ? -1.2 : 1; }), {0}),
      SYSTEM(powell_singular, {3, -1, 0, 1, 3, -1, 0, 1}, {0}),
      squares("beale", {1, 1}, {0}, 3,
              [](auto* x, int i) {
                return kBeale.at(i - 1) -
                       x[0] * (1 - std::array{x[1], square(x[1]), cube(x[1])}[i - 1]);
              }),
      squares("wood", {-3, -1, -3, -1}, {0}, 6, [](auto* x, int i) { return wood(x, i); }),
      SYSTEM(chebyquad, generate(8, [](int j) { return j / 9.0; }), {3.51687e-3}),

      SYSTEM(freudenstein_roth, {0.5, -2}, {0, 48.9842}),
      squares("jennrich_sampson", {0.3, 0.4}, {124.362}, 10,
              [](auto* x, int i) { return 2 + 2 * i - exp(i * x[0]) - exp(i * x[1]); }),
      squares("bard", {1, 1, 1}, {8.21487e-3}, 15,
              [](auto* x, int i) {
                return kBard.at(i - 1) - x[0] - i / ((16 - i) * x[1] + std::min(i, 16 - i) * x[2]);
              }),
      squares(
          "meyer", {0.02, 4000, 250}, {87.9458}, 16,
          [](auto* x, int i) { return x[0] * exp(x[1] / (45 + 5 * i + x[2])) - kMeyer.at(i - 1); }),
      squares("kowalik_osborne", {0.25, 0.39, 0.415, 0.39}, {3.07505e-4}, 11,
              [](auto* x, int i) {
                const double u = kKowalikU.at(i - 1);
                return kKowalikY.at(i - 1) - x[0] * u * (u + x[1]) / (u * (u + x[2]) + x[3]);
              }),
      SYSTEM(brown_almost_linear, Vector(10, 0.5), {0, 1}),
      SYSTEM(boundary_value, parabola, {0}),
      SYSTEM(integral_equation, parabola, {0}),
      SYSTEM(broyden_tridiagonal, Vector(10, -1), {0}),
      SYSTEM(broyden_banded, Vector(10, -1), {0}),
  };
  for (const auto& [n, minimum] : {std::pair{6, 2.28767e-3}, {9, 1.39976e-6}, {12, 4.72238e-10}}) {
    all.push_back(squares("watson_" + std::to_string(n), Vector(n), {minimum}, 31,
                          [size = n](auto* x, int i) { return watson(size, x, i); }));
  }
  return all;
}

}  // namespace problems
