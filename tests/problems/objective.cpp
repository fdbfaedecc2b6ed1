#include "objective.h"

namespace problems {
namespace {

const Objective& objective_of(void* user) { return *static_cast<const Objective*>(user); }

template <Callback Objective::*kMember>
int32_t call(int64_t /*n*/, const double* x, double* output, void* user) {
  return (objective_of(user).*kMember)(x, output);
}

template <Action Objective::*kMember>
int32_t act(int64_t /*n*/, const double* x, const double* v, double* product, void* user) {
  return (objective_of(user).*kMember)(x, v, product);
}

int32_t call_hessian(int64_t n, const double* x, double* hessian, void* user) {
  for (int64_t j = 0; j < n; ++j) {
    Vector unit(n);
    unit[j] = 1;
    const int32_t code = objective_of(user).hessian_product(x, unit.data(), hessian + j * n);
    if (code != 0) return code;
  }
  return 0;
}

}  // namespace

Objective Objective::in_units(const Vector& units, double factor, double offset) const {
  const auto original = [units](const double* x) {
    Vector result(units.size());
    for (size_t j = 0; j < units.size(); ++j) result[j] = x[j] / units[j];
    return result;
  };
  const auto convert = [units, factor](int32_t code, double* derivative) {
    for (size_t j = 0; j < units.size(); ++j) derivative[j] *= factor / units[j];
    return code;
  };
  Objective result = *this;
  for (size_t j = 0; j < units.size(); ++j) result.x0[j] *= units[j];
  result.value = [=, inner = value](const double* x, double* output) {
    const int32_t code = inner(original(x).data(), output);
    *output = offset + factor * *output;
    return code;
  };
  result.gradient = [=, inner = gradient](const double* x, double* output) {
    return convert(inner(original(x).data(), output), output);
  };
  result.hessian_product = [=, inner = hessian_product](const double* x, const double* v,
                                                        double* output) {
    return convert(inner(original(x).data(), original(v).data(), output), output);
  };
  result.third_derivative = nullptr;
  return result;
}

Objective chain(Vector x0, const Vector& load, double linear, double cubic) {
  const int64_t n = std::ssize(x0);
  const auto stretch = [n](const double* v, int64_t j) {
    return 2 * v[j] - (j > 0 ? v[j - 1] : 0) - (j + 1 < n ? v[j + 1] : 0);
  };
  return {"chain", std::move(x0),
          [=](const double* x, double* value) {
            *value = 0;
            for (int64_t j = 0; j < n; ++j) {
              *value +=
                  x[j] * ((stretch(x, j) + linear * x[j]) / 2 + cubic * cube(x[j]) / 4 - load[j]);
            }
            return 0;
          },
          [=](const double* x, double* gradient) {
            for (int64_t j = 0; j < n; ++j) {
              gradient[j] = stretch(x, j) + linear * x[j] + cubic * cube(x[j]) - load[j];
            }
            return 0;
          },
          [=](const double* x, const double* v, double* product) {
            for (int64_t j = 0; j < n; ++j) {
              product[j] = stretch(v, j) + (linear + 3 * cubic * square(x[j])) * v[j];
            }
            return 0;
          }};
}

Minimization::Minimization(Objective objective, Given given, const char* method)
    : objective_(std::move(objective)) {
  rw_problem* problem = nullptr;
  require(rw_problem_create_minimization(objective_.n(), &problem));
  const ProblemHandle owner(problem, rw_problem_destroy);
  require(rw_problem_set_objective(problem, call<&Objective::value>));
  if (given != Given::kValues)
    require(rw_problem_set_gradient(problem, call<&Objective::gradient>));
  if (given == Given::kHessian) require(rw_problem_set_hessian(problem, call_hessian));
  if (given == Given::kProducts) {
    require(rw_problem_set_hessian_product(problem, act<&Objective::hessian_product>));
  }
  if (objective_.third_derivative) {
    require(rw_problem_set_third_derivative(problem, act<&Objective::third_derivative>));
  }
  solver_ = create_solver(problem, method);
  require(rw_solver_set_user(handle(), &objective_));
}

rw_status Minimization::solve() {
  const rw_status status = start();
  return status == ROOTWARD_OK ? rw_solver_solve(handle()) : status;
}

Vector Minimization::x() const {
  Vector values(objective_.n());
  require(rw_solver_get_x(handle(), objective_.n(), values.data()));
  return values;
}

double Minimization::real(const char* name) const {
  double value = 0;
  require(rw_solver_get_real(handle(), name, &value));
  return value;
}

int64_t Minimization::count(const char* name) const {
  int64_t value = 0;
  require(rw_solver_get_int(handle(), name, &value));
  return value;
}

std::string Minimization::message() const {
  const char* value = nullptr;
  require(rw_solver_get_string(handle(), "message", &value));
  return value;
}

}  // namespace problems
