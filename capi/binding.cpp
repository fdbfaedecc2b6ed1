#include <rootward/binding.h>

#include <algorithm>
#include <array>
#include <utility>

#include "shell.h"

using namespace rootward;
using namespace rootward::capi;

struct rw_relay {
  std::shared_ptr<const Problem> problem;
  Vector x;
  Vector f;
  Vector jacobian;
  rw_notify_fn notify;
  void* residual_context;
  void* jacobian_context;
  Vector supply = {};
  bool holds_residual = false;
  bool is_stopped = false;
};

namespace {

constexpr std::int32_t kStop = -1;

std::int32_t ask(rw_relay& relay, void* context, const double* x, ConstVector answer,
                 double* output) {
  if (relay.is_stopped) return kStop;
  std::copy_n(x, relay.x.size(), relay.x.data());
  if (!relay.supply.empty()) {
    std::ranges::copy(relay.x, relay.supply.data());
    relay.supply = relay.supply.subspan(relay.x.size());
  }
  relay.is_stopped = relay.notify(context) != 0;
  if (relay.is_stopped) return kStop;
  std::ranges::copy(answer, output);
  return 0;
}

std::int32_t relay_residual(Index /*m*/, Index /*n*/, const double* x, double* f, void* user) {
  if (user == nullptr) return kStop;
  rw_relay& relay = *static_cast<rw_relay*>(user);
  // Bounds may have moved the start.
  if (std::exchange(relay.holds_residual, false) && std::equal(relay.x.begin(), relay.x.end(), x)) {
    std::ranges::copy(relay.f, f);
    return 0;
  }
  return ask(relay, relay.residual_context, x, relay.f, f);
}

std::int32_t relay_jacobian(Index /*m*/, Index /*n*/, const double* x, double* jacobian,
                            void* user) {
  if (user == nullptr) return kStop;
  rw_relay& relay = *static_cast<rw_relay*>(user);
  return ask(relay, relay.jacobian_context, x, relay.jacobian, jacobian);
}

}  // namespace

rw_status rw_solver_get_state(const rw_solver* solver, int64_t size, double* state, int64_t* counts,
                              const char** message) {
  return guarded(__func__, [&] {
    const Solver& core = solver_of(solver);
    const Problem& problem = core.problem();
    const Vector output =
        checked_array("state", state, size, problem.n + problem.m + ROOTWARD_STATE_MEASURES);
    double* const measures = state + problem.n + problem.m;
    std::ranges::fill(output, kNaN);
    if (core.has_point()) {
      copy(core.point().x, view(state, problem.n));
      if (problem.kind != kMinimization) {
        core.get_residual(view(state + problem.n, problem.m));
        measures[0] = core.value();
      }
      measures[1] = core.get_real("objective");
      // Not by name, because a refusal costs more than a small solve.
      const Progress& progress = core.context().progress;
      if (problem.kind != kRoots && &core.point() == &progress.current) {
        measures[2] = progress.gradient_norm;
      }
    }
    const Counts& spent = core.context().evaluator.counts;
    const std::array<Index, ROOTWARD_STATE_COUNTS> listed{core.iterations(), spent.evaluations,
                                                          spent.jacobians,   spent.factorizations,
                                                          spent.gradients,   spent.hessians};
    if (counts != nullptr) std::ranges::copy(listed, counts);
    give(message, core.message());
  });
}

rw_status rw_relay_create(rw_problem* problem, int64_t m, int64_t n, double* x, double* f,
                          double* jacobian, rw_notify_fn notify, void* residual_context,
                          void* jacobian_context, rw_relay** out) {
  return guarded(__func__, [&] {
    rw_relay*& handle = cleared(out);
    Problem& edited = editable_callbacks(problem, kResidualKinds);
    if (edited.form != JacobianForm::kDense) {
      fail(Status::kInvalidArgument, "a relay needs a problem with a dense Jacobian");
    }
    const bool has_jacobian = jacobian != nullptr;
    handle = new rw_relay{.problem = problem->problem,
                          .x = checked_array("x", x, n, edited.n),
                          .f = checked_array("f", f, m, edited.m),
                          .jacobian = view(jacobian, has_jacobian ? m * n : 0),
                          .notify = non_null(notify, "notify"),
                          .residual_context = residual_context,
                          .jacobian_context = jacobian_context};
    edited.residual = relay_residual;
    edited.jacobian = has_jacobian ? relay_jacobian : nullptr;
    edited.is_row_major = has_jacobian;
  });
}

void rw_relay_destroy(rw_relay* relay) { delete relay; }

rw_status rw_relay_supply(rw_relay* relay, int64_t count, double* points) {
  return guarded(__func__, [&] {
    require_dimension("count", count, 0);
    const Index size = count * length(non_null(relay, "relay")->x);
    relay->supply = checked_array("points", points, size, size);
  });
}

rw_status rw_relay_solve(rw_relay* relay, rw_solver* solver) {
  const rw_status misuse = guarded(__func__, [&] {
    Solver& core = solver_of(solver);
    if (core.shared_problem() != non_null(relay, "relay")->problem) {
      fail(Status::kInvalidArgument, "the solver is not of the relay's problem");
    }
    core.set_user(relay);
  });
  if (misuse != ROOTWARD_OK) return misuse;
  relay->is_stopped = false;
  relay->holds_residual = true;
  const rw_status started = rw_solver_start(solver, length(relay->x), relay->x.data());
  relay->holds_residual = false;
  return started == ROOTWARD_OK ? rw_solver_solve(solver) : started;
}
