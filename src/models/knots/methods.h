#pragma once

#include "iteration/method.h"

namespace rootward::knots {

std::unique_ptr<Method> create_function_search(Context& context);
std::unique_ptr<Method> create_data_search(Context& context);
std::unique_ptr<Method> create_damped_block_newton(Context& context);

}  // namespace rootward::knots
