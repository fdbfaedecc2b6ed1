#include "iteration/derivative_check.h"

#include "linalg/simd.h"

namespace rootward {

DerivativeCheck::DerivativeCheck(Context& context)
    : context_(context), direction_(context.problem.n) {
  const Index rows = context.problem.kind == kMinimization ? 1 : context.problem.m;
  for (Buffer* vector : {&image_, &other_side_, &terms_, &estimate_, &uncertainty_})
    vector->resize(rows);
  is_repeated_.resize(rows);
}

// Curvature spoils a long probe and noise a short one, so agreement at any length is accepted: a
// wrong Jacobian or a wild value agrees at none.
DerivativeCheck::Outcome DerivativeCheck::along_a_direction(Jacobian& jacobian, const Point& point,
                                                            ConstVector column_norms,
                                                            ConstVector sizes, Point& scratch) {
  const Spaces& spaces = context_.spaces;
  const Bounds& bounds = context_.bounds;
  const Index n = length(point.x);
  double terms = 0;
  for (Index j = 0; j < n; ++j) terms += column_norms[j] * std::abs(point.x[j]);
  const double usual_change = std::max(0x1p-20 * point.merit, 0x1p-32 * spaces.unknowns.sum(terms));

  Outcome outcome = Outcome::kUndefined;
  int attempt = 0;
  for (const double widening : {1.0, -1.0, 0x1p-7, 0x1p7, -0x1p14, -0x1p-13}) {
    fill_with_pattern(spaces.unknowns, attempt++, direction_);
    for (Index j = 0; j < n; ++j) {
      const double reach =
          column_norms[j] > 0 ? std::min(usual_change / column_norms[j], 0x1p-20 * sizes[j]) : 0;
      scratch.x[j] = bounds.clamp(
          j, point.x[j] + bounds.step_inside(j, point.x[j], widening * reach * direction_[j]));
      direction_[j] = scratch.x[j] - point.x[j];
    }
    if (context_.evaluator.residual(scratch.x, scratch.f) == kInfinity) continue;
    jacobian.apply(direction_, image_);
    const double change = spaces.residuals.max(
        max_over(length(image_),
                 [image = image_.data(), there = scratch.f.data(), here = point.f.data()](Index i) {
                   image[i] -= there[i] - here[i];
                   return std::abs(there[i] - here[i]);
                 }));
    multiply_entries(column_norms, direction_, direction_);
    const double expected = spaces.unknowns.norm(direction_);
    // A wild column norm would excuse anything.
    if (context_.problem.kind == kLeastSquares && expected > 1e7 * change) {
      outcome = Outcome::kDisagrees;
      continue;
    }
    const double rounding = 16 * kEpsilon * point.merit;
    // A probe lost in rounding, or in overflow, agrees with anything.
    const bool is_telling = (expected >= 64 * rounding && expected < kInfinity) || expected == 0;
    if (is_telling && spaces.residuals.norm(image_) <= 1e-3 * expected + rounding)
      return Outcome::kAgrees;
    outcome = Outcome::kDisagrees;
  }
  return outcome;
}

bool DerivativeCheck::values_at(Point& scratch, Vector values) {
  if (context_.problem.kind != kMinimization)
    return context_.evaluator.residual(scratch.x, values) < kInfinity;
  values[0] = context_.evaluator.objective(scratch.x);
  return std::isfinite(values[0]);
}

// |x_j|; for a zero, the least change in it that alters some row by that row's own size.
double DerivativeCheck::size_of_unknown(double x, ConstVector f) const {
  if (x != 0) return std::abs(x);
  const double sensitivity = max_over(length(f), [&](Index i) {
    const double size = std::abs(f[i]) + terms_[i];
    return size > 0 ? std::abs(image_[i]) / size : 0;
  });
  return sensitivity > 0 && sensitivity < kInfinity ? 1 / sensitivity : 1;
}

// One-sided differences of second order, at several lengths; each row keeps its most certain one.
void DerivativeCheck::difference_column(const Point& point, ConstVector f, Index column,
                                        Point& scratch) {
  const double x = point.x[column];
  const Vector near = other_side_;
  const Vector far = scratch.f.first(length(f));
  fill(estimate_, 0);
  fill(uncertainty_, kInfinity);
  std::ranges::fill(is_repeated_, false);
  const double size = size_of_unknown(x, f);
  for (const double share : {0x1p-22, -0x1p-30, 0x1p-14, -0x1p-38, 0x1p-2, 0x1p14, 0x1p30}) {
    const double end = x + context_.bounds.step_inside(column, x, 2 * share * size);
    scratch.x[column] = context_.bounds.clamp(column, end);
    const double long_step = scratch.x[column] - x;
    bool is_defined = long_step != 0 && values_at(scratch, far);
    scratch.x[column] = x + long_step / 2;
    const double short_step = scratch.x[column] - x;
    is_defined = is_defined && short_step != 0 && values_at(scratch, near);
    scratch.x[column] = x;
    if (!is_defined) continue;
    for (Index i = 0; i < length(f); ++i) {
      const double short_slope = (near[i] - f[i]) / short_step;
      const double long_slope = (far[i] - f[i]) / long_step;
      const double doubt = std::abs(long_slope - short_slope) +
                           16 * kEpsilon * (std::abs(f[i]) + terms_[i]) / std::abs(short_step);
      const double slope = 2 * short_slope - long_slope;
      if (std::abs(slope - estimate_[i]) < 1e-5 * std::abs(slope)) is_repeated_[i] = true;
      // A long step that sees a flat tail is certain and wrong, so it must agree with the shorter.
      if (!(doubt < uncertainty_[i]) ||
          std::abs(slope - estimate_[i]) > doubt + 2 * uncertainty_[i])
        continue;
      uncertainty_[i] = doubt;
      estimate_[i] = slope;
    }
    const auto is_settled = [&](Index i) {
      return is_repeated_[i] || std::abs(estimate_[i] - image_[i]) <= 1e-5 * std::abs(image_[i]);
    };
    if (Space(length(f)).all_of(is_settled)) return;
  }
}

WorstEntry DerivativeCheck::worst_entry(Jacobian* jacobian, const Point& point, Point& scratch) {
  const ConstVector f = jacobian != nullptr ? ConstVector(point.f) : view(&point.merit, 1);
  if (jacobian != nullptr) {
    jacobian->row_sizes(point.x, terms_, true);
  } else {
    terms_[0] = 0;
    for (Index j = 0; j < length(point.x); ++j) terms_[0] += std::abs(point.f[j] * point.x[j]);
  }
  copy(point.x, scratch.x);
  WorstEntry worst;
  for (Index j = 0; j < length(point.x); ++j) {
    if (jacobian != nullptr) {
      jacobian->column(j, direction_, image_);
    } else {
      image_[0] = point.f[j];
    }
    difference_column(point, f, j, scratch);
    // Rounding inside F, which its value does not show, blurs entries far below the column's size,
    // unless two lengths gave the same slope.
    const double blur = 1e-8 * max_abs(image_);
    for (Index i = 0; i < length(f); ++i) {
      const double error =
          (std::abs(image_[i] - estimate_[i]) - uncertainty_[i] - (is_repeated_[i] ? 0 : blur)) /
          std::max(std::abs(image_[i]), std::abs(estimate_[i]));
      if (error > worst.error || i + j == 0)
        worst = {error > 0 ? error : 0, i, j, image_[i], estimate_[i]};
    }
  }
  return worst;
}

std::optional<Message> DerivativeCheck::find_wrong_entry(Jacobian& jacobian, const Point& point,
                                                         Point& scratch) {
  constexpr Index kMostColumns = 2000;
  const Problem& problem = context_.problem;
  if (!problem.has_derivative() || problem.distribution.is_split() || problem.n > kMostColumns)
    return std::nullopt;
  const WorstEntry worst = worst_entry(&jacobian, point, scratch);
  if (!worst.is_wrong()) return std::nullopt;
  Message message;
  message.format("the Jacobian disagrees with finite differences at row %" PRId64
                 ", column %" PRId64 " (given %.6g, expected %.6g)",
                 worst.row, worst.column, worst.given, worst.expected);
  return message;
}

Message DerivativeCheck::describe_mismatch(Jacobian& jacobian, const Point& point, Point& scratch) {
  Message message;
  message.set(
      context_.problem.has_derivative()
          ? "the Jacobian disagrees with finite differences, or F is noisy or not smooth there"
          : "F is too noisy or too rough for a finite-difference Jacobian; give the Jacobian, or a "
            "tolerance");
  return find_wrong_entry(jacobian, point, scratch).value_or(message);
}

}  // namespace rootward
