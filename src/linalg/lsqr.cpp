#include "linalg/krylov.h"

namespace rootward {
namespace {

// v = (product - coupling v) / length; returns the length.
double next_basis_vector(const Space& space, ConstVector product, double coupling, Vector v) {
  for (Index i = 0; i < length(v); ++i) v[i] = product[i] - coupling * v[i];
  const double size = space.norm(v);
  if (size > 0) scale(1 / size, v, v);
  return size;
}

// The t in (0, 1] with |x + t s| = radius, given |x| < radius <= |x + s|.
double fraction_to_boundary(double xx, double xs, double ss, double radius) {
  const double room = square(radius) - xx;
  return room / (xs + std::sqrt(square(xs) + ss * room));
}

}  // namespace

Lsqr::Lsqr(const Spaces& spaces)
    : spaces_(spaces),
      u_(spaces.residuals.size()),
      v_(spaces.unknowns.size()),
      search_(spaces.unknowns.size()),
      row_product_(spaces.residuals.size()),
      column_product_(spaces.unknowns.size()) {}

LsqrResult Lsqr::solve(LinearMap& a, ConstVector b, Vector x, const LsqrGoal& goal) {
  const Space& unknowns = spaces_.unknowns;
  LsqrResult result;
  for (const Vector vector : {x, Vector(u_), Vector(v_)}) fill(vector, 0);
  const double initial = next_basis_vector(spaces_.residuals, b, 0, u_);
  a.apply_transposed(u_, column_product_);
  double alpha = next_basis_vector(unknowns, column_product_, 0, v_);
  result.is_converged = initial == 0 || alpha == 0;
  copy(v_, search_);

  const double initial_gradient = alpha * initial;
  const bool tracks_length = goal.radius < kInfinity || goal.gradient_per_length > 0;
  double rho_bar = alpha, phi_bar = initial, damped_part = 0, xx = 0, gradient = initial_gradient;
  while (!result.is_converged && alpha < kInfinity) {
    // An inconsistent system shows its progress in the gradient alone.
    const double reached = std::min(result.residual, gradient / initial_gradient / result.residual);
    if (goal.is_out_of_reach(reached, result.iterations)) break;
    a.apply(v_, row_product_);
    const double beta = next_basis_vector(spaces_.residuals, row_product_, alpha, u_);
    if (beta == kInfinity) break;
    a.apply_transposed(u_, column_product_);
    alpha = next_basis_vector(unknowns, column_product_, beta, v_);
    ++result.iterations;

    const double rho_damped = std::hypot(rho_bar, std::sqrt(goal.damping));
    damped_part = std::hypot(damped_part, phi_bar * std::sqrt(goal.damping) / rho_damped);
    phi_bar *= rho_bar / rho_damped;
    const double rho = std::hypot(rho_damped, beta);
    const double cosine = rho_damped / rho;
    const double sine = beta / rho;
    double advance = cosine * phi_bar / rho;
    phi_bar *= sine;
    rho_bar = -cosine * alpha;

    if (tracks_length) {
      const double xs = advance * unknowns.dot(x, search_);
      const double ss = square(advance) * unknowns.dot(search_, search_);
      result.is_truncated = xx + 2 * xs + ss >= square(goal.radius);
      if (result.is_truncated) advance *= fraction_to_boundary(xx, xs, ss, goal.radius);
      xx += 2 * xs + ss;
    }
    add_scaled(advance, search_, x);
    if (result.is_truncated) break;
    const double memory = sine * alpha / rho;
    for (Index j = 0; j < length(x); ++j) search_[j] = v_[j] - memory * search_[j];

    result.residual = std::hypot(phi_bar, damped_part) / initial;
    gradient = std::abs(phi_bar * rho_bar);
    result.is_converged =
        result.residual <= goal.tolerance ||
        gradient <= std::max(goal.gradient_tolerance * initial_gradient * result.residual,
                             goal.gradient_per_length * xx);
  }
  return result;
}

}  // namespace rootward
