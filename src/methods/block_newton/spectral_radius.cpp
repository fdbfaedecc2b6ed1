#include "methods/block_newton/spectral_radius.h"

#include "linalg/spectral_radius.h"
#include "problem/blocks.h"
#include "problem/callback_objective.h"

namespace rootward {
namespace {

constexpr Index kMaxVariables = 5000;

void evaluate_hessian(Context& context, ConstVector x, Matrix hessian) {
  CallbackObjective objective(context.problem, context.evaluator, context.bounds);
  objective.start(x);
  Buffer gradient(length(x));
  bool has_value = objective.gradient(x, kNaN, gradient);
  if (has_value) {
    objective.settle_at(x);
    has_value = objective.hessian({x, gradient}, hessian);
  }
  if (!has_value) {
    fail(Status::kEvaluationFailed, "there is no Hessian at x: %s",
         context.evaluator.fault().text());
  }
}

}  // namespace

double block_spectral_radius(Context& context, ConstVector x) {
  const Blocks& blocks = Blocks::of(context.problem);
  const Index n = length(x);
  if (!all_finite(x)) fail(Status::kInvalidArgument, "x must be finite");
  if (n > kMaxVariables) {
    fail(Status::kUnsupported,
         "the spectral radius takes a dense Hessian, and so at most %" PRId64 " variables",
         kMaxVariables);
  }
  require_memory(2 * square(static_cast<double>(n)), "the spectral radius", "use fewer variables");
  Buffer first(n * n), second(n * n), scale(n);
  const Matrix solved{first.data(), n, n}, rest{second.data(), n, n};
  evaluate_hessian(context, x, rest);

  // A unit diagonal changes no eigenvalue, and takes the variables' units out of the pivoting.
  std::vector<Index> block_of(n);
  for (Index b = 0; b < blocks.count(); ++b) {
    for (const Index j : blocks[b]) {
      block_of[j] = b;
      scale[j] = std::isnormal(rest(j, j)) ? 1 / std::sqrt(std::abs(rest(j, j))) : 1;
    }
  }
  const double step = context.options.find(kStepSize).value_or(1);
  for (Index j = 0; j < n; ++j) {
    for (Index i = j; i < n; ++i) {
      const double entry = rest(i, j) * scale[i] * scale[j];
      for (const auto& [row, column] : {std::pair(i, j), std::pair(j, i)}) {
        const Index lead = block_of[row] - block_of[column];
        solved(row, column) = lead < 0 ? 0 : (lead == 0 ? entry : step * entry);
        rest(row, column) = solved(row, column) - step * entry;
      }
    }
  }
  const bool is_finite = all_finite(first) && all_finite(second);
  return is_finite ? spectral_radius_of_quotient(solved, rest) : kInfinity;
}

}  // namespace rootward
