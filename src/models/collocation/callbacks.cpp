#include "models/collocation/callbacks.h"

#include "linalg/vectors.h"

namespace rootward::collocation {

bool Callbacks::accepts(const char* name, std::int32_t code, const double* z, Vector output) {
  if (code != 0 && code != 1) fail(Status::kStopped, "the %s callback asked to stop", name);
  if (code == 1) {
    fill(output, kNaN);
    fault.format("the %s callback returned 1 (not defined there)", name);
    return false;
  }
  if (all_finite(output)) return true;
  const Index point = first_non_finite(output);
  const Index dimension = description.dimension();
  fault.format("the %s is %s at z = ", name, std::isnan(output[point]) ? "NaN" : "infinite");
  for (Index j = 0; j < dimension; ++j)
    fault.append("%s%.9g", j == 0 ? "(" : ", ", z[dimension * point + j]);
  fault.append(")");
  return false;
}

void Callbacks::give_up(const char* advice) const {
  fail(Status::kEvaluationFailed, "%s; %s", fault.text(), advice);
}

}  // namespace rootward::collocation
