// The square systems of Moré, Garbow and Hillstrom, "Testing Unconstrained Optimization Software",
// over any scalar type. mgh.h makes problems of them.
#pragma once
#include <algorithm>
#include <cstdint>
#include <numbers>

#include "dual.h"

namespace problems::mgh {

// Point i, from 0, of the n inner points of a uniform grid on [0, 1].
inline double grid(int i, int n) { return (i + 1.0) / (n + 1.0); }

template <class T>
T or_zero(const T* x, int i, int n) {
  return i >= 0 && i < n ? x[i] : T(0);
}

template <class T>
void rosenbrock(int n, const T* x, T* f) {
  for (int i = 0; i < n; i += 2) {
    f[i] = 1 - x[i];
    f[i + 1] = 10 * (x[i + 1] - square(x[i]));
  }
}

template <class T>
void powell_singular(int n, const T* x, T* f) {
  for (int i = 0; i < n; i += 4) {
    f[i] = x[i] + 10 * x[i + 1];
    f[i + 1] = sqrt(5.0) * (x[i + 2] - x[i + 3]);
    f[i + 2] = square(x[i + 1] - 2 * x[i + 2]);
    f[i + 3] = sqrt(10.0) * square(x[i] - x[i + 3]);
  }
}

template <class T>
void powell_badly_scaled(int /*n*/, const T* x, T* f) {
  f[0] = 1e4 * x[0] * x[1] - 1;
  f[1] = exp(-x[0]) + exp(-x[1]) - 1.0001;
}

template <class T>
void wood(int /*n*/, const T* x, T* f) {
  const T first = x[1] - square(x[0]);
  const T second = x[3] - square(x[2]);
  f[0] = -200 * x[0] * first - (1 - x[0]);
  f[1] = 200 * first + 20.2 * (x[1] - 1) + 19.8 * (x[3] - 1);
  f[2] = -180 * x[2] * second - (1 - x[2]);
  f[3] = 180 * second + 20.2 * (x[3] - 1) + 19.8 * (x[1] - 1);
}

template <class T>
void helical_valley(int /*n*/, const T* x, T* f) {
  const T turns = atan(x[1] / x[0]) / (2 * std::numbers::pi) + (x[0] < 0 ? 0.5 : 0.0);
  f[0] = 10 * (x[2] - 10 * turns);
  f[1] = 10 * (sqrt(square(x[0]) + square(x[1])) - 1);
  f[2] = x[2];
}

// Half the gradient of Watson's sum of squares.
template <class T>
void watson(int n, const T* x, T* f) {
  std::fill_n(f, n, T(0));
  for (int sample = 1; sample <= 29; ++sample) {
    const double t = sample / 29.0;
    T polynomial = 0;
    T derivative = 0;
    double power = 1;
    for (int j = 0; j < n; ++j, power *= t) {
      polynomial += power * x[j];
      derivative += j * power / t * x[j];
    }
    const T misfit = derivative - square(polynomial) - 1;
    power = 1;
    for (int j = 0; j < n; ++j, power *= t) f[j] += power * (j / t - 2 * polynomial) * misfit;
  }
  const T last = x[1] - square(x[0]) - 1;
  f[0] += x[0] * (1 - 2 * last);
  f[1] += last;
}

template <class T>
void chebyquad(int n, const T* x, T* f) {
  std::fill_n(f, n, T(0));
  for (int j = 0; j < n; ++j) {
    const T y = 2 * x[j] - 1;
    T previous = 1;
    T current = y;
    for (int i = 0; i < n; ++i) {
      f[i] += current;
      const T next = 2 * y * current - previous;
      previous = current;
      current = next;
    }
  }
  for (int i = 0; i < n; ++i) f[i] = f[i] / n + (i % 2 == 0 ? 0 : 1 / (square(i + 1.0) - 1));
}

template <class T>
void brown_almost_linear(int n, const T* x, T* f) {
  T sum = 0;
  T product = 1;
  for (int j = 0; j < n; ++j) {
    sum += x[j];
    product *= x[j];
  }
  for (int i = 0; i < n - 1; ++i) f[i] = x[i] + sum - (n + 1);
  f[n - 1] = product - 1;
}

template <class T>
void boundary_value(int n, const T* x, T* f) {
  for (int i = 0; i < n; ++i) {
    f[i] = 2 * x[i] - or_zero(x, i - 1, n) - or_zero(x, i + 1, n) +
           cube(x[i] + grid(i, n) + 1) / (2 * square(n + 1.0));
  }
}

template <class T>
void integral_equation(int n, const T* x, T* f) {
  for (int i = 0; i < n; ++i) {
    T sum = 0;
    for (int j = 0; j < n; ++j) {
      const double kernel = grid(std::min(i, j), n) * (1 - grid(std::max(i, j), n));
      sum += kernel * cube(x[j] + grid(j, n) + 1);
    }
    f[i] = x[i] + sum / (2 * (n + 1));
  }
}

template <class T>
void trigonometric(int n, const T* x, T* f) {
  T sum = 0;
  for (int j = 0; j < n; ++j) sum += cos(x[j]);
  for (int i = 0; i < n; ++i) f[i] = n - sum + (i + 1) * (1 - cos(x[i])) - sin(x[i]);
}

template <class T>
void variably_dimensioned(int n, const T* x, T* f) {
  T sum = 0;
  for (int j = 0; j < n; ++j) sum += (j + 1) * (x[j] - 1);
  for (int i = 0; i < n; ++i) f[i] = x[i] - 1 + (i + 1) * sum * (1 + 2 * square(sum));
}

template <class T>
void broyden_tridiagonal(int n, const T* x, T* f) {
  for (int i = 0; i < n; ++i) {
    f[i] = (3 - 2 * x[i]) * x[i] - or_zero(x, i - 1, n) - 2 * or_zero(x, i + 1, n) + 1;
  }
}

template <class T>
void broyden_banded(int n, const T* x, T* f) {
  for (int i = 0; i < n; ++i) {
    T sum = 0;
    for (int j = std::max(0, i - 5); j <= std::min(n - 1, i + 1); ++j) {
      if (j != i) sum += x[j] * (1 + x[j]);
    }
    f[i] = x[i] * (2 + 5 * square(x[i])) + 1 - sum;
  }
}

template <class T>
void freudenstein_roth(int /*n*/, const T* x, T* f) {
  f[0] = -13 + x[0] + ((5 - x[1]) * x[1] - 2) * x[1];
  f[1] = -29 + x[0] + ((x[1] + 1) * x[1] - 14) * x[1];
}

}  // namespace problems::mgh
