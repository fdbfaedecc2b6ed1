// What a Linearization holds, and how it is kept current. linearization_steps.cpp makes the steps.
#include "local_model/linearization.h"

#include "linalg/simd.h"
#include "local_model/band_factorizations.h"
#include "local_model/cholesky_factorization.h"
#include "local_model/dense_square_solver.h"
#include "local_model/krylov_solvers.h"
#include "local_model/orthogonal_factorizations.h"

namespace rootward {
namespace {

// The order of the Gram matrix. A split side is summed over, so the other one sets it.
Index gram_order(const Spaces& spaces) {
  if (spaces.unknowns.is_split()) return spaces.residuals.size();
  if (spaces.residuals.is_split()) return spaces.unknowns.size();
  return std::min(spaces.residuals.size(), spaces.unknowns.size());
}

bool is_square_root_problem(const Problem& problem, const Spaces& spaces) {
  return problem.kind == kRoots &&
         spaces.residuals.global_size() == spaces.unknowns.global_size() &&
         spaces.residuals.is_split() == spaces.unknowns.is_split();
}

}  // namespace

Linearization::Linearization(const Environment& environment, bool may_truncate)
    : problem_(environment.problem),
      evaluator_(environment.evaluator),
      jacobian_(make_jacobian(environment)),
      system_(*jacobian_, environment.spaces),
      target_(system_),
      trial_(system_),
      order_(gram_order(environment.spaces)),
      forcing_(std::make_unique<Forcing>()),
      raw_gradient_(problem_.n),
      row_scratch_(problem_.m) {
  if (problem_.form == JacobianForm::kDense) {
    create_dense_solvers(may_truncate);
  } else if (problem_.form == JacobianForm::kOperator) {
    create_operator_solvers(may_truncate);
  } else {
    const BandView band = static_cast<BandJacobian&>(*jacobian_).band();
    square_ = std::make_unique<BandSquareSolver>(system_, evaluator_, band);
    band_cholesky_ = std::make_unique<BandCholeskyFactorization>(system_, evaluator_, band);
  }
  if (searches_line()) newton_direction_.resize(problem_.n);
}

Linearization::~Linearization() = default;

void Linearization::create_dense_solvers(bool may_truncate) {
  const auto& dense = static_cast<DenseJacobian&>(*jacobian_);
  require_memory(square(static_cast<double>(order_)), "the Gram matrix",
                 "split the longer side across ranks");
  gram_storage_.resize(order_ * order_);
  const Matrix gram{gram_storage_.data(), order_, order_};
  cholesky_ = std::make_unique<CholeskyFactorization>(system_, evaluator_, gram, &dense, nullptr);
  const Distribution& distribution = problem_.distribution;
  if (distribution.is_split() && !StackedQr::fits(distribution.ranks, order_)) return;
  matrix_copy_.resize(std::max(problem_.m, problem_.n) * order_);
  qr_ = std::make_unique<QrFactorization>(system_, evaluator_, &dense, matrix_copy_, gram,
                                          distribution);
  if (distribution.is_split()) return;
  if (is_square_root_problem(problem_, system_.spaces)) {
    square_ = std::make_unique<DenseSquareSolver>(system_, evaluator_, dense, matrix_copy_);
  }
  if (may_truncate) {
    svd_ = std::make_unique<SvdFactorization>(system_, evaluator_, order_, &dense, nullptr,
                                              matrix_copy_);
  }
}

void Linearization::create_operator_solvers(bool may_truncate) {
  auto& products = static_cast<OperatorJacobian&>(*jacobian_);
  require_memory(100 * static_cast<double>(problem_.n), "a matrix-free solve of this size",
                 "split it across machines");
  if (products.has_transpose()) lsqr_ = std::make_unique<LsqrSolver>(system_, *forcing_);
  if (problem_.gram == nullptr) {
    if (is_square_root_problem(problem_, system_.spaces) || products.has_preconditioner()) {
      square_ = std::make_unique<KrylovSquareSolver>(system_, products, *forcing_);
    } else if (!lsqr_) {
      fail(Status::kUnsupported,
           "a matrix-free square system must split its unknowns and residuals alike");
    }
    return;
  }
  if (problem_.distribution.is_split())
    fail(Status::kUnsupported, "a Gram callback is not supported when distributed");
  require_memory(square(static_cast<double>(order_)), "the Gram matrix",
                 "leave the Gram callback out");
  gram_storage_.resize(order_ * order_);
  cholesky_ = std::make_unique<CholeskyFactorization>(
      system_, evaluator_, Matrix{gram_storage_.data(), order_, order_}, nullptr, &products);
  // A Gram matrix hides singular values below 1e-8 of the largest. A small problem can afford to
  // recover them from its products; the pages are touched only if it must.
  constexpr Index kLargestRecovered = 1 << 22;
  if (problem_.m * problem_.n <= kLargestRecovered) {
    matrix_copy_.resize(problem_.m * problem_.n);
    qr_ = std::make_unique<QrFactorization>(system_, evaluator_, nullptr, matrix_copy_,
                                            Matrix{gram_storage_.data(), order_, order_});
  }
  if (may_truncate) {
    svd_ = std::make_unique<SvdFactorization>(system_, evaluator_, order_, nullptr, &products,
                                              gram_storage_);
  }
}

void Linearization::restart(const LinearizationPolicy& policy, bool keeps_factors) {
  if (!std::isnan(policy.rcond) && !svd_) {
    fail(Status::kUnsupported, "rcond needs a dense Jacobian or a Gram callback, on one process");
  }
  if (policy.uses_cgls && !lsqr_) lsqr_ = std::make_unique<LsqrSolver>(system_, *forcing_);
  policy_ = policy;
  is_sharp_ = false;
  damping_ = 0;
  forcing_->restart(policy.is_exact, policy.is_quick_or_nothing);
  if (keeps_factors) return;

  const Spaces& spaces = system_.spaces;
  const Index m = spaces.residuals.global_size();
  const Index n = spaces.unknowns.global_size();
  // The tall form stays regular when unknowns are frozen, and is the one that a Gram callback
  // gives.
  is_wide_ =
      m < n || (m == n && square_ && problem_.form == JacobianForm::kDense && !policy.is_bounded);
  if (cholesky_ && spaces.world.is_split()) is_wide_ = spaces.unknowns.is_split();
  for (DampedFactorization* each :
       std::array<DampedFactorization*, 3>{cholesky_.get(), qr_.get(), svd_.get()}) {
    if (each != nullptr) each->set_wide(is_wide_);
  }
  if (svd_)
    svd_->set_rcond(std::isnan(policy.rcond) ? kEpsilon * static_cast<double>(std::max(m, n))
                                             : policy.rcond);
  if (square_) square_->restart(policy.is_exact || !std::isnan(policy.rcond));
  jacobian_->forget();
  if (!cholesky_) return;

  using Floor = CholeskyFactorization::Floor;
  const bool pays_in_float = problem_.form == JacobianForm::kDense && problem_.kind == kRoots &&
                             order_ >= 32 && std::max(m, n) >= 2 * order_;
  Floor floor = pays_in_float ? Floor::kFloat
                              : (qr_ && problem_.form == JacobianForm::kDense ? Floor::kSafe
                                                                              : Floor::kLowest);
  if (policy.is_exact || !std::isnan(policy.rcond)) floor = Floor::kNone;
  cholesky_->set_floor(floor);
}

void Linearization::sharpen() {
  is_sharp_ = true;
  forcing_->sharpen();
}

void Linearization::invalidate() {
  for (DampedFactorization* each : std::array<DampedFactorization*, 4>{
           cholesky_.get(), band_cholesky_.get(), qr_.get(), svd_.get()}) {
    if (each != nullptr) each->invalidate();
  }
  if (square_) square_->invalidate();
  damped_ = cholesky_ ? cholesky_.get() : band_cholesky_.get();
  may_be_regular_ = true;
  has_raw_gradient_ = is_known_full_rank_ = false;
  system_.freeze({});
}

bool Linearization::evaluate(ConstVector x, ConstVector f, Accuracy accuracy) {
  invalidate();
  return jacobian_->evaluate(x, f, accuracy);
}

// A Gram callback cannot follow weights on the rows that it sums over, nor frozen columns.
bool Linearization::has_gram() const {
  if (problem_.form != JacobianForm::kOperator) return true;
  return cholesky_ && (is_wide_ ? !system_.has_frozen() : evaluator_.weighting.is_plain());
}

bool Linearization::measure_columns(ConstVector f, double f_norm, Vector norms) {
  system_.rows.set_uniform(1);
  if (cholesky_ && !is_wide_ && has_gram() && !policy_.uses_cgls &&
      Space::is_safe_square(square(f_norm))) {
    has_raw_gradient_ = cholesky_->build_unscaled(f, norms, raw_gradient_);
    if (has_raw_gradient_) return true;
  }
  jacobian_->column_norms(norms);
  return system_.spaces.unknowns.all(all_finite(norms));
}

bool Linearization::normal_matrix(Matrix out) const {
  return cholesky_ && damped_ == cholesky_.get() && cholesky_->copy_unscaled(out);
}

void Linearization::freeze(std::span<const bool> flags) {
  const bool had_frozen = system_.has_frozen();
  system_.freeze(flags);
  if (!had_frozen && !system_.has_frozen()) return;
  if (damped_ == cholesky_.get() && cholesky_) {
    cholesky_->refreeze();
  } else if (damped_ != nullptr) {
    damped_->invalidate();
  }
}

double Linearization::scaled_norm(ConstVector f, double f_norm) {
  if (system_.rows.is_uniform() || f_norm == kInfinity)
    return system_.rows.is_uniform() ? system_.rows.value() * f_norm : f_norm;
  system_.rows.apply(f, row_scratch_);
  return system_.spaces.residuals.norm(row_scratch_);
}

void Linearization::aim(ConstVector f, double f_norm) {
  target_.set(f, scaled_norm(f, f_norm));
  if (std::exchange(has_raw_gradient_, false)) target_.set_raw_gradient(raw_gradient_);
  newton_.reset();
}

void Linearization::set_forcing(double f_norm, double goal) { forcing_->advance(f_norm, goal); }

Index Linearization::max_reduced_size() const {
  return square_ || lsqr_ ? std::max(problem_.n, cholesky_ ? order_ : 0) : order_;
}

void Linearization::reduce(ConstVector f, ConstVector position, Vector d) {
  trial_.set(f, target_.unit());
  active_->reduce(trial_, reduced(d));
  if (active_ == damped_ && damped_->damping() > 0 && !position.empty()) {
    damped_->add_damping_term(position, reduced(d));
  }
}

double Linearization::expand(ConstVector d, Vector step) {
  active_->expand(d.first(reduced_space().size()), step);
  const double size = system_.spaces.unknowns.norm(step);
  system_.free_columns().apply(step, step, target_.unit());
  return size * target_.unit();
}

double Linearization::predicted_fall(ConstVector f, double f_norm, ConstVector change) {
  const double inverse = 1 / scaled_norm(f, f_norm);
  jacobian_->apply(change, row_scratch_);
  const Diagonal& rows = system_.rows;
  return system_.spaces.residuals.sum(sum_over(length(f), [&](Index i) {
    const double image = rows[i] * row_scratch_[i] * inverse;
    return -image * (image + 2 * rows[i] * f[i] * inverse);
  }));
}

// True if the factor shows independent columns.
bool Linearization::factor_undamped_gram() {
  if (damped_ != cholesky_.get()) {  // They share storage.
    damped_->invalidate();
    cholesky_->invalidate();
    damped_ = cholesky_.get();
  }
  return cholesky_->has_full_rank();
}

bool Linearization::has_full_rank() {
  if (is_wide_) return false;
  return is_known_full_rank_ || !cholesky_ || !has_gram() || policy_.uses_cgls ||
         factor_undamped_gram();
}

double Linearization::condition() {
  const bool is_cheap = cholesky_ && has_gram() && !policy_.uses_cgls && !system_.has_frozen();
  return is_cheap && factor_undamped_gram() ? cholesky_->condition() : kInfinity;
}

}  // namespace rootward
