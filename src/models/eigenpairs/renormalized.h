#pragma once

#include "iteration/method.h"

namespace rootward {

// "newton" (also "auto") and "broyden" for an Eigenproblem, with u scaled to unit norm after each
// step.
const Family& renormalized_family();

}  // namespace rootward
