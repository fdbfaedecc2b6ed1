// Runs a check on every method of minimisation and every set of derivatives.
#pragma once
#include <gtest/gtest.h>

#include "problems/objective.h"

namespace problems {

struct Way {
  const char* method;
  int order;  // 0 where the method has none.
  Given given;

  [[nodiscard]] bool has_second_derivatives() const { return given >= Given::kProducts; }
  [[nodiscard]] std::unique_ptr<Minimization> set_up(Objective objective) const {
    auto solver = std::make_unique<Minimization>(std::move(objective), given, method);
    if (order > 0) require(rw_solver_set_int(solver->handle(), "order", order));
    return solver;
  }
};

template <class Check>
void for_each_way(Check check, bool with_arc = true) {
  for (const Given given : kAllGiven) {
    for (const int order : {0, 2, 3}) {
      if (order > 0 && !with_arc) continue;
      const Way way{order == 0 ? "auto" : "arc", order, given};
      SCOPED_TRACE(testing::Message()
                   << way.method << order << " given " << static_cast<int>(given));
      check(way);
    }
  }
}

inline Objective rosenbrock(Vector x0 = {-1.2, 1}) {
  const size_t n = x0.size();
  return objective("rosenbrock", std::move(x0), [n](auto* x) {
    ScalarOf<decltype(x)> sum = 0;
    for (size_t j = 0; j + 1 < n; ++j)
      sum += 100 * square(x[j + 1] - square(x[j])) + square(1 - x[j]);
    return sum;
  });
}

}  // namespace problems
