#include "linalg/krylov.h"
#include "linalg/simd.h"

namespace rootward {

Minres::Minres(const Space& space)
    : space_(space),
      previous_(space.size()),
      current_(space.size()),
      next_(space.size()),
      older_search_(space.size()),
      search_(space.size()) {}

bool Minres::suits(LinearMap& a) {
  fill_with_pattern(space_, 1, previous_);
  fill_with_pattern(space_, 2, current_);
  a.apply(previous_, next_);
  a.apply(current_, search_);
  // Each product is about |A v| in size; the margin covers the error of differences.
  const double asymmetry = space_.dot(current_, next_) - space_.dot(previous_, search_);
  return std::abs(asymmetry) <= 1e-6 * space_.norm(next_);
}

KrylovResult Minres::solve(LinearMap& a, ConstVector b, Vector x, const KrylovGoal& goal) {
  KrylovResult result;
  fill(x, 0);
  const double initial = space_.norm(b);
  if (initial == 0) return {0, 0, true};
  scale(1 / initial, b, current_);
  for (Buffer* vector : {&previous_, &older_search_, &search_}) fill(*vector, 0);

  double coupling = 0;  // The Lanczos subdiagonal.
  double remaining = initial;
  double largest_pivot = 0;
  double cosine = 1, sine = 0, older_cosine = 1, older_sine = 0;
  while (result.residual > goal.tolerance &&
         !goal.is_out_of_reach(result.residual, result.iterations)) {
    a.apply(current_, next_);
    const double diagonal = space_.dot(current_, next_);
    const Vector v = current_, v_old = previous_, v_new = next_, w = search_, w_new = older_search_;
    const double next_coupling = std::sqrt(space_.sum(sum_over(length(v), [=](Index i) {
      return square(v_new[i] -= diagonal * v[i] + coupling * v_old[i]);
    })));

    // Rotate the new column of the tridiagonal matrix into the triangular factor.
    const double far = older_sine * coupling;
    const double near = cosine * older_cosine * coupling + sine * diagonal;
    const double unrotated = cosine * diagonal - sine * older_cosine * coupling;
    const double pivot = std::hypot(unrotated, next_coupling);
    if (!(pivot > 0 && pivot < kInfinity)) break;
    // This is |A r| / |r|. Once r lies in the null space, further steps would only blow x up.
    largest_pivot = std::max(largest_pivot, pivot);
    if (square(unrotated) + square(cosine * next_coupling) <= 1e-15 * square(largest_pivot)) break;
    older_cosine = std::exchange(cosine, unrotated / pivot);
    older_sine = std::exchange(sine, next_coupling / pivot);

    const double advance = cosine * remaining;
    const double inverse_pivot = 1 / pivot;
    const double normaliser = next_coupling > 0 ? 1 / next_coupling : 0;
    vectorized([=] {
#pragma omp simd
      for (Index i = 0; i < length(v); ++i) {
        w_new[i] = (v[i] - near * w[i] - far * w_new[i]) * inverse_pivot;
        x[i] += advance * w_new[i];
        v_new[i] *= normaliser;
      }
    });
    search_.swap(older_search_);
    previous_.swap(current_);
    current_.swap(next_);
    coupling = next_coupling;
    remaining *= -sine;
    result.residual = std::abs(remaining) / initial;
    ++result.iterations;
  }
  result.is_converged = result.residual <= goal.tolerance;
  return result;
}

}  // namespace rootward
