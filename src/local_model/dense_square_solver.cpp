#include "local_model/dense_square_solver.h"

namespace rootward {
namespace {

// Below this order the products that choose a cheaper way cost more than they can save.
constexpr Index kSmallestChoice = 32;
constexpr Index kSmallestLagged = 300;
constexpr Index kKrylovSteps = 12;

}  // namespace

DenseSquareSolver::DenseSquareSolver(ScaledSystem& system, Evaluator& evaluator,
                                     const DenseJacobian& jacobian, Vector storage)
    : SquareSolver(system),
      evaluator_(evaluator),
      jacobian_(jacobian),
      factors_{storage.data(), system.n(), system.n()},
      lu_(system.n(), storage),
      probe_(system.n()) {
  if (system.n() <= GaussJordan::kLargestOrder) small_.emplace(system.n());
  if (system.n() < kSmallestChoice) return;
  if (system.n() >= kSmallestFloatOrder) gradients_.emplace(system.n(), storage);
  gmres_.emplace(system.spaces.unknowns, kKrylovSteps);
  for (Buffer* vector : {&inverse_diagonal_, &direction_, &image_}) vector->resize(system.n());
}

void DenseSquareSolver::restart(bool is_exact) {
  is_exact_ = is_exact;
  factored_unit_ = 0;
  is_lagging_ = false;
  way_ = is_exact || !gmres_ ? Way::kDouble : Way::kUndecided;
  is_ready_ = false;
}

void DenseSquareSolver::invert_diagonal() {
  for (Index j = 0; j < system_.n(); ++j) {
    const double entry = jacobian_.entry(j, j) * system_.columns[j] * system_.rows[j];
    inverse_diagonal_[j] = std::abs(entry) > 1e-100 ? 1 / entry : 1;
  }
}

void DenseSquareSolver::precondition(ConstVector v, Vector out) {
  if (!is_lagging_) return multiply_entries(inverse_diagonal_, v, out);
  copy(v, out);
  solve_in_place(out);
}

// One product with a random vector shows how far A is from its diagonal.
DenseSquareSolver::Way DenseSquareSolver::choose() {
  invert_diagonal();
  fill_with_pattern(reduced_space(), 0, probe_);
  precondition(probe_, direction_);
  apply(direction_, image_);
  const double probe_length = norm(probe_);
  add_scaled(-1, image_, probe_);
  if (norm(probe_) <= 0.35 * probe_length) return Way::kKrylov;
  if (system_.n() < kSmallestFloatOrder) return Way::kDouble;
  const double spread = singular_spread(*this, direction_, image_, probe_);
  if (spread <= 1.7) return Way::kGradients;
  return spread <= kWidestFloatSpread ? Way::kFloat : Way::kDouble;
}

// True only if the factors solve a random system to two digits.
bool DenseSquareSolver::factor_in_float() {
  ++evaluator_.counts.factorizations;
  if (!lu_.factor(jacobian_.scaled(system_.rows, system_.columns), Precision::kFloat)) return false;
  fill_with_pattern(reduced_space(), 1, probe_);
  copy(probe_, direction_);
  solve_in_place(direction_);
  apply(direction_, image_);
  add_scaled(-1, probe_, image_);
  return norm(image_) <= 1e-2 * norm(probe_);
}

// Factors A as it is stored, so a row-major Jacobian gives the factors of A'.
bool DenseSquareSolver::factor() {
  if (way_ == Way::kFloat && factor_in_float()) return true;
  way_ = Way::kDouble;
  ++evaluator_.counts.factorizations;
  const ScaledMatrix scaled = jacobian_.scaled(system_.rows, system_.columns);
  if (is_inline()) {
    scaled.copy_block(0, 0, factors_);
    small_->factor(factors_.data, jacobian_.op() == Op::kTranspose);
  } else if (!lu_.factor(scaled, Precision::kDouble)) {
    return false;
  }
  // A pivot that is only rounding would send the step far along a null direction.
  double least = kInfinity;
  double largest = 0;
  for (Index k = 0; k < system_.n(); ++k) {
    const double pivot = std::abs(is_inline() ? small_->pivot(k) : factors_(k, k));
    least = std::min(least, pivot);
    largest = std::max(largest, pivot);
  }
  return least > 8 * kEpsilon * largest;
}

void DenseSquareSolver::solve_in_place(Vector v) {
  if (is_inline()) return small_->solve(v.data(), v.data());
  lu_.solve(jacobian_.op(), v);
}

std::optional<Measure> DenseSquareSolver::solve(ScaledResidual& g, Vector d) {
  if (way_ == Way::kUndecided) way_ = choose();
  // Once F has fallen far, the Jacobian has all but settled, and its old factors precondition it.
  is_lagging_ = !is_ready_ && !is_exact_ && system_.n() >= kSmallestLagged &&
                g.unit() <= 1e-6 * factored_unit_;
  if (way_ == Way::kKrylov) {
    invert_diagonal();
    is_ready_ = gmres_->solve(*this, g.values(), d, {1e-2, kKrylovSteps, true}).is_converged;
    if (!is_ready_) way_ = system_.n() < kSmallestFloatOrder ? Way::kDouble : Way::kFloat;
  }
  if (way_ == Way::kGradients && !std::exchange(is_ready_, true)) {
    gradients_->load(jacobian_.scaled(system_.rows, system_.columns));
  }
  reduce(g, d);
  return measure(d);
}

void DenseSquareSolver::reduce(ScaledResidual& g, Vector d) {
  if (way_ == Way::kKrylov) return gmres_->apply_inverse(*this, g.values(), d);
  if (way_ == Way::kGradients) {
    // A run makes about ten solves, and an LU costs about 5 sqrt(n) iterations.
    const auto affordable = static_cast<Index>(std::sqrt(static_cast<double>(system_.n())) / 2);
    if (gradients_->solve(jacobian_.op(), g.values(), d, {0.03, affordable, true})) return;
    way_ = Way::kFloat;
    is_ready_ = false;
  }
  if (is_lagging_ && gmres_->solve(*this, g.values(), d, {1e-2, 6}).is_converged) return;
  is_lagging_ = false;
  if (!is_ready_) {
    is_ready_ = factor();
    factored_unit_ = is_ready_ ? g.unit() : 0;
  }
  if (!is_ready_) return fill(d, kNaN);
  g.write_values(d);
  solve_in_place(d);
}

double DenseSquareSolver::condition() {
  // ScaledSystem::apply copies its input first, so it may work in place.
  const auto multiply_by_a = [&](Vector v) { apply(v, v); };
  return estimate_norm(probe_, multiply_by_a) *
         estimate_norm(probe_, [&](Vector v) { solve_in_place(v); });
}

}  // namespace rootward
