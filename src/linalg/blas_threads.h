#pragma once

#include "base/views.h"

namespace rootward {

// How many threads BLAS would put to work, from inside an OpenMP region, on a matrix of this many
// entries. It only asks: the number belongs to the host.
int blas_threads_for(Index entries);

}  // namespace rootward
