// The energy whose minimum solves -Laplace u + exp(u) = g on the unit square, with u = 0 on its
// edge: the test problem of Calandra, Gratton, Riccietti and Vasseur, on a hierarchy of grids.
#pragma once
#include <rootward/multilevel.h>

#include <map>

#include "solver.h"

namespace problems {

class GridEnergy {
 public:
  // Grids of `side` by `side` inner points, halved down to `coarsest_side` or fewer.
  explicit GridEnergy(int64_t side, int64_t coarsest_side = 7);

  // Each level's objective is multiplied by the square of its side + 1 to this power: with 0 it is
  // an integral, and with 1 a plain sum.
  double weight_power = 0;

  // The callbacks, which tell the level by n. Their user pointer is this object.
  static int32_t value(int64_t n, const double* u, double* value, void* user);
  static int32_t gradient(int64_t n, const double* u, double* gradient, void* user);
  static int32_t hessian_product(int64_t n, const double* u, const double* v, double* product,
                                 void* user);
  static int32_t third_derivative(int64_t n, const double* u, const double* v, double* product,
                                  void* user);

  // Level 0 with the derivatives up to this order, and with or without the coarser levels.
  [[nodiscard]] ProblemHandle problem(int derivatives, bool has_levels) const;
  // With the tolerance 1e-8 |h^2 g|.
  [[nodiscard]] SolverHandle solver(rw_problem* problem, const char* method);
  [[nodiscard]] double tolerance() const;
  // Entries uniform between 0 and the amplitude.
  [[nodiscard]] Vector start(double amplitude = 1) const;
  // The root mean square distance from sin(2 pi x (1 - x)) sin(2 pi y (1 - y)).
  [[nodiscard]] double error(const Vector& u) const;

  // Callbacks made so far, each weighted by its level's share of the finest's unknowns.
  double work = 0;

 private:
  struct Grid {
    int64_t side;
    Vector exact, source, zeros;
  };
  template <class Entry>
  static void sweep(int64_t n, const double* v, void* user, Entry entry);

  int64_t n_;
  std::map<int64_t, Grid, std::greater<>> grids_;
};

}  // namespace problems
