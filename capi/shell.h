#pragma once

#include <atomic>

#include "base/floating_point.h"
#include "solver/solver.h"

// What every extern "C" function shares: the handles, the guard and the argument checks.

struct rw_problem {
  explicit rw_problem(rootward::Problem described)
      : problem(std::make_shared<rootward::Problem>(std::move(described))) {}

  std::shared_ptr<rootward::Problem> problem;
  std::atomic<bool> is_frozen = false;
};

struct rw_solver {
  rw_solver(std::shared_ptr<const rootward::Problem> problem, const char* method)
      : solver(std::move(problem), method) {}

  rootward::Solver solver;
};

namespace rootward::capi {

// Sets this thread's rw_last_error to "function: cause", and returns the status.
rw_status report(const char* function, Status status, const char* cause) noexcept;
rw_status report_current_exception(const char* function) noexcept;

// Turns what `body` throws into a status. For a body that does no floating-point arithmetic.
template <class Body>
rw_status caught(const char* function, Body body) noexcept {
  try {
    body();
    return ROOTWARD_OK;
  } catch (...) {
    return report_current_exception(function);
  }
}

// The same, with floating-point traps masked.
template <class Body>
rw_status guarded(const char* function, Body body) noexcept {
  const FloatingPointGuard guard;
  return caught(function, body);
}

template <class T>
T* non_null(T* pointer, const char* name) {
  if (pointer == nullptr) fail(Status::kInvalidArgument, "%s is NULL", name);
  return pointer;
}

// The place for a new handle, cleared so that a failed create leaves NULL there.
template <class Handle>
Handle*& cleared(Handle** out) {
  return *non_null(out, "out") = nullptr;
}

// Writes an output that the caller may decline by passing NULL.
template <class Value>
void give(Value* output, Value value) {
  if (output != nullptr) *output = value;
}

inline void require_length(const char* name, Index given, Index expected) {
  if (given != expected) {
    fail(Status::kInvalidArgument,
         "%s was given with length %" PRId64 ", but its length must be %" PRId64, name, given,
         expected);
  }
}

// A caller's array, with its length checked. It may be NULL only if it is empty.
template <class T>
std::span<T> checked_array(const char* name, T* data, Index given, Index expected) {
  require_length(name, given, expected);
  return view(expected > 0 ? non_null(data, name) : data, expected);
}

// Whether the layout is ROOTWARD_ROW_MAJOR; throws if it is neither constant.
bool is_row_major(std::int32_t layout);

// The problem behind a handle, for a setter that applies to `kinds`. Throws once it is frozen.
Problem& editable(rw_problem* handle, unsigned kinds);
// The same for a setter of callbacks, which a model's problem refuses.
Problem& editable_callbacks(rw_problem* handle, unsigned kinds);

inline Solver& solver_of(rw_solver* handle) { return non_null(handle, "solver")->solver; }
inline const Solver& solver_of(const rw_solver* handle) {
  return non_null(handle, "solver")->solver;
}

}  // namespace rootward::capi
