#include "rig.h"

#include <rootward/blocks.h>
#include <rootward/multilevel.h>
#include <rootward/operators.h>

#include <algorithm>
#include <array>

namespace problems {
namespace {

thread_local int callback_depth = 0;

// Makes the calls in turn until one fails.
template <class... Calls>
rw_status first_failure(const Calls&... calls) {
  rw_status status = ROOTWARD_OK;
  static_cast<void>((((status = calls()) == ROOTWARD_OK) && ...));
  return status;
}

}  // namespace

struct RigCallbacks {
  template <class Work>
  static int32_t call(void* user, const char* name, const double* x, double* output, int64_t size,
                      const Work& work) {
    Rig& rig = *static_cast<Rig*>(user);
    ++callback_depth;
    int32_t code = work(rig);
    if (code == 0 && rig.hook)
      code = rig.hook({name, {x, x != nullptr ? x + rig.n() : x}, {output, output + size}});
    --callback_depth;
    return code;
  }

  // Gives visit(i, j, J_ij) every entry at x.
  template <class Visit>
  static int32_t entries(Rig& rig, const double* x, const Visit& visit) {
    if (!std::ranges::equal(rig.jacobian_x_, std::span(x, rig.n()))) {
      rig.jacobian_x_.assign(x, x + rig.n());
      rig.jacobian_ = rig.problem_.jacobian_at(rig.jacobian_x_);
    }
    const int64_t m = rig.problem_.m;
    for (int64_t j = 0; j < rig.n(); ++j) {
      for (int64_t i = 0; i < m; ++i) visit(i, j, rig.jacobian_[i + j * m]);
    }
    return 0;
  }

  static int32_t residual(int64_t m, int64_t /*n*/, const double* x, double* f, void* user) {
    return call(user, "value", x, f, m, [&](Rig& rig) { return rig.problem_.residual(x, f); });
  }
  static int32_t dense(int64_t m, int64_t n, const double* x, double* out, void* user) {
    return call(user, "derivative", x, out, m * n, [&](Rig& rig) {
      if (rig.recipe_.form != Form::kRowMajor) return rig.problem_.jacobian(x, out);
      return entries(rig, x, [&](int64_t i, int64_t j, double entry) { out[i * n + j] = entry; });
    });
  }
  static int32_t band(int64_t n, int64_t lower, int64_t upper, const double* x, double* out,
                      void* user) {
    return call(user, "derivative", x, out, n * (lower + upper + 1), [&](Rig& rig) {
      return entries(rig, x, [&](int64_t i, int64_t j, double entry) {
        if (i - j <= lower && j - i <= upper) out[upper + i - j + j * (lower + upper + 1)] = entry;
      });
    });
  }
  template <bool kTransposed>
  static int32_t product(int64_t m, int64_t n, const double* x, const double* v, double* out,
                         void* user) {
    return call(user, "product", x, out, kTransposed ? n : m, [&](Rig& rig) {
      std::fill_n(out, kTransposed ? n : m, 0.0);
      return entries(rig, x, [&](int64_t i, int64_t j, double entry) {
        out[kTransposed ? j : i] += entry * v[kTransposed ? i : j];
      });
    });
  }
  static int32_t gram(int64_t m, int64_t n, const double* x, double* out, void* user) {
    const int64_t order = std::min(m, n);
    return call(user, "gram", x, out, order * order, [&](Rig& rig) {
      return entries(rig, x, [&](int64_t i, int64_t j, double entry) {
        const int64_t column = m < n ? i : j;
        for (int64_t k = column; k < order; ++k)
          out[k + column * order] += entry * rig.jacobian_[m < n ? k + j * m : i + k * m];
      });
    });
  }
  static int32_t set_up(int64_t n, const double* x, const double* /*f*/, void* user) {
    return call(user, "set-up", x, nullptr, 0, [&](Rig& rig) {
      rig.diagonal_.resize(n);
      return entries(rig, x, [&](int64_t i, int64_t j, double entry) {
        if (i == j) rig.diagonal_[i] = entry != 0 ? entry : 1;
      });
    });
  }
  static int32_t precondition(int64_t n, const double* rhs, double* out, void* user) {
    return call(user, "preconditioner", nullptr, out, n, [&](Rig& rig) {
      for (int64_t i = 0; i < n; ++i) out[i] = rhs[i] / rig.diagonal_[i];
      return 0;
    });
  }

  static int32_t objective(int64_t n, const double* x, double* out, void* user) {
    return residual(1, n, x, out, user);
  }
  static int32_t gradient(int64_t n, const double* x, double* out, void* user) {
    return dense(1, n, x, out, user);
  }
  static int32_t hessian_product(int64_t n, const double* x, const double* v, double* out,
                                 void* user) {
    return call(user, "product", x, out, n,
                [&](Rig& rig) { return rig.hessian_product_(x, v, out); });
  }
  static int32_t hessian(int64_t n, const double* x, double* out, void* user) {
    return call(user, "hessian", x, out, n * n, [&](Rig& rig) {
      for (int64_t j = 0; j < n; ++j) {
        Vector unit(n);
        unit[j] = 1;
        rig.hessian_product_(x, unit.data(), out + j * n);
      }
      return 0;
    });
  }

  // The coarse level is |y|^2 / 2: a poor likeness, which the method must correct or pass over.
  static int32_t coarse_objective(int64_t n, const double* y, double* out, void* user) {
    return call(user, "coarse", nullptr, out, 1, [&](Rig&) {
      *out = square(norm({y, y + n})) / 2;
      return 0;
    });
  }
  static int32_t coarse_gradient(int64_t n, const double* y, double* out, void* user) {
    return call(user, "coarse", nullptr, out, n, [&](Rig&) {
      std::copy_n(y, n, out);
      return 0;
    });
  }

