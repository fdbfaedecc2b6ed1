#include "solver.h"

#include <stdexcept>
#include <utility>

namespace problems {
namespace {

const Problem& problem_of(void* user) { return static_cast<const Solver*>(user)->problem(); }

int32_t call_residual(int64_t /*m*/, int64_t /*n*/, const double* x, double* f, void* user) {
  return problem_of(user).residual(x, f);
}

int32_t call_column_major(int64_t /*m*/, int64_t /*n*/, const double* x, double* jacobian,
                          void* user) {
  return problem_of(user).jacobian(x, jacobian);
}

int32_t call_row_major(int64_t m, int64_t n, const double* x, double* jacobian, void* user) {
  Vector columns(m * n);
  const int32_t code = problem_of(user).jacobian(x, columns.data());
  for (int64_t i = 0; i < m; ++i) {
    for (int64_t j = 0; j < n; ++j) jacobian[i * n + j] = columns[i + j * m];
  }
  return code;
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, Derivatives derivatives) {
  constexpr std::array kNames = {"ColumnMajor", "RowMajor", "Differences"};
  return stream << kNames.at(static_cast<size_t>(derivatives));
}

void require(rw_status status) {
  if (status != ROOTWARD_OK) throw std::runtime_error(rw_last_error());
}

ProblemHandle create_problem(Goal goal, int64_t m, int64_t n) {
  rw_problem* problem = nullptr;
  require(goal == Goal::kRoots ? rw_problem_create_roots(m, n, &problem)
                               : rw_problem_create_least_squares(m, n, &problem));
  return {problem, rw_problem_destroy};
}

SolverHandle create_solver(rw_problem* problem, const char* method) {
  rw_solver* solver = nullptr;
  require(rw_solver_create(problem, method, &solver));
  return {solver, rw_solver_destroy};
}

Solver::Solver(Problem problem, const Setup& setup) : problem_(std::move(problem)) {
  const ProblemHandle description = create_problem(setup.goal, problem_.m, problem_.n);
  require(rw_problem_set_residual(description.get(), call_residual));
  if (problem_.jacobian && setup.derivatives == Derivatives::kColumnMajor) {
    require(rw_problem_set_jacobian(description.get(), call_column_major, ROOTWARD_COL_MAJOR));
  } else if (problem_.jacobian && setup.derivatives == Derivatives::kRowMajor) {
    require(rw_problem_set_jacobian(description.get(), call_row_major, ROOTWARD_ROW_MAJOR));
  }
  if (setup.configure) require(setup.configure(description.get()));
  solver_ = create_solver(description.get(), setup.method);
  require(rw_solver_set_user(handle(), this));
}

Solver& Solver::set_real(const char* name, double value) {
  require(rw_solver_set_real(handle(), name, value));
  return *this;
}

Solver& Solver::set_int(const char* name, int64_t value) {
  require(rw_solver_set_int(handle(), name, value));
  return *this;
}

Solver& Solver::set_string(const char* name, const char* value) {
  require(rw_solver_set_string(handle(), name, value));
  return *this;
}

Solver& Solver::set_bounds(const Vector& lower, const Vector& upper) {
  require(rw_solver_set_bounds(handle(), problem_.n, lower.empty() ? nullptr : lower.data(),
                               upper.empty() ? nullptr : upper.data()));
  return *this;
}

rw_status Solver::start(const Vector& x0) {
  return rw_solver_start(handle(), std::ssize(x0), x0.data());
}

rw_status Solver::solve(const Vector& x0) {
  const rw_status status = start(x0);
  return status == ROOTWARD_OK ? resume() : status;
}

Vector Solver::x() const {
  Vector values(problem_.n);
  require(rw_solver_get_x(handle(), problem_.n, values.data()));
  return values;
}

Vector Solver::residual() const {
  Vector values(problem_.m);
  require(rw_solver_get_residual(handle(), problem_.m, values.data()));
  return values;
}

double Solver::get_real(const char* name) const {
  double value = 0;
  require(rw_solver_get_real(handle(), name, &value));
  return value;
}

int64_t Solver::get_int(const char* name) const {
  int64_t value = 0;
  require(rw_solver_get_int(handle(), name, &value));
  return value;
}

std::string Solver::get_string(const char* name) const {
  const char* value = nullptr;
  require(rw_solver_get_string(handle(), name, &value));
  return value;
}

std::string Solver::message() const {
  const char* value = nullptr;
  return rw_solver_get_string(handle(), "message", &value) == ROOTWARD_OK ? value : rw_last_error();
}

}  // namespace problems
