#include <rootward/knots.h>

#include "models/knots/knot_method.h"
#include "shell.h"

using namespace rootward;
using namespace rootward::capi;
using namespace rootward::knots;

struct rw_knots {
  Description description;
};

namespace {

template <class T>
std::span<T> counted_array(const char* name, T* data, Index count) {
  if (count < 0) fail(Status::kInvalidArgument, "%s was given with a negative length", name);
  return checked_array(name, data, count, count);
}

Description& description_of(rw_knots* model) { return non_null(model, "model")->description; }

}  // namespace

rw_status rw_knots_create_fit(int64_t m, const double* x, const double* y, const double* weights,
                              rw_knots** out) {
  return guarded(__func__, [&] {
    rw_knots*& handle = cleared(out);
    require_memory(6 * static_cast<double>(m), "this many points", "fit them in parts");
    handle = new rw_knots{Description::fit(counted_array("x", x, m), counted_array("y", y, m),
                                           view(weights, weights != nullptr ? m : 0))};
  });
}

rw_status rw_knots_create_approximation(rw_curve_fn u, rw_curve_fn weight, double lower,
                                        double upper, rw_knots** out) {
  return guarded(__func__, [&] {
    rw_knots*& handle = cleared(out);
    handle = new rw_knots{Description::approximation(non_null(u, "u"), weight, lower, upper)};
  });
}

rw_status rw_knots_create_equation(rw_curve_fn f, double lower, double upper, rw_knots** out) {
  return guarded(__func__, [&] {
    rw_knots*& handle = cleared(out);
    handle = new rw_knots{Description::equation(non_null(f, "f"), lower, upper)};
  });
}

void rw_knots_destroy(rw_knots* model) { delete model; }

rw_status rw_knots_set_diffusion(rw_knots* model, double constant, rw_curve_fn a) {
  return guarded(__func__, [&] { description_of(model).set_coefficient(kDiffusion, constant, a); });
}

rw_status rw_knots_set_reaction(rw_knots* model, double constant, rw_curve_fn r) {
  return guarded(__func__, [&] { description_of(model).set_coefficient(kReaction, constant, r); });
}

rw_status rw_knots_set_end(rw_knots* model, int32_t side, double alpha, double beta, double value) {
  return guarded(__func__, [&] { description_of(model).set_end(side, {alpha, beta, value}); });
}

rw_status rw_knots_set_pins(rw_knots* model, int64_t count, const double* pins) {
  return guarded(__func__,
                 [&] { description_of(model).set_pins(counted_array("pins", pins, count)); });
}

rw_status rw_knots_create_problem(const rw_knots* model, int64_t knots, rw_problem** out) {
  return guarded(__func__, [&] {
    rw_problem*& handle = cleared(out);
    handle = new rw_problem(make_knot_problem(non_null(model, "model")->description, knots));
  });
}

rw_status rw_knots_create_adaptive_problem(const rw_knots* model, double tolerance,
                                           rw_problem** out) {
  return guarded(__func__, [&] {
    rw_problem*& handle = cleared(out);
    handle = new rw_problem(
        make_adaptive_knot_problem(non_null(model, "model")->description, tolerance));
  });
}

rw_status rw_knots_start(rw_solver* solver) {
  return guarded(__func__, [&] {
    Solver& core = solver_of(solver);
    const KnotModel& model = knot_model(core.problem());
    core.abandon();
    Points x0(core.problem().n);
    model.show(model.description.even_knots(model.count), x0);
    const Status status = core.start(x0);
    if (status != Status::kOk) fail(status, "%s", core.message());
  });
}

rw_status rw_knots_get_spline(const rw_solver* solver, int64_t count, double* knots, double* values,
                              double* relu_weights) {
  return guarded(__func__, [&] {
    const Solver& core = solver_of(solver);
    const auto* method = dynamic_cast<const KnotMethod*>(&core.method());
    if (method == nullptr) fail(Status::kInvalidArgument, "the solver has no free-knot method");
    require_length("the spline", count, core.get_int("knots") + 2);
    method->get_spline(knots, values, relu_weights);
  });
}

rw_status rw_knots_evaluate(int64_t count, const double* knots, const double* values,
                            int64_t points, const double* x, double* y) {
  return guarded(__func__, [&] {
    evaluate_spline(counted_array("knots", knots, count), counted_array("values", values, count),
                    counted_array("x", x, points), counted_array("y", y, points));
  });
}
