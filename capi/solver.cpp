#include <cstdio>

#include "problem/agreement.h"
#include "shell.h"
#include "solver/registry.h"

using namespace rootward;
using namespace rootward::capi;

namespace {

// For start, step and solve, whose outcomes are returned and not thrown.
template <class Advance>
rw_status run(const char* function, rw_solver* handle, Advance advance) {
  Status status = Status::kOk;
  const rw_status misuse = guarded(function, [&] { status = advance(solver_of(handle)); });
  if (misuse != ROOTWARD_OK) return misuse;
  if (status == Status::kOk || status == Status::kContinue) return static_cast<rw_status>(status);
  return report(function, status, handle->solver.message());
}

template <class Value>
rw_status get(const char* function, const rw_solver* handle, const char* name, Value* value,
              Value (Solver::*getter)(const char*) const) {
  return guarded(function, [&] {
    const Solver& solver = solver_of(handle);
    Value& result = *non_null(value, "value");
    result = (solver.*getter)(non_null(name, "name"));
  });
}

}  // namespace

rw_status rw_solver_create(rw_problem* problem, const char* method, rw_solver** out) {
  return guarded(__func__, [&] {
    give<rw_solver*>(out, nullptr);
    std::unique_ptr<rw_solver> made;
    on_every_rank(non_null(problem, "problem")->problem->distribution, [&] {
      non_null(out, "out");
      made = std::make_unique<rw_solver>(problem->problem, method);
    });
    *out = made.release();
    problem->is_frozen = true;
  });
}

void rw_solver_destroy(rw_solver* solver) { delete solver; }

rw_status rw_solver_set_user(rw_solver* solver, void* user) {
  return caught(__func__, [&] { solver_of(solver).set_user(user); });
}

rw_status rw_solver_set_bounds(rw_solver* solver, int64_t n, const double* lower,
                               const double* upper) {
  return guarded(__func__, [&] {
    require_length("each bound", n, solver_of(solver).problem().n);
    solver_of(solver).set_bounds(lower, upper);
  });
}

rw_status rw_solver_set_monitor(rw_solver* solver, rw_monitor_fn monitor, void* context) {
  return guarded(__func__, [&] { solver_of(solver).set_monitor(monitor, solver, context); });
}

rw_status rw_solver_set_real(rw_solver* solver, const char* name, double value) {
  return guarded(__func__, [&] {
    solver_of(solver).set_number(non_null(name, "name"), OptionType::kReal, value);
  });
}

rw_status rw_solver_set_int(rw_solver* solver, const char* name, int64_t value) {
  return guarded(__func__, [&] {
    solver_of(solver).set_number(non_null(name, "name"), OptionType::kInt,
                                 static_cast<double>(value));
  });
}

rw_status rw_solver_set_string(rw_solver* solver, const char* name, const char* value) {
  return guarded(__func__, [&] {
    solver_of(solver).set_string(non_null(name, "name"), non_null(value, "value"));
  });
}

rw_status rw_solver_start(rw_solver* solver, int64_t n, const double* x0) {
  return run(__func__, solver, [&](Solver& core) { return core.start(n, x0); });
}

rw_status rw_solver_step(rw_solver* solver) {
  return run(__func__, solver, [](Solver& core) { return core.step(); });
}

rw_status rw_solver_solve(rw_solver* solver) {
  return run(__func__, solver, [](Solver& core) { return core.solve(); });
}

rw_status rw_solver_get_x(const rw_solver* solver, int64_t n, double* x) {
  return guarded(__func__, [&] {
    const Solver& core = solver_of(solver);
    const Vector output = checked_array("x", x, n, core.problem().n);
    copy(core.point().x, output);
  });
}

rw_status rw_solver_get_residual(const rw_solver* solver, int64_t m, double* f) {
  return guarded(__func__, [&] {
    const Solver& core = solver_of(solver);
    if (core.problem().kind == kMinimization) {
      fail(Status::kInvalidArgument, "a minimisation problem has no residual; get \"objective\"");
    }
    core.get_residual(checked_array("f", f, m, core.problem().m));
  });
}

rw_status rw_solver_get_real(const rw_solver* solver, const char* name, double* value) {
  return get(__func__, solver, name, value, &Solver::get_real);
}

rw_status rw_solver_get_int(const rw_solver* solver, const char* name, int64_t* value) {
  return get(__func__, solver, name, value, &Solver::get_int);
}

rw_status rw_solver_get_string(const rw_solver* solver, const char* name, const char** value) {
  return get(__func__, solver, name, value, &Solver::get_string);
}

int32_t rw_monitor_print(const rw_solver* solver, void* context) {
  guarded(__func__, [&] {
    const Solver& core = solver_of(solver);
    std::FILE* stream = context != nullptr ? static_cast<std::FILE*>(context) : stdout;
    const bool is_minimization = core.problem().kind == kMinimization;
    const char* measure = is_minimization ? "objective" : "residual_norm";
    const Counts& counts = core.context().evaluator.counts;
    if (core.iterations() == 1) {
      std::fprintf(stream, "%9s %16s %12s %10s\n", "iteration", measure, "evaluations",
                   is_minimization ? "gradients" : "jacobians");
    }
    std::fprintf(stream, "%9" PRId64 " %16.8e %12" PRId64 " %10" PRId64 "\n", core.iterations(),
                 core.get_real(measure), counts.evaluations,
                 is_minimization ? counts.gradients : counts.jacobians);
    std::fflush(stream);
  });
  return 0;
}

int64_t rw_option_count() {
  int64_t count = 0;
  while (option_at(count) != nullptr) ++count;
  return count;
}

rw_status rw_option_describe(int64_t index, const char** name, int32_t* type, const char** range,
                             const char** default_value, const char** methods, const char** help) {
  return guarded(__func__, [&] {
    const Option* option = option_at(index);
    if (option == nullptr) {
      fail(Status::kInvalidArgument, "index = %" PRId64 "; there are %" PRId64 " options", index,
           rw_option_count());
    }
    give(name, option->name);
    give(type, static_cast<int32_t>(option->type));
    give(range, option->range);
    give(default_value, option->default_text);
    give(methods, option->methods);
    give(help, option->help);
  });
}
