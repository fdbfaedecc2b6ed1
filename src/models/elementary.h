#pragma once

#include <array>
#include <bit>
#include <numbers>

#include "base/views.h"

// Elementary functions without branches or calls, so that loops over them vectorise.
namespace rootward::elementary {

// A conditional expression would keep the compiler from computing both sides.
inline double select(bool condition, double if_true, double if_false) {
  const std::uint64_t mask = -static_cast<std::uint64_t>(condition);
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(if_true) & mask) |
                               (std::bit_cast<std::uint64_t>(if_false) & ~mask));
}

// The sum of c[k] x^k, as two interleaved Horner chains to halve the latency.
template <std::size_t kCount>
double polynomial(const std::array<double, kCount>& c, double x) {
  static_assert(kCount % 2 == 0);
  const double x2 = x * x;
  double even = c[kCount - 2];
  double odd = c[kCount - 1];
#pragma GCC unroll 8
  for (std::size_t k = kCount - 2; k > 0; k -= 2) {
    even = even * x2 + c[k - 2];
    odd = odd * x2 + c[k - 1];
  }
  return even + odd * x;
}

// sign^k / (first + step k)!, for k from 0.
template <std::size_t kCount>
constexpr std::array<double, kCount> taylor_terms(int first, int step, double sign) {
  std::array<double, kCount> terms{};
  double factorial = 1;
  double numerator = 1;
  for (int k = 0, reached = 1; k < static_cast<int>(kCount); ++k, numerator *= sign) {
    while (reached < first + step * k) factorial *= ++reached;
    terms[k] = numerator / factorial;
  }
  return terms;
}

// Adding this rounds a small number to an integer, which is left in the low bits of the sum.
inline constexpr double kRounder = 0x1.8p52;

struct Exponential {
  double value;
  double minus_one;
};

// exp(x) and exp(x) - 1 for x <= 0. What would be subnormal is 0.
inline Exponential decay(double x) {
  constexpr double kLn2High = 0x1.62e42feep-1;  // Its multiples by the exponents are exact.
  constexpr double kLn2Low = 0x1.a39ef35793c76p-33;
  constexpr auto kTerms = taylor_terms<12>(2, 1, 1);
  const bool vanishes = x < -708;
  x = select(vanishes, 0, x);
  const double rounded = x * std::numbers::log2e + kRounder;
  const double exponent = rounded - kRounder;
  const double r = (x - exponent * kLn2High) - exponent * kLn2Low;
  const double excess = r + r * r * polynomial(kTerms, r);
  const double power = select(
      vanishes, 0, std::bit_cast<double>((std::bit_cast<std::uint64_t>(rounded) + 1023) << 52));
  return {power + power * excess, (power - 1) + power * excess};
}

// log(1 + x) for x in [0, 1], by the series of 2 atanh about 1 or about 2.
inline double log_one_plus(double x) {
  constexpr std::array kTerms{2. / 3,  2. / 5,  2. / 7,  2. / 9,  2. / 11,
                              2. / 13, 2. / 15, 2. / 17, 2. / 19, 2. / 21};
  const double upper = select(x > std::numbers::sqrt2 - 1, 1, 0);
  const double s = (x - upper) / (x + (2 + upper));
  return upper * std::numbers::ln2 + (2 * s + s * (s * s) * polynomial(kTerms, s * s));
}

struct Circular {
  double sine;
  double cosine;
};

inline constexpr double kLargestAngle = 1e6;

// For |x| <= kLargestAngle, where multiples of the first two parts of pi / 2 are exact.
inline Circular circular(double x) {
  constexpr std::array kHalfPi{0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
  constexpr auto kSineTerms = taylor_terms<8>(3, 2, -1);
  constexpr auto kCosineTerms = taylor_terms<8>(2, 2, -1);
  const double rounded = x * (2 * std::numbers::inv_pi) + kRounder;
  const double turns = rounded - kRounder;
  const double r = ((x - turns * kHalfPi[0]) - turns * kHalfPi[1]) - turns * kHalfPi[2];
  const double r2 = r * r;
  const auto sine = std::bit_cast<std::uint64_t>(r - r * r2 * polynomial(kSineTerms, r2));
  const auto cosine = std::bit_cast<std::uint64_t>(1 - r2 * polynomial(kCosineTerms, r2));
  // Odd quarter turns swap the two, and the next bit gives the sign.
  const auto quadrant = std::bit_cast<std::uint64_t>(rounded);
  const std::uint64_t swap = (sine ^ cosine) & -(quadrant & 1);
  return {std::bit_cast<double>(sine ^ swap ^ ((quadrant & 2) << 62)),
          std::bit_cast<double>(cosine ^ swap ^ (((quadrant + 1) & 2) << 62))};
}

}  // namespace rootward::elementary
