// A linear system behind the C interface.
#pragma once
#include <gmock/gmock.h>
#include <rootward/linear.h>

#include "problems/linear_system.h"

namespace problems {

// The system's solver, with its matrix in one of three forms.
class LinearSolver {
 public:
  enum class Form : uint8_t { kColumns, kRows, kOperator };
  static constexpr std::array kForms{Form::kColumns, Form::kRows, Form::kOperator};

  explicit LinearSolver(const LinearSystem& system, Form form = Form::kColumns,
                        const char* method = nullptr)
      : system_(form == Form::kRows ? system.stored_by_rows() : system),
        solver_(create_solver(create(form).get(), method)) {
    require(rw_solver_set_user(handle(), this));
  }

  rw_status start() { return rw_solver_start(handle(), system_.n, Vector(system_.n).data()); }
  rw_status solve() {
    require(start());
    return rw_solver_solve(handle());
  }
  void set(const char* name, double value) const {
    require(rw_solver_set_real(handle(), name, value));
  }
  [[nodiscard]] Vector x() const {
    Vector x(system_.n);
    require(rw_solver_get_x(handle(), system_.n, x.data()));
    return x;
  }
  [[nodiscard]] double error() const { return system_.error(x()); }
  [[nodiscard]] double real(const char* name) const {
    double value = 0;
    require(rw_solver_get_real(handle(), name, &value));
    return value;
  }
  [[nodiscard]] int64_t count(const char* name) const {
    int64_t value = 0;
    require(rw_solver_get_int(handle(), name, &value));
    return value;
  }
  [[nodiscard]] rw_solver* handle() const { return solver_.get(); }

  int64_t calls = 0;
  std::function<int32_t(int64_t call)> code = [](int64_t) { return 0; };

 private:
  template <bool kIsTransposed>
  static int32_t apply(int64_t m, int64_t n, const double* v, double* product, void* user) {
    auto& self = *static_cast<LinearSolver*>(user);
    std::fill_n(product, kIsTransposed ? n : m, 0);
    for (int64_t j = 0; j < n; ++j) {
      for (int64_t i = 0; i < m; ++i) {
        product[kIsTransposed ? j : i] += self.system_.a[i + j * m] * v[kIsTransposed ? i : j];
      }
    }
    return self.code(++self.calls);
  }
  [[nodiscard]] ProblemHandle create(Form form) const {
    if (form != Form::kOperator) {
      return system_.create_problem(form == Form::kRows ? ROOTWARD_ROW_MAJOR : ROOTWARD_COL_MAJOR);
    }
    rw_problem* problem = nullptr;
    require(rw_linear_create_operator_problem(system_.m, system_.n, apply<false>, apply<true>,
                                              nullptr, system_.b.data(), &problem));
    return {problem, rw_problem_destroy};
  }

  LinearSystem system_;
  SolverHandle solver_;
};

// With singular values spread evenly from `condition` down to 1.
inline LinearSystem even_system(int64_t n, double condition) {
  return SingularVectors(n, n, 1).with_values(
      n, [=](double t) { return condition - (condition - 1) * t; });
}

}  // namespace problems
