#include "linalg/blas_threads.h"

// Weak, since another vendor's BLAS has neither.
extern "C" [[gnu::weak]] int openblas_get_num_threads();
extern "C" [[gnu::weak]] int openblas_get_parallel();

namespace rootward {

int blas_threads_for(Index entries) {
  constexpr Index kThreadedEntries = 9216;  // Where OpenBLAS begins to share out gemv.
  constexpr int kOpenMpBuild = 2;           // This one stays on the calling thread.
  if (entries < kThreadedEntries || openblas_get_num_threads == nullptr) return 1;
  if (openblas_get_parallel != nullptr && openblas_get_parallel() == kOpenMpBuild) return 1;
  return std::max(openblas_get_num_threads(), 1);
}

}  // namespace rootward
