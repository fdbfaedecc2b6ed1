#include "methods/minimization/lbfgs.h"

#include "linalg/simd.h"

namespace rootward {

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
template <bool kIsScaled>
void Lbfgs::recurse(ConstVector scale, double first_scale, Vector step) {
  const auto pass = [=, n = n_](double factor, ConstVector added, ConstVector next, auto finish) {
    const auto entry = [=](Index j) { return step[j] = finish(j, step[j] + factor * added[j]); };
    return sum_over(n, [=](Index j) { return entry(j) * next[j]; });
  };
  const auto keep = [=](Index j, double value) {
    return kIsScaled ? (scale[j] != 0 ? 1.0 : 0.0) * value : value;
  };
  const auto apply_first = [=](Index j, double value) {
    return first_scale * (kIsScaled ? square(scale[j]) * value : value);
  };
  double product = dot(s(newest_), step);
  for (Index age = 0; age < count_; ++age) {
    const Index at = slot(age);
    const double weight = pairs_[at].weight = pairs_[at].inverse * product;
    product = age + 1 < count_ ? pass(-weight, y(at), s(slot(age + 1)), keep)
                               : pass(-weight, y(at), y(at), apply_first);
  }
  for (Index age = count_ - 1; age >= 0; --age) {
    const Index at = slot(age);
    const double factor = pairs_[at].weight - pairs_[at].inverse * product;
    product = pass(factor, s(at), age > 0 ? y(slot(age - 1)) : s(at), keep);
  }
}

bool Lbfgs::find_step(ConstVector gradient, ConstVector scale, Vector step) {
  const double first_scale = weigh_pairs(scale);
  const bool has_length = std::isnormal(first_scale);
  if (scale.empty()) {
    rootward::scale(-1, gradient, step);
    if (has_length) recurse<false>(scale, first_scale, step);
    return has_length;
  }
  for (Index j = 0; j < n_; ++j) {
    step[j] = -gradient[j] * (has_length ? (scale[j] != 0 ? 1 : 0) : square(scale[j]));
  }
  if (has_length) recurse<true>(scale, first_scale, step);
  return has_length;
}

}  // namespace rootward
