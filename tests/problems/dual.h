// Dual numbers: a formula written once over its scalar type also gives its exact derivatives.
#pragma once
#include <cmath>
#include <type_traits>

namespace problems {

// A formula calls these unqualified, whatever its scalar type.
using std::atan;
using std::cos;
using std::exp;
using std::log;
using std::pow;
using std::sin;
using std::sqrt;
using std::tanh;

template <class Real>
struct Dual {
  Real value = 0;
  Real slope = 0;

  Dual() = default;
  Dual(Real initial_value, Real initial_slope = 0) : value(initial_value), slope(initial_slope) {}

  friend Dual operator-(Dual a) { return {-a.value, -a.slope}; }
  friend Dual operator+(Dual a, Dual b) { return {a.value + b.value, a.slope + b.slope}; }
  friend Dual operator-(Dual a, Dual b) { return {a.value - b.value, a.slope - b.slope}; }
  friend Dual operator*(Dual a, Dual b) {
    return {a.value * b.value, a.slope * b.value + a.value * b.slope};
  }
  friend Dual operator/(Dual a, Dual b) {
    const Real quotient = a.value / b.value;
    return {quotient, (a.slope - quotient * b.slope) / b.value};
  }
  Dual& operator+=(Dual other) { return *this = *this + other; }
  Dual& operator-=(Dual other) { return *this = *this - other; }
  Dual& operator*=(Dual other) { return *this = *this * other; }
  friend bool operator<(Dual a, Dual b) { return a.value < b.value; }

  friend Dual exp(Dual a) {
    const Real result = std::exp(a.value);
    return a.chain(result, result);
  }
  friend Dual sqrt(Dual a) {
    const Real result = std::sqrt(a.value);
    return a.chain(result, 1 / (2 * result));
  }
  friend Dual tanh(Dual a) {
    const Real result = std::tanh(a.value);
    return a.chain(result, 1 - result * result);
  }
  friend Dual log(Dual a) { return a.chain(std::log(a.value), 1 / a.value); }
  friend Dual sin(Dual a) { return a.chain(std::sin(a.value), std::cos(a.value)); }
  friend Dual cos(Dual a) { return a.chain(std::cos(a.value), -std::sin(a.value)); }
  friend Dual atan(Dual a) { return a.chain(std::atan(a.value), 1 / (1 + a.value * a.value)); }
  friend Dual pow(Dual base, Dual power) {
    Dual result = base.chain(std::pow(base.value, power.value),
                             power.value * std::pow(base.value, power.value - 1));
    if (power.slope != 0) result.slope += result.value * std::log(base.value) * power.slope;
    return result;
  }

 private:
  // A constant stays constant, even where the function's derivative is infinite.
  [[nodiscard]] Dual chain(Real result, Real derivative) const {
    return {result, slope == 0 ? 0 : derivative * slope};
  }
};

template <class Scalar>
Scalar square(Scalar value) {
  return value * value;
}

template <class Scalar>
Scalar cube(Scalar value) {
  return value * value * value;
}

// The scalar type behind a formula's output pointer: `ScalarOf<decltype(f)> sum = 0;`.
template <class Pointer>
using ScalarOf = std::remove_cvref_t<std::remove_pointer_t<Pointer>>;

}  // namespace problems
