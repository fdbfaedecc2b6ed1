#include "local_model/operator_jacobian.h"

namespace rootward {

OperatorJacobian::OperatorJacobian(const Environment& environment)
    : problem_(environment.problem),
      spaces_(environment.spaces),
      bounds_(environment.bounds),
      evaluator_(environment.evaluator),
      x_(problem_.n),
      f_(problem_.m),
      slopes_(problem_.m),
      point_(problem_.n),
      probe_(problem_.n),
      row_scratch_(problem_.m),
      other_side_(problem_.m) {
  const bool is_square = spaces_.residuals.global_size() == spaces_.unknowns.global_size();
  if (!has_transpose() && (problem_.kind != kRoots || !is_square)) {
    fail(Status::kUnsupported,
         "matrix-free solves without the transposed product J' v are for square root problems "
         "only; give J' v, or use a dense Jacobian");
  }
}

bool OperatorJacobian::evaluate(ConstVector x, ConstVector f, Accuracy accuracy) {
  ++evaluator_.counts.jacobians;
  copy(x, x_);
  copy(f, f_);
  accuracy_ = accuracy;
  if (is_weighted()) evaluator_.weighting.slopes(f, slopes_);
  reach_ = 0;
  return problem_.preconditioner_setup == nullptr ||
         evaluator_.accepts(
             "preconditioner set-up",
             problem_.preconditioner_setup(problem_.n, x.data(), f.data(), evaluator_.user));
}

// The first product at a point sets the length of the steps. The size of x need not be the scale
// on which F changes, so the step grows until F visibly moves.
bool OperatorJacobian::difference(ConstVector v, Vector out) {
  constexpr double kShare = 0x1p-26;
  const double peak = spaces_.unknowns.max(max_abs(v));
  if (peak == 0) {
    fill(out, 0);
    return true;
  }
  if (reach_ > 0) return difference_by(reach_ / peak, v, out);
  const double size = spaces_.unknowns.max(max_abs(x_));
  double reach = kShare * (size > 0 ? size : 1);
  for (int attempt = 0;; ++attempt) {
    if (!difference_by(reach / peak, v, out)) return false;
    const double response = reach / peak * spaces_.residuals.norm(out) / spaces_.residuals.norm(f_);
    if (!(response < 1e-10) || attempt == 3) break;
    reach *= std::min(1e6, kShare / response);
  }
  reach_ = reach;
  return true;
}

// (F(x + ahead) - F(x - behind)) / h with ahead + behind = h v. Bounds decide how each entry is
// shared between the two; the second evaluation is made only if it has a share.
bool OperatorJacobian::difference_by(double h, ConstVector v, Vector out) {
  const bool is_central = accuracy_ == Accuracy::kCentral;
  if (is_central) h *= 256;
  for (const double forward_share : {is_central ? 0.5 : 1.0, 0.0}) {
    const double ahead = forward_share * h;
    for (Index j = 0; j < problem_.n; ++j) point_[j] = x_[j] + ahead * v[j];
    const bool is_two_sided = spaces_.unknowns.any(bounds_.project(point_)) || forward_share < 1;
    if (evaluator_.residual(point_, out) == kInfinity) continue;
    if (is_two_sided) {
      add_scaled(-h, v, point_);
      bounds_.project(point_);
      if (evaluator_.residual(point_, other_side_) == kInfinity) continue;
    }
    const ConstVector behind = is_two_sided ? other_side_ : f_;
    const double inverse = 1 / h;
    for (Index i = 0; i < problem_.m; ++i) out[i] = (out[i] - behind[i]) * inverse;
    return true;
  }
  return false;
}

bool OperatorJacobian::call_product(const char* name, rw_product_fn product, ConstVector v,
                                    const Space& image, Vector out) {
  const auto multiply = [&](void* user) {
    ++evaluator_.counts.products;
    return product(problem_.m, problem_.n, x_.data(), v.data(), out.data(), user);
  };
  return evaluator_.call(name, out, multiply, !image.is_split());
}

void OperatorJacobian::apply(ConstVector v, Vector out) {
  const bool is_given = problem_.apply != nullptr;
  if (!spaces_.unknowns.all(all_finite(v)) ||
      !(is_given ? call_product("Jacobian product", problem_.apply, v, spaces_.residuals, out)
                 : difference(v, out))) {
    return fill(out, kNaN);
  }
  if (is_given && is_weighted()) multiply_entries(slopes_, out, out);
}

void OperatorJacobian::apply_transposed(ConstVector u, Vector out) {
  if (is_weighted()) {
    multiply_entries(slopes_, u, other_side_);
    u = other_side_;
  }
  if (!spaces_.residuals.all(all_finite(u)) ||
      !call_product("transposed Jacobian product", problem_.apply_transposed, u, spaces_.unknowns,
                    out)) {
    fill(out, kNaN);
  }
}

void OperatorJacobian::precondition(ConstVector u, Vector out) {
  const auto solve = [&](void* user) {
    return problem_.preconditioner_solve(problem_.n, u.data(), out.data(), user);
  };
  if (!evaluator_.call("preconditioner", out, solve)) fill(out, kNaN);
}

bool OperatorJacobian::gram(bool is_wide, Matrix out) {
  const auto compute = [&](void* user) {
    return problem_.gram(problem_.m, problem_.n, x_.data(), out.data, user);
  };
  if (!evaluator_.call_symmetric("Gram matrix of the Jacobian", out, compute)) return false;
  for (Index j = 0; j < out.columns && is_wide && is_weighted(); ++j) {
    for (Index i = j; i < out.rows; ++i) out(i, j) *= slopes_[i] * slopes_[j];
  }
  return true;
}

// |J (signs v)| never exceeds |J||v|, so a test of success that rests on it is the stricter.
void OperatorJacobian::row_sizes(ConstVector v, Vector out, bool is_thorough) {
  fill(out, 0);
  for (int round = 0; round < (is_thorough ? 3 : 1); ++round) {
    fill_with_pattern(spaces_.unknowns, round, probe_);
    multiply_entries(v, probe_, probe_);
    apply(probe_, row_scratch_);
    if (!spaces_.residuals.all(all_finite(row_scratch_))) return fill(out, kNaN);
    for (Index i = 0; i < problem_.m; ++i) out[i] = std::max(out[i], std::abs(row_scratch_[i]));
  }
}

void OperatorJacobian::column_peaks(ConstVector /*weights*/, Vector /*out*/) {
  fail(Status::kInternalError, "an operator has no entries");
}

// The mean of (J' signs)^2 is the square of each column's norm.
void OperatorJacobian::column_norms(Vector out) {
  constexpr int kRounds = 4;
  fill(out, 0);
  for (int round = 0; round < kRounds; ++round) {
    fill_with_pattern(spaces_.residuals, round, row_scratch_);
    apply_transposed(row_scratch_, probe_);
    for (Index j = 0; j < problem_.n; ++j) {
      out[j] = std::isnan(probe_[j])
                   ? kInfinity
                   : std::hypot(out[j], probe_[j] * (4.0 / 3) / std::sqrt(kRounds));
    }
  }
}

}  // namespace rootward
