#pragma once

#include <array>

#include "base/views.h"

// Loops that BLAS does not offer, compiled for the processor that runs them.
namespace rootward {

#ifdef __x86_64__
template <class Kernel>
[[gnu::target("avx512f,avx512vl,avx512dq,fma"), gnu::flatten]] auto run_avx512(
    const Kernel& kernel) {
  return kernel();
}
template <class Kernel>
[[gnu::target("avx2,fma"), gnu::flatten]] auto run_avx2(const Kernel& kernel) {
  return kernel();
}
#endif

// Runs `kernel`, with all that it calls inline, in the widest vector instructions available.
// Capture by value: a captured reference may alias the output and block vectorisation.
template <class Kernel>
auto vectorized(const Kernel& kernel) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vl")) return run_avx512(kernel);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return run_avx2(kernel);
#endif
  return kernel();
}

// The same for a kernel that takes the number of doubles in a register, as an integral_constant.
template <class Kernel>
void vectorized_by_lanes(const Kernel& kernel) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vl"))
    return run_avx512([&] { kernel(std::integral_constant<int, 8>()); });
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return run_avx2([&] { kernel(std::integral_constant<int, 4>()); });
#endif
  kernel(std::integral_constant<int, 2>());
}

template <int Lanes>
struct PackOf {
  using Type [[gnu::vector_size(Lanes * sizeof(double))]] = double;
};

template <int Lanes>
double sum_of_lanes(const typename PackOf<Lanes>::Type& pack) {
  if constexpr (Lanes == 8) {
    return sum_of_lanes<4>(__builtin_shufflevector(pack, pack, 0, 1, 2, 3) +
                           __builtin_shufflevector(pack, pack, 4, 5, 6, 7));
  } else if constexpr (Lanes == 4) {
    return sum_of_lanes<2>(__builtin_shufflevector(pack, pack, 0, 1) +
                           __builtin_shufflevector(pack, pack, 2, 3));
  } else {
    return pack[0] + pack[1];
  }
}

inline constexpr Index kLanes = 16;
inline constexpr auto kAdd = [](double total, double term) { return total + term; };
// Skips NaN terms.
inline constexpr auto kLarger = [](double peak, double term) { return term > peak ? term : peak; };

// Joins 0 and term(0) to term(count - 1) in independent lanes, which vectorises without
// -ffast-math. For use inside `vectorized`.
template <class Join, class Term>
double fold(Index count, Join join, Term term) {
  double result = 0;
  Index start = 0;
  if (count >= kLanes) {
    std::array<double, kLanes> lanes{};
    for (; start + kLanes <= count; start += kLanes) {
#pragma omp simd
      for (Index k = 0; k < kLanes; ++k) lanes[k] = join(lanes[k], term(start + k));
    }
    for (Index k = 0; k < 8; ++k) lanes[k] = join(lanes[k], lanes[k + 8]);
    for (Index k = 0; k < 4; ++k) lanes[k] = join(lanes[k], lanes[k + 4]);
    result = join(join(lanes[0], lanes[2]), join(lanes[1], lanes[3]));
  }
  for (; start < count; ++start) result = join(result, term(start));
  return result;
}

template <class Join, class Term>
double fold_vectorized(Index count, Join join, Term term) {
  if (count >= kLanes) return vectorized([=] { return fold(count, join, term); });
  double result = 0;
  for (Index i = 0; i < count; ++i) result = join(result, term(i));
  return result;
}

template <class Term>
double sum_over(Index count, Term term) {
  return fold_vectorized(count, kAdd, term);
}

// The largest of 0 and the terms that are not NaN.
template <class Term>
double max_over(Index count, Term term) {
  return fold_vectorized(count, kLarger, term);
}

}  // namespace rootward
