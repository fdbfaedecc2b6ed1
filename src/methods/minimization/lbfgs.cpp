#include "methods/minimization/lbfgs.h"

#include <cstring>

#include "linalg/simd.h"

namespace rootward {
namespace {

using Quad = double __attribute__((vector_size(4 * sizeof(double))));

constexpr auto kAllIn = [](Index /*j*/) { return 1.0; };

}  // namespace

void Lbfgs::reserve(Index n, Index memory) {
  n_ = n;
  stride_ = n < kShortVector ? n : (n + 7) / 8 * 8;
  slots_ = memory;
  count_ = newest_ = 0;
  if (2 * slots_ * stride_ > length(vectors_)) {
    require_memory(2.0 * static_cast<double>(slots_ * stride_), "the memory of L-BFGS",
                   "lower lbfgs_memory");
  }
  vectors_.resize(2 * slots_ * stride_);
  pairs_.resize(slots_);
}

void Lbfgs::update(const Point& from, const Point& to) {
  const Index next = newest_ + 1 < slots_ ? newest_ + 1 : 0;
  const auto store = [n = n_, s = s(next).data(), y = y(next).data(), x0 = from.x.data(),
                      x1 = to.x.data(), g0 = from.f.data(), g1 = to.f.data()] {
    double curvature = 0;
    double squares = 0;
#pragma omp simd reduction(+ : curvature, squares)
    for (Index j = 0; j < n; ++j) {
      s[j] = x1[j] - x0[j];
      y[j] = g1[j] - g0[j];
      curvature += s[j] * y[j];
      squares += y[j] * y[j];
    }
    return Pair{curvature, squares, 0, 0};
  };
  pairs_[next] = n_ < kShortVector ? store() : vectorized(store);
  if (pairs_[next].curvature > 0 && std::isnormal(pairs_[next].curvature / pairs_[next].squares)) {
    newest_ = next;
    count_ = std::min(count_ + 1, slots_);
  } else {
    count_ = std::min(count_, slots_ - 1);
  }
}

// Returns the multiple that H starts from, or 0 if no pair is of use.
double Lbfgs::weigh_pairs(ConstVector scale) {
  double first_scale = 0;
  for (Index age = 0; age < count_; ++age) {
    Pair& pair = pairs_[slot(age)];
    const double* step = s(slot(age)).data();
    const double* change = y(slot(age)).data();
    const double curvature = scale.empty() ? pair.curvature : sum_over(n_, [=](Index j) {
      return (scale[j] != 0 ? 1.0 : 0.0) * step[j] * change[j];
    });
    pair.inverse = curvature > 1e-6 * pair.curvature ? 1 / curvature : 0;
    if (first_scale > 0 || pair.inverse == 0) continue;
    first_scale = curvature / (scale.empty() ? pair.squares : sum_over(n_, [=](Index j) {
                    return square(scale[j] * change[j]);
                  }));
  }
  return first_scale;
}

// The two-loop recursion. Each pass over `step` adds one vector and takes the product with the
// next.
template <class Mask, class First>
void Lbfgs::recurse(Vector step, Mask mask, First apply_first) {
  const auto pass = [mask, n = n_, q = step.data()](double factor, ConstVector added,
                                                    ConstVector next) {
    const auto term = [=](Index j) {
      return (q[j] = mask(j) * (q[j] + factor * added[j])) * next[j];
    };
    if (n >= 8 * kLanes) return fold(n, kAdd, term);
    // A short vector is bound by latency, so it gets fewer lanes to join and a shorter tail.
    Quad sums{};
    Index j = 0;
    for (; j + 4 <= n; j += 4) {
      Quad entries;
      Quad addend;
      Quad other;
      std::memcpy(&entries, q + j, sizeof(Quad));
      std::memcpy(&addend, &added[j], sizeof(Quad));
      std::memcpy(&other, &next[j], sizeof(Quad));
      entries = Quad{mask(j), mask(j + 1), mask(j + 2), mask(j + 3)} * (entries + factor * addend);
      std::memcpy(q + j, &entries, sizeof(Quad));
      sums += entries * other;
    }
    double tail = 0;
    for (const Index end = j + n % 4; j < end; ++j) tail += term(j);
    return n < 4 ? tail : (sums[0] + sums[2]) + (sums[1] + sums[3]) + tail;
  };
  const auto first_loop = [=, this] {
    double product = dot(s(newest_), step);
    for (Index age = 0; age < count_; ++age) {
      const Index at = slot(age);
      const double weight = pairs_[at].weight = pairs_[at].inverse * product;
      product = pass(-weight, y(at), age + 1 < count_ ? s(slot(age + 1)) : y(at));
    }
    return product;
  };
  const auto second_loop = [=, this](double product) {
    for (Index age = count_ - 1; age >= 0; --age) {
      const Index at = slot(age);
      const double factor = pairs_[at].weight - pairs_[at].inverse * product;
      product = pass(factor, s(at), age > 0 ? y(slot(age - 1)) : s(at));
    }
  };
  vectorized(first_loop);
  const double product = apply_first(y(slot(count_ - 1)));
  vectorized([=] { second_loop(product); });
}

bool Lbfgs::find_step(ConstVector gradient, ConstVector scale, Vector step) {
  const double multiple = weigh_pairs(scale);
  const bool has_length = std::isnormal(multiple);
  if (scale.empty()) {
    rootward::scale(-1, gradient, step);
    if (!has_length) return false;
    recurse(step, kAllIn, [=, this](ConstVector next) {
      return sum_over(n_, [=](Index j) { return (step[j] *= multiple) * next[j]; });
    });
    return true;
  }
  const auto mask = [=](Index j) { return scale[j] != 0 ? 1.0 : 0.0; };
  for (Index j = 0; j < n_; ++j) step[j] = -gradient[j] * (has_length ? mask(j) : square(scale[j]));
  if (!has_length) return false;
  recurse(step, mask, [=, this](ConstVector next) {
    return sum_over(n_,
                    [=](Index j) { return (step[j] *= multiple * square(scale[j])) * next[j]; });
  });
  return true;
}

void Lbfgs::find_step(ConstVector gradient, DenseQuadraticModel& earlier, Vector step) {
  weigh_pairs({});
  scale(-1, gradient, step);
  if (count_ == 0) return earlier.solve_with_old_factor(step);
  recurse(step, kAllIn, [&](ConstVector next) {
    earlier.solve_with_old_factor(step);
    return dot(step, next);
  });
}

}  // namespace rootward
