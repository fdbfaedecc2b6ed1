#include "models/linear/system.h"

#include "linalg/fused_products.h"
#include "models/casts.h"

namespace rootward {
namespace {

struct LinearState final : ModelState {
  explicit LinearState(const LinearSystem& described) : system(described) {}
  const LinearSystem& system;
};

template <Op kOp>
std::int32_t product(Index m, Index n, const double* /*x*/, const double* v, double* out,
                     void* user) {
  const auto& state = state_of<LinearState>(user);
  const LinearSystem& system = state.system;
  constexpr bool kIsPlain = kOp == Op::kPlain;
  if (!system.dense.exists()) {
    return (kIsPlain ? system.apply : system.apply_transposed)(m, n, v, out, state.user);
  }
  multiply(system.dense.stored, kIsPlain ? system.dense.op : flipped(system.dense.op),
           view(v, kIsPlain ? n : m), view(out, kIsPlain ? m : n));
  return 0;
}

std::int32_t residual(Index m, Index n, const double* x, double* f, void* user) {
  if (max_abs(view(x, n)) == 0) {
    fill(view(f, m), 0);
  } else if (const std::int32_t code = product<Op::kPlain>(m, n, x, x, f, user); code != 0) {
    return code;
  }
  add_scaled(-1, state_of<LinearState>(user).system.b, view(f, m));
  return 0;
}

std::int32_t precondition(Index n, const double* rhs, double* solution, void* user) {
  const auto& state = state_of<LinearState>(user);
  return state.system.precondition(n, n, rhs, solution, state.user);
}

Problem complete(Problem problem, const std::shared_ptr<LinearSystem>& system, ConstVector b) {
  Table{b.data(), length(b), 1}.require_finite("vector b");
  system->b.resize(length(b));
  copy(b, system->b);
  problem.model = system;
  problem.residual = residual;
  problem.form = JacobianForm::kOperator;
  problem.apply = product<Op::kPlain>;
  if (system->dense.exists() || system->apply_transposed != nullptr) {
    problem.apply_transposed = product<Op::kTranspose>;
  }
  if (system->precondition != nullptr) problem.preconditioner_solve = precondition;
  return problem;
}

}  // namespace

DenseCoefficients::DenseCoefficients(const Table& table)
    : stored{table.data, table.is_row_major ? table.columns : table.rows,
             table.is_row_major ? table.rows : table.columns},
      op(table.is_row_major ? Op::kTranspose : Op::kPlain),
      row_norms(table.rows) {
  sum_row_squares(stored, op, row_norms);
  if (!all_finite(row_norms)) table.require_finite("matrix A");
  Buffer row;
  for (Index i = 0; i < table.rows; ++i) {
    if (Space::is_safe_square(row_norms[i])) {
      row_norms[i] = std::sqrt(row_norms[i]);
      continue;
    }
    row.resize(table.columns);
    for (Index j = 0; j < table.columns; ++j) row[j] = table(i, j);
    row_norms[i] = norm(row);
  }
}

std::unique_ptr<ModelState> LinearSystem::create_state() const {
  return std::make_unique<LinearState>(*this);
}

Problem make_linear_problem(const Table& a, ConstVector b) {
  Problem problem = make_problem(kRoots, a.rows, a.columns);
  const auto system = std::make_shared<LinearSystem>();
  system->dense = DenseCoefficients(a);
  return complete(std::move(problem), system, b);
}

Problem make_linear_problem(Index m, Index n, rw_linear_operator_fn apply,
                            rw_linear_operator_fn apply_transposed,
                            rw_linear_operator_fn precondition, const double* b) {
  Problem problem = make_problem(kRoots, m, n);
  if (m != n && (apply_transposed == nullptr || precondition != nullptr)) {
    fail(Status::kInvalidArgument,
         "an operator that is not square needs its transposed product, and takes no "
         "preconditioner");
  }
  const auto system = std::make_shared<LinearSystem>();
  system->apply = apply;
  system->apply_transposed = apply_transposed;
  system->precondition = precondition;
  return complete(std::move(problem), system, view(b, m));
}

const LinearSystem& linear_system_of(const Problem& problem) {
  return model_of<LinearSystem>(problem, "a linear system");
}

}  // namespace rootward
