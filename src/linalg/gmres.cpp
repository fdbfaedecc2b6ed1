#include "linalg/blas.h"
#include "linalg/krylov.h"

namespace rootward {

Gmres::Gmres(const Space& space, Index capacity)
    : space_(space),
      capacity_(std::min(capacity, space.global_size())),
      directions_(capacity_ * space.size()),
      images_(capacity_ * space.size()),
      triangle_(capacity_ * capacity_),
      coefficients_(capacity_),
      correction_(capacity_),
      residual_(space.size()),
      scratch_(space.size()) {}

void Gmres::remove_images(Vector v, Vector coefficients) {
  multiply(images(), Op::kTranspose, v, coefficients);
  space_.reduce(coefficients, Reduction::kSum);
  multiply(images(), Op::kPlain, coefficients, v, -1, 1);
}

// Adds the direction M^-1 seed; false if its image is nothing new.
bool Gmres::extend(LinearMap& a, ConstVector seed) {
  const Vector direction = column(directions_, size_);
  const Vector image = column(images_, size_);
  a.precondition(seed, direction);
  a.apply(direction, image);
  const double full_length = space_.norm(image);
  if (full_length == 0 || full_length == kInfinity) return false;
  bulk_inverse_ = space_.dot(seed, image) / full_length / full_length;

  const Vector coefficients = view(triangle_.data() + size_ * capacity_, size_);
  remove_images(image, coefficients);
  double new_length = space_.norm(image);
  if (new_length < 1e-2 * full_length) {  // Cancellation has spoiled one Gram-Schmidt pass.
    remove_images(image, correction_.first(size_));
    add_scaled(1, correction_.first(size_), coefficients);
    new_length = space_.norm(image);
  }
  if (new_length <= 16 * kEpsilon * full_length) return false;
  triangle_[size_ + size_ * capacity_] = new_length;
  scale(1 / new_length, image, image);
  ++size_;
  return true;
}

// x += Z R^-1 coefficients.
void Gmres::add_solution(Vector x) {
  const Vector weights = coefficients_.first(size_);
  solve_triangular({triangle_.data(), size_, size_, capacity_}, Triangle::kUpper, Op::kPlain,
                   weights);
  multiply(directions(), Op::kPlain, weights, x, 1, 1);
}

// Adds the cycle's correction to x, and shrinks the basis to the latest such corrections.
void Gmres::restart(Index cycle, Vector x) {
  const Index kept = capacity_ / 4;
  const double gain = norm(coefficients_.first(size_));
  multiply(images(), Op::kPlain, coefficients_.first(size_), scratch_);
  const Index slot = kept > 0 ? cycle % kept : 0;
  scale(1 / gain, scratch_, column(images_, slot));
  fill(scratch_, 0);
  add_solution(scratch_);
  add_scaled(1, scratch_, x);
  scale(1 / gain, scratch_, column(directions_, slot));

  size_ = std::min(cycle + 1, kept);
  fill(coefficients_, 0);
  fill(triangle_, 0);
  for (Index k = 0; k < size_; ++k) triangle_[k + k * capacity_] = 1;
}

KrylovResult Gmres::solve(LinearMap& a, ConstVector b, Vector x, const KrylovGoal& goal) {
  KrylovResult result;
  fill(x, 0);
  copy(b, residual_);
  size_ = 0;
  const double initial = space_.norm(b);
  double remaining = initial;
  double at_restart = initial;
  bool is_stagnating = false;
  for (Index cycle = 0; remaining > goal.tolerance * initial;) {
    if (goal.is_out_of_reach(remaining / initial, result.iterations)) break;
    if (size_ == capacity_) {
      if (remaining > (1 - 1e-4) * at_restart) break;
      at_restart = remaining;
      restart(cycle++, x);
      is_stagnating = false;
    }
    // A residual that has hardly changed would give a dependent direction.
    if (!is_stagnating) scale(1 / remaining, residual_, scratch_);
    if (!extend(a, is_stagnating ? column(images_, size_ - 1) : Vector(scratch_))) break;
    ++result.iterations;
    const ConstVector image = column(images_, size_ - 1);
    coefficients_[size_ - 1] = space_.dot(image, residual_);
    add_scaled(-coefficients_[size_ - 1], image, residual_);
    const double before = std::exchange(remaining, space_.norm(residual_));
    is_stagnating = remaining > 0.9 * before;
  }
  add_solution(x);
  result.residual = initial > 0 ? remaining / initial : 0;
  result.is_converged = result.residual <= goal.tolerance;
  return result;
}

void Gmres::apply_inverse(LinearMap& a, ConstVector b, Vector x) {
  copy(b, residual_);
  remove_images(residual_, coefficients_.first(size_));
  a.precondition(residual_, x);
  scale(bulk_inverse_, x, x);
  add_solution(x);
}

}  // namespace rootward