  static rw_status add_level(rw_problem* problem, int64_t n) {
    const int64_t coarse_n = n / 2;
    rw_problem* coarse = nullptr;
    rw_transfer* transfer = nullptr;
    const rw_status status =
        first_failure([&] { return rw_problem_create_minimization(coarse_n, &coarse); },
                      [&] { return rw_problem_set_objective(coarse, coarse_objective); },
                      [&] { return rw_problem_set_gradient(coarse, coarse_gradient); },
                      [&] {
                        return rw_transfer_create_grid(1, &n, &coarse_n, ROOTWARD_GRID_CELLS,
                                                       ROOTWARD_COL_MAJOR, &transfer);
                      },
                      [&] { return rw_problem_add_level(problem, coarse, transfer, nullptr); });
    rw_transfer_destroy(transfer);
    rw_problem_destroy(coarse);
    return status;
  }

  static rw_status describe_objective(const Recipe& recipe, int64_t n, rw_problem* problem) {
    rw_problem_set_objective(problem, objective);
    if (recipe.form != Form::kDifferences) rw_problem_set_gradient(problem, gradient);
    if (recipe.form == Form::kDense) rw_problem_set_hessian(problem, hessian);
    if (recipe.form == Form::kProducts) rw_problem_set_hessian_product(problem, hessian_product);
    if (recipe.method == std::string_view("multilevel")) return add_level(problem, n);
    if (recipe.method != std::string_view("block-newton")) return ROOTWARD_OK;
    std::array<int64_t, 64> labels{};
    for (size_t j = 0; j < labels.size(); j += 2) labels[j] = 1;
    return n <= std::ssize(labels) ? rw_problem_set_blocks(problem, n, labels.data())
                                   : ROOTWARD_UNSUPPORTED;
  }

  static rw_status describe_residual(const Recipe& recipe, rw_problem* problem) {
    rw_problem_set_residual(problem, residual);
    switch (recipe.form) {
      case Form::kDense:
        return rw_problem_set_jacobian(problem, dense, ROOTWARD_COL_MAJOR);
      case Form::kRowMajor:
        return rw_problem_set_jacobian(problem, dense, ROOTWARD_ROW_MAJOR);
      case Form::kBand:
        return rw_problem_set_band(problem, recipe.lower, recipe.upper, band);
      case Form::kDifferencedBand:
        return rw_problem_set_band(problem, recipe.lower, recipe.upper, nullptr);
      case Form::kGram:
        rw_problem_set_gram(problem, gram);
        [[fallthrough]];
      case Form::kProducts:
        return rw_problem_set_jacobian_products(problem, product<false>, product<true>);
      case Form::kPreconditioned:
        rw_problem_set_preconditioner(problem, set_up, precondition);
        return rw_problem_set_jacobian_products(problem, product<false>, nullptr);
      case Form::kDifferencedProducts:
        return rw_problem_set_jacobian_products(problem, nullptr, nullptr);
      default:
        return ROOTWARD_OK;
    }
  }
};

bool is_in_callback() { return callback_depth > 0; }

Rig::Rig(Problem problem, Recipe recipe)
    : problem_(std::move(problem)), recipe_(std::move(recipe)) {
  require(create());
}

Rig::Rig(Objective objective, Recipe recipe)
    : problem_{objective.name, 1, objective.n(), objective.x0, objective.value, objective.gradient},
      hessian_product_(std::move(objective.hessian_product)),
      recipe_(std::move(recipe)) {
  require(create());
}

rw_status Rig::create() {
  const bool minimizes = recipe_.kind == Kind::kMinimization;
  const auto create_system =
      recipe_.kind == Kind::kRoots ? rw_problem_create_roots : rw_problem_create_least_squares;
  rw_problem* problem = nullptr;
  rw_solver* solver = nullptr;
  rw_status status = first_failure(
      [&] {
        return minimizes ? rw_problem_create_minimization(n(), &problem)
                         : create_system(problem_.m, n(), &problem);
      },
      [&] {
        return minimizes ? RigCallbacks::describe_objective(recipe_, n(), problem)
                         : RigCallbacks::describe_residual(recipe_, problem);
      },
      [&] { return rw_solver_create(problem, recipe_.method, &solver); },
      [&] { return rw_solver_set_user(solver, this); });
  rw_problem_destroy(problem);
  solver_.reset(solver);
  for (const auto& [name, value] : recipe_.options) {
    if (status != ROOTWARD_OK) break;
    if (const int* whole = std::get_if<int>(&value)) {
      status = rw_solver_set_int(solver, name.c_str(), *whole);
    } else if (const double* number = std::get_if<double>(&value)) {
      status = rw_solver_set_real(solver, name.c_str(), *number);
    } else {
      status = rw_solver_set_string(solver, name.c_str(), std::get<const char*>(value));
    }
  }
  return status;
}

void Rig::set_bounds(const Vector& lower, const Vector& upper) const {
  require(rw_solver_set_bounds(handle(), n(), lower.data(), upper.data()));
}

rw_status Rig::solve(const Vector& x0) {
  const rw_status status = start(x0);
  return status == ROOTWARD_OK ? resume() : status;
}

Vector Rig::x() const {
  Vector values(n());
  require(rw_solver_get_x(handle(), n(), values.data()));
  return values;
}

double Rig::real(const char* name) const {
  double value = 0;
  require(rw_solver_get_real(handle(), name, &value));
  return value;
}

int64_t Rig::count(const char* name) const {
  int64_t value = 0;
  require(rw_solver_get_int(handle(), name, &value));
  return value;
}

std::string Rig::message() const {
  const char* value = nullptr;
  require(rw_solver_get_string(handle(), "message", &value));
  return value;
}

}  // namespace problems
