#pragma once

// For the files of linalg/ that call LAPACKE.
#define lapack_complex_float float _Complex
#define lapack_complex_double double _Complex
#include <lapacke.h>

#include "base/failure.h"
#include "linalg/blas.h"

namespace rootward {

inline lapack_int narrow(Index size) { return static_cast<lapack_int>(size); }
inline char letter(Op op) { return op == Op::kPlain ? 'N' : 'T'; }

// A positive info is a property of the matrix; a negative one is a fault of ours.
inline bool succeeded(lapack_int info) {
  if (info < 0) fail(Status::kInternalError, "LAPACK refused argument %d", -info);
  return info == 0;
}

inline void require_lapack_size(Index size, const char* purpose) {
  if (size > kMaxDimension) {
    fail(Status::kUnsupported, "%s of this size overflows LAPACK's 32-bit integers", purpose);
  }
}

}  // namespace rootward
