#include "local_model/krylov_solvers.h"

namespace rootward {
namespace {

constexpr Index kGmresCapacity = 32;

Index iteration_limit(const Space& space) {
  return std::clamp<Index>(4 * space.global_size(), 200, 20000);
}

}  // namespace

void Forcing::advance(double residual_norm, double goal) {
  constexpr double kTightest = 1e-7;            // Differenced products are no better.
  if (residual_norm == previous_norm_) return;  // An interrupted step is being repeated.
  const double wanted =
      std::isnan(previous_norm_) ? loosest_ : 0.9 * square(residual_norm / previous_norm_);
  enough_ = std::clamp(0.3 * goal / residual_norm, kTightest, loosest_);
  tolerance_ = std::clamp(wanted, enough_, loosest_);
  previous_norm_ = residual_norm;
}

KrylovSquareSolver::KrylovSquareSolver(ScaledSystem& system, OperatorJacobian& jacobian,
                                       const Forcing& forcing)
    : SquareSolver(system),
      jacobian_(jacobian),
      forcing_(forcing),
      gmres_(system.spaces.unknowns, kGmresCapacity),
      minres_(system.spaces.unknowns),
      scratch_(system.n()) {}

void KrylovSquareSolver::apply(ConstVector v, Vector out) {
  if (!system_.rows.is_uniform() || !system_.columns.is_uniform()) return system_.apply(v, out);
  jacobian_.apply(v, out);
  scale(system_.rows.value() * system_.columns.value(), out, out);
}

void KrylovSquareSolver::precondition(ConstVector v, Vector out) {
  if (!jacobian_.has_preconditioner()) return copy(v, out);
  for (Index i = 0; i < length(v); ++i) scratch_[i] = v[i] / system_.rows[i];
  jacobian_.precondition(scratch_, out);
  for (Index j = 0; j < length(v); ++j) out[j] /= system_.columns[j];
}

KrylovResult KrylovSquareSolver::iterate(ConstVector b, Vector d) {
  if (forcing_.is_impatient())
    return gmres_.solve(*this, b, d, {std::max(forcing_.tolerance(), 1e-2), 4});
  if (symmetry_ == Symmetry::kUnknown && !jacobian_.has_preconditioner()) {
    const KrylovResult brief =
        gmres_.solve(*this, b, d, {forcing_.tolerance(), kGmresCapacity, true});
    if (brief.is_converged) return brief;
    // Not remembered until the long solve is through, so that an interrupted one is repeated whole.
    const bool is_symmetric = minres_.suits(*this);
    const KrylovResult result = iterate_at_length(is_symmetric, b, d);
    symmetry_ = is_symmetric ? Symmetry::kSymmetric : Symmetry::kOther;
    return result;
  }
  // A Jacobian may be symmetric at one point only.
  if (symmetry_ == Symmetry::kSymmetric && !minres_.suits(*this)) symmetry_ = Symmetry::kOther;
  return iterate_at_length(symmetry_ == Symmetry::kSymmetric, b, d);
}

KrylovResult KrylovSquareSolver::iterate_at_length(bool is_symmetric, ConstVector b, Vector d) {
  const Index limit = iteration_limit(reduced_space());
  if (is_symmetric) return minres_.solve(*this, b, d, {forcing_.sharp_tolerance(), limit});
  return gmres_.solve(*this, b, d, {forcing_.tolerance(), limit});
}

std::optional<Measure> KrylovSquareSolver::solve(ScaledResidual& g, Vector d) {
  const KrylovResult result = iterate(g.values(), d);
  is_quick_ = !forcing_.is_exact() && symmetry_ != Symmetry::kSymmetric &&
              result.iterations <= kGmresCapacity &&
              result.residual <= std::pow(0.4, static_cast<double>(result.iterations));
  if (forcing_.is_impatient() && !is_quick_) return std::nullopt;
  return measure(d, result.residual);
}

void KrylovSquareSolver::reduce(ScaledResidual& g, Vector d) {
  if (is_quick_) return gmres_.apply_inverse(*this, g.values(), d);
  iterate(g.values(), d);
}

LsqrSolver::LsqrSolver(ScaledSystem& system, const Forcing& forcing)
    : system_(system), forcing_(forcing), lsqr_(system.spaces), image_(system.m()) {}

LsqrGoal LsqrSolver::goal() const {
  LsqrGoal goal;
  goal.tolerance = forcing_.sharp_tolerance();
  // A small gradient may only mean that the small singular values have not been reached yet.
  goal.gradient_tolerance = std::min(1e-6, forcing_.tolerance());
  const Spaces& spaces = system_.spaces;
  goal.max_iterations =
      std::min(iteration_limit(spaces.unknowns), iteration_limit(spaces.residuals));
  return goal;
}

LsqrSolver::Result LsqrSolver::solve(ScaledResidual& g, const LsqrGoal& goal, Vector d) {
  const LsqrResult result = lsqr_.solve(system_, g.values(), d, goal);
  system_.apply(d, image_);
  const Space& residuals = system_.spaces.residuals;
  const double fall = 2 * residuals.dot(g.values(), image_) - residuals.dot(image_, image_);
  return {{reduced_space().norm(d), fall}, result.is_truncated};
}

LsqrSolver::Result LsqrSolver::solve_within(ScaledResidual& g, double radius, Vector d) {
  LsqrGoal bounded = goal();
  bounded.radius = radius;
  return solve(g, bounded, d);
}

LsqrSolver::Result LsqrSolver::solve_damped(ScaledResidual& g, double damping, Vector d) {
  LsqrGoal damped = goal();
  damped.damping = damping;
  // Their factor is 0.01; the damping keeps a long step through a flat valley from ending early.
  damped.gradient_per_length = std::min(0.01, damping);
  return solve(g, damped, d);
}

}  // namespace rootward
