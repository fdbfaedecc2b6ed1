#pragma once

#include "iteration/derivative_check.h"
#include "iteration/root_test.h"
#include "local_model/linearization.h"

namespace rootward {

// Explains a search that has found no root.
class RootDiagnosis {
 public:
  RootDiagnosis(Context& context, Linearization& linearization, RootTest& test);

  // Examines the best point, and returns the ending with its message. `was_blocked`: the descent's
  // last trials had no value.
  Status explain(ConstVector x0, bool was_blocked, Point& scratch);

 private:
  bool is_stationary(const Point& point, Point& scratch);

  Context& context_;
  Linearization& linearization_;
  RootTest& test_;
  DerivativeCheck check_;
  Buffer norms_, sizes_;
};

}  // namespace rootward
