#include "local_model/dense_square_solver.h"

#include "linalg/lapack.h"

namespace rootward {
namespace {

// Below this order the products that choose a cheaper way cost more than they can save.
constexpr Index kSmallestChoice = 32;
constexpr Index kSmallestFloat = 96;
constexpr Index kKrylovSteps = 12;

}  // namespace

DenseSquareSolver::DenseSquareSolver(ScaledSystem& system, Evaluator& evaluator,
                                     const DenseJacobian& jacobian, Vector storage)
    : SquareSolver(system),
      evaluator_(evaluator),
      jacobian_(jacobian),
      factors_{storage.data(), system.n(), system.n()},
      pivots_(system.n()),
      probe_(system.n()) {
  if (system.n() <= GaussJordan::kLargestOrder) small_.emplace(system.n());
  if (system.n() < kSmallestChoice) return;
  gmres_.emplace(system.spaces.unknowns, kKrylovSteps);
  for (Buffer* vector : {&inverse_diagonal_, &direction_, &image_}) vector->resize(system.n());
  narrowed_.resize(system.n());
}

void DenseSquareSolver::restart(bool is_exact) {
  is_exact_ = is_exact;
  way_ = is_exact || !gmres_ ? Way::kDouble : Way::kUndecided;
  is_ready_ = false;
}

void DenseSquareSolver::invert_diagonal() {
  for (Index j = 0; j < system_.n(); ++j) {
    const double entry = jacobian_.entry(j, j) * system_.columns[j] * system_.rows[j];
    inverse_diagonal_[j] = std::abs(entry) > 1e-100 ? 1 / entry : 1;
  }
}

// One product with a random vector shows how far A is from its diagonal. A second gives the ratio
// of the fourth moment of the singular values to the square of the second: 1 for an orthogonal
// matrix, 2 for a random one, and log(condition) when they are spread over many decades.
DenseSquareSolver::Way DenseSquareSolver::choose() {
  invert_diagonal();
  fill_with_pattern(reduced_space(), 0, probe_);
  precondition(probe_, direction_);
  apply(direction_, image_);
  const double probe_length = norm(probe_);
  add_scaled(-1, image_, probe_);
  if (norm(probe_) <= 0.35 * probe_length) return Way::kKrylov;
  if (system_.n() < kSmallestFloat) return Way::kDouble;
  apply_transposed(image_, probe_);
  const double spread = square(norm(probe_) * norm(direction_) / square(norm(image_)));
  return spread <= 8 ? Way::kFloat : Way::kDouble;
}

// True only if the factors solve a random system to two digits.
bool DenseSquareSolver::factor_in_float() {
  ++evaluator_.counts.factorizations;
  jacobian_.scaled(system_.rows, system_.columns).copy_block(0, 0, float_factors());
  if (!factor_lu(float_factors(), pivots_)) return false;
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
  jacobian_.scaled(system_.rows, system_.columns).copy_block(0, 0, factors_);
  if (!is_inline()) return factor_lu(factors_, pivots_);
  small_->factor(factors_.data, jacobian_.op() == Op::kTranspose);
  return true;
}

void DenseSquareSolver::solve_in_place(Vector v) {
  if (is_inline()) return small_->solve(v.data(), v.data());
  if (way_ == Way::kDouble) return solve_lu(factors_, pivots_, jacobian_.op(), v);
  const double peak = std::max(max_abs(v), 1e-300);
  const double inverse = 1 / peak;
  for (Index j = 0; j < length(v); ++j) narrowed_[j] = static_cast<float>(v[j] * inverse);
  solve_lu(float_factors(), pivots_, jacobian_.op(), narrowed_);
  for (Index j = 0; j < length(v); ++j) v[j] = peak * narrowed_[j];
}

std::optional<Measure> DenseSquareSolver::solve(ScaledResidual& g, Vector d) {
  if (way_ == Way::kUndecided) way_ = choose();
  if (way_ == Way::kKrylov) {
    invert_diagonal();
    is_ready_ = gmres_->solve(*this, g.values(), d, {1e-2, kKrylovSteps, true}).is_converged;
    if (!is_ready_) way_ = system_.n() < kSmallestFloat ? Way::kDouble : Way::kFloat;
  }
  if (!is_ready_) is_ready_ = factor();
  if (!is_ready_) return std::nullopt;
  reduce(g, d);
  return measure(d);
}

void DenseSquareSolver::reduce(ScaledResidual& g, Vector d) {
  if (way_ == Way::kKrylov) return gmres_->apply_inverse(*this, g.values(), d);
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
