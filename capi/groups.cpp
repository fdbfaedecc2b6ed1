#include "problem/groups.h"

#include <rootward/groups.h>

#include "shell.h"

using namespace rootward;
using namespace rootward::capi;

rw_status rw_problem_set_groups(rw_problem* problem, int64_t n, const int64_t* labels) {
  return guarded(__func__, [&] {
    Problem& edited = editable(problem, kLeastSquares);
    edited.attach(Groups(checked_array("labels", labels, n, edited.n)));
  });
}
