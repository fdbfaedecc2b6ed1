// An objective as plain data, and the C interface for minimising one.
#pragma once
#include <rootward/operators.h>

#include "solver.h"

namespace problems {

// A value with its derivatives along two directions and the mixed one: a hyper-dual number.
struct Jet {
  double value = 0;
  double first = 0;
  double second = 0;
  double mixed = 0;

  Jet() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): constants mix freely with unknowns.
  Jet(double v, double a = 0, double b = 0, double ab = 0)
      : value(v), first(a), second(b), mixed(ab) {}

  [[nodiscard]] Jet chain(double result, double slope, double bend) const {
    return {result, slope * first, slope * second, slope * mixed + bend * first * second};
  }
  friend Jet operator-(Jet a) { return a.chain(-a.value, -1, 0); }
  friend Jet operator+(Jet a, Jet b) {
    return {a.value + b.value, a.first + b.first, a.second + b.second, a.mixed + b.mixed};
  }
  friend Jet operator-(Jet a, Jet b) { return a + -b; }
  friend Jet operator*(Jet a, Jet b) {
    return {a.value * b.value, a.first * b.value + a.value * b.first,
            a.second * b.value + a.value * b.second,
            a.mixed * b.value + a.first * b.second + a.second * b.first + a.value * b.mixed};
  }
  friend Jet operator/(Jet a, Jet b) {
    return a * b.chain(1 / b.value, -1 / square(b.value), 2 / cube(b.value));
  }
  Jet& operator+=(Jet other) { return *this = *this + other; }
  Jet& operator*=(Jet other) { return *this = *this * other; }
  friend bool operator<(Jet a, Jet b) { return a.value < b.value; }

  friend Jet exp(Jet a) { return a.chain(exp(a.value), exp(a.value), exp(a.value)); }
  friend Jet log(Jet a) { return a.chain(log(a.value), 1 / a.value, -1 / square(a.value)); }
  friend Jet sin(Jet a) { return a.chain(sin(a.value), cos(a.value), -sin(a.value)); }
  friend Jet cos(Jet a) { return a.chain(cos(a.value), -sin(a.value), -cos(a.value)); }
  friend Jet sqrt(Jet a) {
    return a.chain(sqrt(a.value), 0.5 / sqrt(a.value), -0.25 / cube(sqrt(a.value)));
  }
  friend Jet atan(Jet a) {
    const double slope = 1 / (1 + square(a.value));
    return a.chain(atan(a.value), slope, -2 * a.value * square(slope));
  }
};

using Action = std::function<int32_t(const double* x, const double* v, double* product)>;

struct Objective {
  std::string name;
  Vector x0;
  Callback value;
  Callback gradient;
  Action hessian_product;
  Action third_derivative = nullptr;
  Vector minima = {};  // Known values of local minima, the lowest first.

  [[nodiscard]] int64_t n() const { return std::ssize(x0); }
  // offset + factor f(x), where each new unknown is its unit times the old one.
  [[nodiscard]] Objective in_units(const Vector& units, double factor, double offset = 0) const;
};

// An objective with exact derivatives, from one generic formula:
//   objective("bowl", {3, 4}, [](auto* x) { return square(x[0]) + square(x[1] - 1); })
template <class Formula>
Objective objective(std::string name, Vector x0, const Formula& formula) {
  const size_t n = x0.size();
  const auto sweep = [formula, n](const double* x, const double* v, double* output) {
    std::vector<Jet> point(x, x + n);
    for (size_t j = 0; j < n && v != nullptr; ++j) point[j].second = v[j];
    for (size_t j = 0; j < n; ++j) {
      point[j].first = 1;
      const Jet result = formula(std::as_const(point).data());
      output[j] = v != nullptr ? result.mixed : result.first;
      point[j].first = 0;
    }
    return 0;
  };
  return {std::move(name), std::move(x0),
          [formula](const double* x, double* value) {
            *value = formula(x);
            return 0;
          },
          [sweep](const double* x, double* gradient) { return sweep(x, nullptr, gradient); },
          sweep};
}

// The unconstrained problems of Moré, Garbow and Hillstrom, from their standard starts.
std::vector<Objective> mgh_objectives();

// The sum of (x[j+1] - x[j])^2 / 2 + cubic x[j]^4 / 4 + linear x[j]^2 / 2 - load[j] x[j],
// with both ends tied to zero. Its derivatives cost O(n).
Objective chain(Vector x0, const Vector& load, double linear, double cubic);

// The highest derivative that a solver is given.
enum class Given : uint8_t { kValues, kGradient, kProducts, kHessian };
inline constexpr std::array kAllGiven = {Given::kValues, Given::kGradient, Given::kProducts,
                                         Given::kHessian};

class Minimization {
 public:
  Minimization(Objective objective, Given given, const char* method = nullptr);
  // The library holds this object's address.
  Minimization(const Minimization&) = delete;
  Minimization& operator=(const Minimization&) = delete;

  rw_status start() { return rw_solver_start(handle(), objective_.n(), objective_.x0.data()); }
  rw_status solve();
  [[nodiscard]] Vector x() const;
  [[nodiscard]] double real(const char* name) const;
  [[nodiscard]] int64_t count(const char* name) const;
  [[nodiscard]] std::string message() const;
  [[nodiscard]] rw_solver* handle() const { return solver_.get(); }

 private:
  Objective objective_;
  SolverHandle solver_{nullptr, rw_solver_destroy};
};

}  // namespace problems
