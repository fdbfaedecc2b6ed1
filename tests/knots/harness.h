// The C interface of free-knot splines behind two objects, and problems with known solutions.
#pragma once
#include <gtest/gtest.h>
#include <rootward/knots.h>

#include <algorithm>
#include <cmath>

#include "problems/solver.h"

namespace knots_test {

using problems::require;
using Function = double (*)(double);
using Vector = std::vector<double>;
using Model = std::unique_ptr<rw_knots, decltype(&rw_knots_destroy)>;

template <Function kFunction>
int32_t curve(int64_t count, const double* x, double* values, void* /*user*/) {
  for (int64_t i = 0; i < count; ++i) values[i] = kFunction(x[i]);
  return 0;
}

template <class Create, class... Arguments>
Model create(Create function, Arguments... arguments) {
  rw_knots* model = nullptr;
  require(function(arguments..., &model));
  return {model, rw_knots_destroy};
}

struct Spline {
  Vector knots, values;

  [[nodiscard]] double operator()(double x) const {
    double y = 0;
    require(rw_knots_evaluate(std::ssize(knots), knots.data(), values.data(), 1, &x, &y));
    return y;
  }
  bool operator==(const Spline&) const = default;
};

struct Tolerance {
  double value;
};

class Search {
 public:
  Search(const Model& model, int64_t knots, const char* method = nullptr) {
    rw_problem* problem = nullptr;
    require(rw_knots_create_problem(model.get(), knots, &problem));
    adopt(problem, method);
  }
  Search(const Model& model, Tolerance tolerance) {
    rw_problem* problem = nullptr;
    require(rw_knots_create_adaptive_problem(model.get(), tolerance.value, &problem));
    adopt(problem, nullptr);
  }

  [[nodiscard]] rw_solver* handle() const { return solver_.get(); }
  Search& set(const char* name, int64_t value) {
    require(rw_solver_set_int(handle(), name, value));
    return *this;
  }
  Search& start() {
    require(rw_knots_start(handle()));
    return *this;
  }
  rw_status run() { return rw_solver_solve(start().handle()); }
  Spline solve() {
    require(run());
    return spline();
  }
  [[nodiscard]] int64_t count(const char* name) const {
    int64_t value = 0;
    require(rw_solver_get_int(handle(), name, &value));
    return value;
  }
  [[nodiscard]] double real(const char* name) const {
    double value = 0;
    require(rw_solver_get_real(handle(), name, &value));
    return value;
  }
  [[nodiscard]] Spline spline() const {
    const int64_t size = count("knots") + 2;
    Spline spline{Vector(size), Vector(size)};
    require(
        rw_knots_get_spline(handle(), size, spline.knots.data(), spline.values.data(), nullptr));
    return spline;
  }

 private:
  void adopt(rw_problem* problem, const char* method) {
    const problems::ProblemHandle owner(problem, rw_problem_destroy);
    solver_ = problems::create_solver(problem, method);
  }

  problems::SolverHandle solver_{nullptr, rw_solver_destroy};
};

// The error of a spline is measured in the norm of a e'^2 + r e^2.
struct Exact {
  Model (*model)();
  Function u, slope, a, r;

