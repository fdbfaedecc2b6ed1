// The Moré-Garbow-Hillstrom systems as problems, in the suites by which robustness is counted.
#pragma once
#include <string_view>
#include <vector>

#include "problem.h"
#include "root_check.h"

namespace problems {

struct MghCase {
  Problem problem;
  PreciseFormula precise;  // For distance_to_root.
};

// Each system appears from x0, 10 x0 and 100 x0.
enum class MghSuite : uint8_t {
  kSquare,  // 66 cases: MINPACK's set less the rootless Chebyquad 8, plus Freudenstein-Roth.
  kFirstRowDropped,  // 63 cases.
  kHalfTheRows,      // 63 cases: every other row, from the last.
  kExtraRows,        // 66 cases: n/2 + 1 more nonlinear rows, which vanish at the roots.
  kOtherSizes,       // 180 cases: square, mostly at other sizes, from perturbed starts.
};

std::vector<MghCase> mgh_suite(MghSuite suite, uint64_t seed = 1);

// One square system, named as in mgh_formulas.h, from start_factor times its standard start.
Problem mgh_problem(std::string_view name, int n, int start_factor = 1);

}  // namespace problems
