#pragma once

#include "iteration/method.h"

// Each folder of methods/ defines one of these in its family.cpp.
namespace rootward {

const Family& roots_family();
const Family& least_squares_family();
const Family& minimization_family();
const Family& terminal_attractor_family();
const Family& block_newton_family();
const Family& multilevel_family();
const Family& multilevel_lm_family();

}  // namespace rootward
