#include "models/activation.h"

#include <gtest/gtest.h>

#include <array>
#include <vector>

#include "base/failure.h"
#include "base/random.h"

namespace rootward {
namespace {

using Exact = std::array<long double, 4>;

Exact exact_tanh(long double z, long double rate) {
  const long double value = std::tanh(rate * z);
  const long double slope = rate / std::pow(std::cosh(rate * z), 2);
  return {value, slope, -2 * rate * value * slope, rate * rate * slope * (6 * value * value - 2)};
}

Exact exact(const std::string& name, long double z) {
  if (name == "tanh") return exact_tanh(z, 1);
  if (name == "sine") return {std::sin(z), std::cos(z), -std::sin(z), -std::cos(z)};
  if (name == "relu") return {std::max(z, 0.0L), z > 0 ? 1.0L : 0.0L, 0, 0};
  const Exact half = exact_tanh(z, 0.5L);
  if (name == "bipolar_sigmoid") return half;
  const long double logistic = 1 / (1 + std::exp(-z));
  if (name == "logistic") return {logistic, half[1] / 2, half[2] / 2, half[3] / 2};
  return {std::log1p(std::exp(z)), logistic, half[1] / 2, half[2] / 2};
}

std::vector<double> arguments(double largest) {
  const RandomStream random(1);
  std::vector<double> z{0, 1e-300, -1e-300, largest, -largest};
  for (Index i = 0; i < 3000; ++i) {
    z.push_back(random.pattern(i) * largest * std::pow(1e-9, random.uniform(-1 - i)));
    z.push_back(3 * random.normal(i + 3000));
  }
  return z;
}

class Activations : public testing::TestWithParam<std::string> {};

void expect_accurate(const std::string& name, const std::vector<double>& z) {
  std::array<std::vector<double>, 4> found{z, z, z, z};
  make_activation(name).evaluate(z, found[0], found[1], found[2], found[3]);
  for (Index i = 0; i < length(z); ++i) {
    const Exact wanted = exact(name, z[i]);
    for (int order = 0; order < 4; ++order) {
      // A third derivative crosses zero by cancellation, so it is held to the size of the first.
      const long double size = std::abs(wanted[order]) + (order == 3 ? std::abs(wanted[1]) : 0);
      ASSERT_LE(std::abs(found[order][i] - wanted[order]), 8 * kEpsilon * size)
          << "derivative " << order << " at " << z[i];
    }
  }
}

TEST_P(Activations, MatchExtendedPrecision) { expect_accurate(GetParam(), arguments(340)); }

TEST(Activation, SineIsAccurateAtLargeAngles) {
  expect_accurate("sine", arguments(1e6));
  expect_accurate("sine", arguments(1e15));
}

TEST_P(Activations, LeakInPlaceWithinTheirBounds) {
  const Activation leaky = make_activation(GetParam(), 0.25);
  const std::vector<double> z = arguments(20);
  std::vector<double> value = z, first = z, second = z;
  leaky.evaluate(value, value, first, second);
  for (Index i = 0; i < length(z); ++i) {
    const Exact plain = exact(GetParam(), z[i]);
    ASSERT_NEAR(value[i], 0.75 * plain[0] + 0.25 * z[i], 1e-14);
    ASSERT_NEAR(first[i], 0.75 * plain[1] + 0.25, 1e-15);
    ASSERT_GE(std::abs(first[i]), leaky.least_slope());
    ASSERT_LE(std::abs(first[i]), leaky.greatest_slope() + 1e-15);
    ASSERT_LE(std::abs(second[i]), leaky.greatest_curvature() + 1e-15);
  }
}

TEST_P(Activations, KeepNaNAndReachTheirLimits) {
  std::vector<double> z{kNaN, -1e300, -kInfinity};
  make_activation(GetParam()).evaluate(z, z);
  EXPECT_TRUE(std::isnan(z[0]));
  EXPECT_NEAR(z[1], exact(GetParam(), -1e300)[0], 1e-15);
  EXPECT_EQ(z[2] == z[1], GetParam() != "sine");
}

INSTANTIATE_TEST_SUITE_P(All, Activations,
                         testing::Values("tanh", "logistic", "bipolar_sigmoid", "softplus", "relu",
                                         "sine"),
                         [](const auto& test) { return test.param; });

TEST(Activation, ChecksItsNameAndLeak) {
  EXPECT_EQ(make_activation("ReLU").kind, ActivationKind::kRelu);
  EXPECT_THROW(make_activation("%s"), Failure);
  EXPECT_THROW(make_activation("tanh", kNaN), Failure);
}

}  // namespace
}  // namespace rootward
