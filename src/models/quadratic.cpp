#include "models/quadratic.h"

#include "base/buffer.h"
#include "linalg/blas.h"
#include "linalg/spectrum.h"
#include "models/casts.h"
#include "models/lipschitz_model.h"

namespace rootward {
namespace {

struct Quadratic final : LipschitzModel {
  Quadratic(Index equations, Index unknowns)
      : m(equations), n(unknowns), a(m * n * n), b(m * n), c(m) {}

  std::unique_ptr<ModelState> create_state() const override;
  double lipschitz(ConstVector centre, double radius) const override;

  Index m;
  Index n;
  Buffer a;  // n by m n: the symmetric matrices side by side.
  Buffer b;  // b_1, then b_2, and so on.
  Buffer c;
};

// The residual and the Jacobian both need every A_i x, so a Jacobian at the last point is free.
struct QuadraticState final : ModelState {
  explicit QuadraticState(const Quadratic& described)
      : model(described), last_x(model.n), products(model.m * model.n) {
    fill(last_x, kNaN);
  }

  void multiply_at(ConstVector x) {
    if (std::ranges::equal(x, last_x)) return;
    copy(x, last_x);
    const Index n = model.n;
    // Reading one triangle halves the memory traffic, which pays once a matrix outweighs a call.
    constexpr Index kLeastSymmetricOrder = 96;
    if (n < kLeastSymmetricOrder) {
      return multiply({model.a.data(), n, model.m * n}, Op::kTranspose, x, products);
    }
    for (Index i = 0; i < model.m; ++i) {
      multiply_symmetric({&model.a[i * n * n], n, n}, Triangle::kLower, x,
                         view(&products[i * n], n));
    }
  }

  const Quadratic& model;
  Buffer last_x;
  Buffer products;
};

std::unique_ptr<ModelState> Quadratic::create_state() const {
  return std::make_unique<QuadraticState>(*this);
}

double Quadratic::lipschitz(ConstVector /*centre*/, double /*radius*/) const {
  Buffer scratch(n * n);
  Buffer norms(m);
  for (Index i = 0; i < m; ++i) {
    copy(view(&a[i * n * n], n * n), scratch);
    norms[i] = max_abs(symmetric_eigenvalues({scratch.data(), n, n}));
  }
  return norm(norms);
}

std::int32_t residual(Index m, Index n, const double* x, double* f, void* user) {
  auto& state = state_of<QuadraticState>(user);
  const ConstVector point = view(x, n);
  state.multiply_at(point);
  copy(state.model.c, view(f, m));
  multiply({state.products.data(), n, m}, Op::kTranspose, point, view(f, m), 0.5, 1);
  multiply({state.model.b.data(), n, m}, Op::kTranspose, point, view(f, m), 1, 1);
  return 0;
}

std::int32_t jacobian(Index m, Index n, const double* x, double* entries, void* user) {
  auto& state = state_of<QuadraticState>(user);
  state.multiply_at(view(x, n));
  for (Index i = 0; i < m * n; ++i) entries[i] = state.products[i] + state.model.b[i];
  return 0;
}

}  // namespace

Problem make_quadratic_problem(const double* a, const Table& b, ConstVector c) {
  Problem problem = make_problem(kRoots, b.rows, b.columns);
  const Index m = problem.m;
  const Index n = problem.n;
  require_memory(2 * static_cast<double>(m) * square(static_cast<double>(n)),
                 "a quadratic system of this size", "write it as a residual callback");
  if (const Index entry = first_non_finite(view(a, m * n * n)); entry >= 0) {
    fail(Status::kInvalidArgument, "matrix %" PRId64 " of a holds NaN or infinity",
         entry / (n * n));
  }
  b.require_finite("matrix b");
  Table{c.data(), m, 1}.require_finite("vector c");
  const auto model = std::make_shared<Quadratic>(m, n);
  for (Index i = 0; i < m; ++i) {
    symmetrize({a + i * n * n, n, n}, {&model->a[i * n * n], n, n});
    for (Index j = 0; j < n; ++j) model->b[j + i * n] = b(i, j);
  }
  copy(c, model->c);
  problem.model = model;
  problem.residual = residual;
  problem.jacobian = jacobian;
  problem.is_row_major = true;
  return problem;
}

double quadratic_lipschitz(const Problem& problem) {
  return model_of<Quadratic>(problem, "a quadratic system").lipschitz({}, kInfinity);
}

}  // namespace rootward
