// A Fit's short cut for a few parameters: plain Gauss-Newton steps on inline normal equations, for
// as long as they go well. The general machinery would cost more than the callbacks of a small fit.
#include "iteration/acceptance.h"
#include "methods/least_squares/fit.h"

namespace rootward {
namespace {

constexpr int kMostParameters = 12;

// Solves by L D L'. Returns gradient . solution, or NaN if a column depends on the others to 1e-4.
template <int Order>
double solve_normal_equations(const double* gram, const double* gradient, double* solution) {
  std::array<std::array<double, Order>, Order> upper;
  std::array<double, Order> inverses;
  std::array<double, Order> y;
#pragma GCC unroll 12
  for (int j = 0; j < Order; ++j) {
    for (int i = 0; i <= j; ++i) upper[j][i] = gram[i + j * Order];
    y[j] = gradient[j];
  }
  double fall = 0;
#pragma GCC unroll 12
  for (int k = 0; k < Order; ++k) {
    if (!(upper[k][k] > 1e-8 * gram[k + k * Order])) return kNaN;
    inverses[k] = 1 / upper[k][k];
    fall += square(y[k]) * inverses[k];
    for (int j = k + 1; j < Order; ++j) {
      const double multiplier = upper[j][k] * inverses[k];
      for (int i = k + 1; i <= j; ++i) upper[j][i] -= multiplier * upper[i][k];
      y[j] -= multiplier * y[k];
    }
  }
#pragma GCC unroll 12
  for (int k = Order - 1; k >= 0; --k) {
    solution[k] = y[k] * inverses[k];
    for (int i = 0; i < k; ++i) y[i] -= upper[k][i] * solution[k];
  }
  return fall;
}

template <int... Less>
constexpr auto make_solvers(std::integer_sequence<int, Less...> /*orders*/) {
  return std::array{&solve_normal_equations<Less + 1>...};
}
constexpr auto kSolvers = make_solvers(std::make_integer_sequence<int, kMostParameters>());

}  // namespace

bool Fit::suits_short_cut() const {
  const Problem& problem = context_.problem;
  return strategy_ == FitStrategy::kCorrected && problem.n <= kMostParameters &&
         problem.form == JacobianForm::kDense && !problem.distribution.is_split() &&
         !context_.options.find(kGradientTolerance);
}

bool Fit::take_short_cut() {
  const std::optional<NormalEquations> equations = linearization_.normal_equations();
  if (!equations) return false;
  const Point& current = context_.progress.current;
  const Index n = context_.problem.n;
  std::array<double, kMostParameters> change;
  const double predicted = kSolvers[n - 1](equations->gram, equations->gradient, change.data());
  if (std::isnan(predicted)) return false;
  has_had_full_rank_ = true;
  linearization_.note_full_rank();

  Point& trial = region_.trial();
  double step_squares = 0;
  double x_squares = 0;
  double terms = 0;
  for (Index j = 0; j < n; ++j) {
    const double scale = std::max(is_first_jacobian_ ? 0 : largest_norms_[j], column_norms_[j]);
    step_squares += square(scale * change[j]);
    x_squares += square(scale * current.x[j]);
    terms += column_norms_[j] * std::abs(current.x[j]);
    trial.x[j] = current.x[j] - change[j];
  }
  const double radius = is_first_jacobian_ ? first_radius(std::sqrt(x_squares)) : region_.radius;
  // The cost must be able to judge the step.
  if (!(predicted > 64 * kEpsilon * current.merit * (current.merit + terms)) ||
      !(step_squares <= square(1.25 * radius)) || context_.bounds.project(trial.x)) {
    return false;
  }
  trial.merit = context_.evaluator.residual(trial.x, trial.f);
  const double actual = (current.merit - trial.merit) * (current.merit + trial.merit);
  if (!(actual > predicted / 2)) return false;

  remember_column_norms();
  root_test_.remember(current.x);
  is_first_jacobian_ = false;
  region_.radius = next_radius(radius, actual / predicted, std::sqrt(step_squares), true);
  const double norm_before = current.merit;
  context_.progress.move_to(trial);
  if (is_last_step(view(change.data(), n), predicted / square(norm_before), norm_before)) {
    survey();
    finish_early();
  }
  return true;
}

}  // namespace rootward
