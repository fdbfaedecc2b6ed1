#include "grid_energy.h"

#include <rootward/operators.h>

#include <numbers>

namespace problems {

GridEnergy::GridEnergy(int64_t side, int64_t coarsest_side) : n_(side * side) {
  constexpr double kTurn = 2 * std::numbers::pi;
  for (;; side /= 2) {
    Vector wave(side);
    Vector bend(side);
    for (int64_t i = 0; i < side; ++i) {
      const double x = (i + 1.0) / (side + 1.0);
      wave[i] = sin(kTurn * x * (1 - x));
      bend[i] = -wave[i] * square(kTurn * (1 - 2 * x)) - 2 * kTurn * cos(kTurn * x * (1 - x));
    }
    Grid& grid = grids_[side * side] = {side, {}, {}, Vector(side)};
    for (int64_t i = 0; i < side; ++i) {
      for (int64_t j = 0; j < side; ++j) {
        grid.exact.push_back(wave[i] * wave[j]);
        grid.source.push_back(exp(wave[i] * wave[j]) - bend[i] * wave[j] - wave[i] * bend[j]);
      }
    }
    if (side <= coarsest_side) return;
  }
}

// Calls entry(k, (K v)[k], h^2, g[k], weight) at every point, for the five-point stencil K.
template <class Entry>
void GridEnergy::sweep(int64_t n, const double* v, void* user, Entry entry) {
  GridEnergy& energy = *static_cast<GridEnergy*>(user);
  energy.work += static_cast<double>(n) / static_cast<double>(energy.n_);
  const Grid& grid = energy.grids_.at(n);
  const int64_t side = grid.side;
  const double area = 1 / square(side + 1.0);
  const double weight = pow(area, -energy.weight_power);
  for (int64_t i = 0; i < side; ++i) {
    const double* row = v + i * side;
    const double* above = i > 0 ? row - side : grid.zeros.data();
    const double* below = i + 1 < side ? row + side : grid.zeros.data();
    for (int64_t j = 0; j < side; ++j) {
      const double beside = (j > 0 ? row[j - 1] : 0) + (j + 1 < side ? row[j + 1] : 0);
      entry(i * side + j, 4 * row[j] - above[j] - below[j] - beside, area,
            grid.source[i * side + j], weight);
    }
  }
}

int32_t GridEnergy::value(int64_t n, const double* u, double* value, void* user) {
  double sum = 0;
  sweep(n, u, user, [&](int64_t k, double stencil, double area, double source, double weight) {
    sum += weight * (u[k] * stencil / 2 + area * (exp(u[k]) - source * u[k]));
  });
  *value = sum;
  return 0;
}

int32_t GridEnergy::gradient(int64_t n, const double* u, double* gradient, void* user) {
  sweep(n, u, user, [=](int64_t k, double stencil, double area, double source, double weight) {
    gradient[k] = weight * (stencil + area * (exp(u[k]) - source));
  });
  return 0;
}

int32_t GridEnergy::hessian_product(int64_t n, const double* u, const double* v, double* product,
                                    void* user) {
  sweep(n, v, user, [=](int64_t k, double stencil, double area, double /*source*/, double weight) {
    product[k] = weight * (stencil + area * exp(u[k]) * v[k]);
  });
  return 0;
}

int32_t GridEnergy::third_derivative(int64_t n, const double* u, const double* v, double* product,
                                     void* user) {
  sweep(n, v, user,
        [=](int64_t k, double /*stencil*/, double area, double /*source*/, double weight) {
          product[k] = weight * area * exp(u[k]) * square(v[k]);
        });
  return 0;
}

ProblemHandle GridEnergy::problem(int derivatives, bool has_levels) const {
  ProblemHandle finest(nullptr, rw_problem_destroy);
  int64_t finer_side = 0;
  for (const auto& [n, grid] : grids_) {
    rw_problem* level = nullptr;
    require(rw_problem_create_minimization(n, &level));
    ProblemHandle owner(level, rw_problem_destroy);
    require(rw_problem_set_objective(level, value));
    if (derivatives >= 1) require(rw_problem_set_gradient(level, gradient));
    if (derivatives >= 2) require(rw_problem_set_hessian_product(level, hessian_product));
    if (derivatives >= 3) require(rw_problem_set_third_derivative(level, third_derivative));
    if (!finest) {
      finest = std::move(owner);
      if (!has_levels) break;
    } else {
      rw_transfer* prolongation = nullptr;
      require(rw_transfer_create_grid(2, std::array{finer_side, finer_side}.data(),
                                      std::array{grid.side, grid.side}.data(),
                                      ROOTWARD_GRID_INTERIOR, ROOTWARD_ROW_MAJOR, &prolongation));
      const rw_status status = rw_problem_add_level(finest.get(), level, prolongation, nullptr);
      rw_transfer_destroy(prolongation);
      require(status);
    }
    finer_side = grid.side;
  }
  return finest;
}

double GridEnergy::tolerance() const {
  const Grid& grid = grids_.at(n_);
  return 1e-8 * norm(grid.source) * pow(square(grid.side + 1.0), weight_power - 1);
}

SolverHandle GridEnergy::solver(rw_problem* problem, const char* method) {
  SolverHandle made = create_solver(problem, method);
  require(rw_solver_set_user(made.get(), this));
  require(rw_solver_set_real(made.get(), "gradient_tolerance", tolerance()));
  return made;
}

Vector GridEnergy::start(double amplitude) const {
  Random random(0);
  Vector u(n_);
  for (double& entry : u) entry = random.uniform(0, amplitude);
  return u;
}

double GridEnergy::error(const Vector& u) const {
  Vector difference = grids_.at(n_).exact;
  for (int64_t k = 0; k < n_; ++k) difference[k] -= u[k];
  return norm(difference) / sqrt(static_cast<double>(n_));
}

}  // namespace problems
