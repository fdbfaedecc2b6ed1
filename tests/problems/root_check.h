// Judges a claimed root without the library, in extended precision.
#pragma once
#include <functional>

#include "problem.h"

namespace problems {

using PreciseFormula = std::function<void(const Dual<long double>* x, Dual<long double>* f)>;

// How far Newton's method moves from x to cut |F| a hundredfold, as a fraction of max |x_j|;
// infinite if it cannot. Where large terms cancel, this tells a root although |F| is large.
double distance_to_root(const PreciseFormula& formula, int64_t m, const Vector& x);

}  // namespace problems
