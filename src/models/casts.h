#pragma once

#include "base/failure.h"
#include "problem/problem.h"

namespace rootward {

// The state behind the `user` pointer of a model's callback.
template <class State>
State& state_of(void* user) {
  return static_cast<State&>(*static_cast<ModelState*>(user));
}

// The model of a problem. Throws, saying that the problem is not `what`, if it is of another type.
template <class Concrete>
const Concrete& model_of(const Problem& problem, const char* what) {
  const auto* model = dynamic_cast<const Concrete*>(problem.model.get());
  if (model == nullptr) fail(Status::kInvalidArgument, "the problem is not %s", what);
  return *model;
}

}  // namespace rootward
