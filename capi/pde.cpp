#include <rootward/pde.h>

#include "model_arguments.h"
#include "models/collocation/model.h"
#include "models/collocation/starts.h"

using namespace rootward;
using namespace rootward::capi;
using namespace rootward::collocation;

struct rw_pde {
  Description description;
};

namespace {

Description& description_of(rw_pde* pde) { return non_null(pde, "pde")->description; }

Table checked_points(const char* name, const double* z, Index count, Index dimension) {
  require_dimension(dimension);
  return checked_table(name, z, count, dimension, ROOTWARD_ROW_MAJOR);
}

}  // namespace

rw_status rw_pde_create_box(int64_t dimension, const double* lower, const double* upper,
                            rw_pde_equation_fn equation, rw_pde** out) {
  return guarded(__func__, [&] {
    rw_pde*& handle = cleared(out);
    require_dimension(dimension);
    handle = new rw_pde{Description(view(non_null(lower, "lower"), dimension),
                                    view(non_null(upper, "upper"), dimension),
                                    non_null(equation, "equation"))};
  });
}

rw_status rw_pde_create_points(int64_t count, int64_t dimension, const double* z,
                               rw_pde_equation_fn equation, rw_pde** out) {
  return guarded(__func__, [&] {
    rw_pde*& handle = cleared(out);
    handle = new rw_pde{
        Description(checked_points("z", z, count, dimension), non_null(equation, "equation"))};
  });
}

void rw_pde_destroy(rw_pde* pde) { delete pde; }

rw_status rw_pde_add_boundary(rw_pde* pde, int64_t count, int64_t dimension, const double* z,
                              const double* normals) {
  return guarded(__func__, [&] {
    description_of(pde).add_part(checked_points("z", z, count, dimension), normals);
  });
}

rw_status rw_pde_set_validation_points(rw_pde* pde, int64_t count, int64_t dimension,
                                       const double* z) {
  return guarded(__func__, [&] {
    description_of(pde).set_validation(checked_points("z", z, count, dimension));
  });
}

rw_status rw_pde_add_condition(rw_pde* pde, int64_t part, rw_pde_condition_fn condition) {
  return guarded(__func__, [&] { description_of(pde).add_condition(part, condition); });
}

rw_status rw_pde_set_guess(rw_pde* pde, rw_pde_guess_fn guess) {
  return guarded(__func__, [&] { description_of(pde).guess = guess; });
}

rw_status rw_pde_set_activation(rw_pde* pde, const char* activation) {
  return guarded(__func__,
                 [&] { description_of(pde).set_activation(non_null(activation, "activation")); });
}

rw_status rw_pde_create_problem(const rw_pde* pde, int64_t neurons, rw_problem** out) {
  return guarded(__func__, [&] {
    rw_problem*& handle = cleared(out);
    handle = new rw_problem(make_pde_problem(non_null(pde, "pde")->description, neurons));
  });
}

rw_status rw_pde_get_sizes(const rw_problem* problem, int64_t* m, int64_t* n) {
  return guarded(__func__, [&] {
    const Problem& described = problem_of(problem);
    pde_model(described);
    give(m, described.m);
    give(n, described.n);
  });
}

rw_status rw_pde_start(rw_solver* solver) {
  return guarded(__func__, [&] {
    Solver& core = solver_of(solver);
    pde_model(core.problem());
    core.abandon();
    const Status status = core.start(core.inspect(first_network));
    if (status != Status::kOk) fail(status, "%s", core.message());
  });
}

rw_status rw_pde_evaluate(const rw_problem* problem, int64_t n, const double* x, int64_t count,
                          int64_t dimension, const double* z, double* u, double* du, double* d2u) {
  return guarded(__func__, [&] {
    const Problem& described = problem_of(problem);
    pde_model(described).evaluate(checked_array("x", x, n, described.n),
                                  checked_points("z", z, count, dimension), {u, du, d2u});
  });
}