  // By Gauss's rule on a mesh of its own, which is graded towards 0 for the singular cases.
  [[nodiscard]] double relative_error(const Spline& s) const {
    Vector mesh = s.knots;
    for (int k = 1; k < 2000; ++k)
      mesh.push_back(std::lerp(s.knots.front(), s.knots.back(), k / 2000.0));
    for (int k = 1; k < 1000; ++k) mesh.push_back(std::pow(0.84, k));
    std::ranges::sort(mesh);
    double error = 0, norm = 0;
    for (size_t i = 1, e = 0; i < mesh.size(); ++i) {
      while (mesh[i] > s.knots[e + 1]) ++e;
      const double width = mesh[i] - mesh[i - 1];
      const double rate = (s.values[e + 1] - s.values[e]) / (s.knots[e + 1] - s.knots[e]);
      for (int k = -1; k <= 1 && width > 0; ++k) {
        const double x = mesh[i - 1] + width * (1 + k * std::sqrt(0.6)) / 2;
        const double weight = width * (k == 0 ? 8 : 5), value = u(x), derivative = slope(x);
        error += weight * (a(x) * std::pow(rate - derivative, 2) +
                           r(x) * std::pow(s.values[e] + rate * (x - s.knots[e]) - value, 2));
        norm += weight * (a(x) * derivative * derivative + r(x) * value * value);
      }
    }
    return std::sqrt(error / norm);
  }
};

inline double zero(double /*x*/) { return 0; }
inline double one(double /*x*/) { return 1; }
inline double two(double /*x*/) { return 2; }
inline double root(double x) { return std::sqrt(x); }

inline double bell(double x) { return std::exp(-100 * (x - 1.0 / 3) * (x - 1.0 / 3)); }
inline double bump(double x) { return x * (bell(x) - std::exp(-400.0 / 9)); }
inline double bump_slope(double x) {
  return bell(x) * (1 - 200 * x * (x - 1.0 / 3)) - std::exp(-400.0 / 9);
}
inline double bump_load(double x) {
  const double t = x - 1.0 / 3;
  return bell(x) * (400 * t + 200 * x - 40000 * x * t * t);
}

inline double power(double x) { return std::cbrt(x * x); }
inline double power_slope(double x) { return 2 / (3 * std::cbrt(x)); }
inline double power_load(double x) { return 2 / (9 * x * std::cbrt(x)); }

inline double wavy(double x) { return 1 + 0.9 * std::sin(6 * x); }
inline double ramp(double x) { return 10 * (1 + x); }
inline double lifted(double x) { return bump(x) + x + 1; }
inline double lifted_slope(double x) { return bump_slope(x) + 1; }
inline double lifted_load(double x) {
  return wavy(x) * bump_load(x) - 5.4 * std::cos(6 * x) * lifted_slope(x) + ramp(x) * lifted(x);
}

// Layers of width 10^-kDigits at x = -1/2 and 1/2.
template <int kDigits>
struct Layer {
  static double width() { return std::pow(10.0, -kDigits); }
  static double front(double x) { return std::tanh((x * x - 0.25) / width()); }
  static double a(double /*x*/) { return width() * width(); }
  static double u(double x) { return front(x) - front(1); }
  static double slope(double x) { return 2 * x / width() * (1 - front(x) * front(x)); }
  static double load(double x) {
    return u(x) - (1 - front(x) * front(x)) * (2 * width() - 8 * x * x * front(x));
  }
  static Model model() {
    Model model = create(rw_knots_create_equation, curve<load>, -1, 1);
    require(rw_knots_set_diffusion(model.get(), a(0), nullptr));
    require(rw_knots_set_reaction(model.get(), 1, nullptr));
    return model;
  }
};

template <Function kLoad>
Model equation() {
  return create(rw_knots_create_equation, curve<kLoad>, 0, 1);
}
template <Function kTarget>
Model approximation() {
  return create(rw_knots_create_approximation, curve<kTarget>, nullptr, 0, 1);
}
inline Model power_model() {
  Model model = equation<power_load>();
  require(rw_knots_set_end(model.get(), ROOTWARD_RIGHT_END, 1, 0, 1));
  return model;
}
inline Model variable_model() {
  Model model = equation<lifted_load>();
  require(rw_knots_set_diffusion(model.get(), 0, curve<wavy>));
  require(rw_knots_set_reaction(model.get(), 0, curve<ramp>));
  require(rw_knots_set_end(model.get(), ROOTWARD_LEFT_END, 1, 0, 1));
  require(rw_knots_set_end(model.get(), ROOTWARD_RIGHT_END, 1, 0, 2));
  return model;
}

inline constexpr Exact kBump{equation<bump_load>, bump, bump_slope, one, zero};
inline constexpr Exact kPower{power_model, power, power_slope, one, zero};
inline constexpr Exact kVariable{variable_model, lifted, lifted_slope, wavy, ramp};
inline constexpr Exact kLayer{Layer<2>::model, Layer<2>::u, Layer<2>::slope, Layer<2>::a, one};
inline constexpr Exact kRootFit{approximation<root>, root, zero, zero, one};
inline constexpr Exact kBumpFit{approximation<bump>, bump, zero, zero, one};

// Even points with the reproducible noise sigma sin(k^2).
struct Data {
  Data(int size, Function trend, double sigma, bool is_weighted = false) {
    for (int k = 0; k < size; ++k) {
      x.push_back(k / (size - 1.0));
      y.push_back(trend(x.back()) + sigma * std::sin(1.0 * k * k));
      weights.push_back(is_weighted ? std::sqrt(1 + k % 3) : 1);
    }
  }
  [[nodiscard]] Model model() const {
    return create(rw_knots_create_fit, std::ssize(x), x.data(), y.data(), weights.data());
  }
  [[nodiscard]] double squares(const Spline& spline) const {
    double total = 0;
    for (size_t i = 0; i < x.size(); ++i) total += std::pow(weights[i] * (spline(x[i]) - y[i]), 2);
    return total;
  }

  Vector x, y, weights;
};

}  // namespace knots_test
