#pragma once

#include <rootward/pde.h>

#include "models/activation.h"
#include "models/collocation/jets.h"
#include "models/table.h"

namespace rootward::collocation {

// The user's points, without repeats, in a scattered order that does not depend on the one given.
struct Cloud {
  Index count = 0;
  Values z;
  Values normals;  // Of unit length; empty if none were given.
};

struct Condition {
  Index part = 0;
  rw_pde_condition_fn function = nullptr;
};

// Throws unless it is 1 to 3.
void require_dimension(Index dimension);

// What the user described. A setter that throws changes nothing.
struct Description {
  Description(ConstVector lower, ConstVector upper, rw_pde_equation_fn function);
  Description(const Table& points, rw_pde_equation_fn function);

  void add_part(const Table& points, const double* normals);
  void set_validation(const Table& points);
  void add_condition(Index part, rw_pde_condition_fn function);
  void set_activation(const char* name);
  void require_complete() const;
  // Throws if the points are of another dimension.
  void require_matching(const Table& points) const;

  Index dimension() const { return box.dimension; }
  bool is_box() const { return interior.count == 0; }

  rw_pde_equation_fn equation = nullptr;
  rw_pde_guess_fn guess = nullptr;
  Activation activation;
  Box box;
  Cloud interior, validation;
  std::vector<Cloud> parts;  // Empty clouds for the faces of a box.
  std::vector<Condition> conditions;

 private:
  void require_own_points(const Table& points) const;
  void enclose(const Table& points);
};

}  // namespace rootward::collocation
