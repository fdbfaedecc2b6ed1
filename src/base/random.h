#pragma once

#include <numbers>

#include "base/views.h"

namespace rootward {

// Counter-based random numbers (the SplitMix64 finaliser). A value depends on the seed and the
// index alone, so it is the same on every platform, thread and split across ranks.
class RandomStream {
 public:
  explicit RandomStream(std::uint64_t seed) : key_(mix(seed + kGamma)) {}

  // In (0, 1).
  double uniform(Index index) const {
    const std::uint64_t bits = mix(key_ + kGamma * static_cast<std::uint64_t>(index));
    return (static_cast<double>(static_cast<std::int64_t>(bits >> 12)) + 0.5) * 0x1p-52;
  }
  double normal(Index index) const {
    return std::sqrt(-2 * std::log(uniform(2 * index))) *
           std::cos(2 * std::numbers::pi * uniform(2 * index + 1));
  }
  // Of either sign and of size 1/2 to 1: a direction that is special to no problem.
  double pattern(Index index) const {
    const double centred = uniform(index) - 0.5;
    return centred + std::copysign(0.5, centred);
  }

 private:
  static constexpr std::uint64_t kGamma = 0x9e3779b97f4a7c15;

  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t key_;
};

}  // namespace rootward
