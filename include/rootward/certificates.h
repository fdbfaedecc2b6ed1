/* What is proved about a start x0 before any step is taken. See docs/certificates.md.
 * "Not guaranteed" means only that these theorems do not apply: most such starts converge too. */
#ifndef ROOTWARD_CERTIFICATES_H
#define ROOTWARD_CERTIFICATES_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

typedef struct rw_certificate rw_certificate;

enum { ROOTWARD_MODEL_LIPSCHITZ = -1 };

/* Evaluates F and J at x0, passing user to the callbacks. lipschitz is a gamma with
 * |J(x) - J(y)| <= gamma |x - y| within "root_radius" of x0. Quadratic systems and networks of one
 * hidden layer compute their own, given ROOTWARD_MODEL_LIPSCHITZ. */
ROOTWARD_API rw_status rw_certificate_create(const rw_problem* problem, void* user, int64_t n,
                                             const double* x0, double lipschitz,
                                             rw_certificate** out);
ROOTWARD_API void rw_certificate_destroy(rw_certificate* certificate);

/* Flags are 1 or 0. A radius is infinite where nothing is guaranteed.
 *   "residual_norm", "lipschitz", "mu", "proximity"  the measurements
 *   "root_guaranteed", "root_radius"        a root lies within this distance of x0
 *   "max_step_size", "damped_radius"        "broyden" converges at each step_size up to this
 *   "theorem_2_step_size"                   the same, by the paper's weaker argument
 *   "broyden_guaranteed", "broyden_radius"  "broyden" converges at step_size 1
 *   "any_start_residual"                    it does so from every start with |F| below this */
ROOTWARD_API rw_status rw_certificate_get(const rw_certificate* certificate, const char* name,
                                          double* value);

/* Each step of that size multiplies |F| by at most this value. Infinite if none is proved. */
ROOTWARD_API rw_status rw_certificate_get_rate(const rw_certificate* certificate, double step_size,
                                               double* value);

/* An even width from which rw_network_initialize_shallow, without biases, gives a start that is
 * certified for undamped Broyden, with at least this probability, whatever the targets. A larger
 * delta raises both. Each row of inputs must have norm 1. The width may be infinite. */
ROOTWARD_API rw_status rw_certificate_bound_width(const char* activation, double leak,
                                                  int64_t samples, int64_t input_count,
                                                  const double* inputs, int32_t layout,
                                                  double delta, double* width /* scalar */,
                                                  double* probability /* scalar */);

#ifdef __cplusplus
}
#endif
#endif
