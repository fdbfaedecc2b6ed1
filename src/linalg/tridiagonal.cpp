#include "linalg/tridiagonal.h"

#include "linalg/lapacke_calls.h"

namespace rootward {

bool solve_tridiagonal(Vector below, Vector diagonal, Vector above, Vector x) {
  const lapack_int order = narrow(length(x));
  return succeeded(LAPACKE_dgtsv_work(LAPACK_COL_MAJOR, order, 1, below.data(), diagonal.data(),
                                      above.data(), x.data(), std::max<lapack_int>(order, 1)));
}

}  // namespace rootward
