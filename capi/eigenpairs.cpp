#include <rootward/eigenpairs.h>

#include "model_arguments.h"
#include "models/eigenpairs/deflation.h"
#include "models/eigenpairs/eigenproblem.h"

using namespace rootward;
using namespace rootward::capi;

namespace {

// `count` vectors of length `order`, as columns.
ConstMatrix checked_vectors(const char* name, const double* data, Index order, Index count) {
  return {checked_table(name, data, count, order, ROOTWARD_ROW_MAJOR).data, order, count};
}

}  // namespace

rw_status rw_eigenpairs_compute(int64_t order, const double* matrix, int64_t count, uint64_t seed,
                                double* values, double* vectors) {
  return guarded(__func__, [&] {
    const ConstMatrix a = checked_vectors("matrix", matrix, order, order);
    if (count < 0 || count > order) {
      fail(Status::kInvalidArgument, "count = %" PRId64 "; it must be 0 to the order, %" PRId64,
           count, order);
    }
    Buffer unwanted(vectors == nullptr ? order * count : 0);
    find_eigenpairs(a, seed, checked_array("values", values, count, count),
                    {vectors != nullptr ? vectors : unwanted.data(), order, count});
  });
}

rw_status rw_eigenpairs_create_problem(int64_t order, const double* matrix, int32_t normalization,
                                       int64_t known_count, const double* known_vectors,
                                       rw_problem** out) {
  return guarded(__func__, [&] {
    rw_problem*& handle = cleared(out);
    const ConstMatrix a = checked_vectors("matrix", matrix, order, order);
    handle = new rw_problem(make_eigenproblem(
        a, one_of_three<Normalization>("normalization", normalization, "ROOTWARD_NORMALIZE"),
        checked_vectors("known_vectors", known_vectors, order, known_count)));
  });
}

rw_status rw_eigenpairs_extract(const rw_problem* problem, int64_t order, const double* x,
                                double tolerance, double* vector) {
  return guarded(__func__, [&] {
    const Problem& described = problem_of(problem);
    const Vector unit = checked_array("vector", vector, order, described.n - 1);
    extract_eigenvector(described, view(non_null(x, "x"), described.n), tolerance, unit);
  });
}
