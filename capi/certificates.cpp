#include <rootward/certificates.h>

#include "model_arguments.h"
#include "models/certificates/certificate.h"
#include "models/certificates/guarantees.h"
#include "models/network/bounds.h"

using namespace rootward;
using namespace rootward::capi;

struct rw_certificate {
  Certificate certificate;
};

rw_status rw_certificate_create(const rw_problem* problem, void* user, int64_t n, const double* x0,
                                double lipschitz, rw_certificate** out) {
  return guarded(__func__, [&] {
    rw_certificate*& handle = cleared(out);
    const Problem& described = problem_of(problem);
    const bool is_given = lipschitz != static_cast<double>(ROOTWARD_MODEL_LIPSCHITZ);
    if (is_given && !(lipschitz >= 0)) {
      fail(Status::kInvalidArgument, "lipschitz = %g; it must be at least 0", lipschitz);
    }
    handle =
        new rw_certificate{Certificate(described, user, checked_array("x0", x0, n, described.n),
                                       is_given ? std::optional(lipschitz) : std::nullopt)};
  });
}

void rw_certificate_destroy(rw_certificate* certificate) { delete certificate; }

rw_status rw_certificate_get(const rw_certificate* certificate, const char* name, double* value) {
  return guarded(__func__, [&] {
    *non_null(value, "value") =
        non_null(certificate, "certificate")->certificate.get(non_null(name, "name"));
  });
}

rw_status rw_certificate_get_rate(const rw_certificate* certificate, double step_size,
                                  double* value) {
  return guarded(__func__, [&] {
    *non_null(value, "value") = non_null(certificate, "certificate")->certificate.rate(step_size);
  });
}

rw_status rw_certificate_bound_width(const char* activation, double leak, int64_t samples,
                                     int64_t input_count, const double* inputs, int32_t layout,
                                     double delta, double* width, double* probability) {
  return guarded(__func__, [&] {
    const WidthBound bound = sufficient_width(
        make_activation(non_null(activation, "activation"), leak),
        checked_table("inputs", inputs, samples, input_count, layout), delta, kBroydenProximity);
    give(width, bound.width);
    give(probability, bound.probability);
  });
}
