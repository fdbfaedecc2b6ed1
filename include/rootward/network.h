/* Multilayer perceptrons, and the problem of fitting one to data. See docs/networks.md.
 * Data have one row for each sample, in either layout. The last layer is linear. */
#ifndef ROOTWARD_NETWORK_H
#define ROOTWARD_NETWORK_H
#include <rootward/rootward.h>
#ifdef __cplusplus
extern "C" {
#endif

/* Calls that take it as const may run on several threads at once. */
typedef struct rw_network rw_network;

enum { ROOTWARD_BIASES_NONE = 0, ROOTWARD_BIASES_ALL = 1, ROOTWARD_BIASES_HIDDEN = 2 };
/* AUTOMATIC interpolates if there are at least as many unknowns as equations and no weight decay.
 */
enum { ROOTWARD_FIT_AUTOMATIC = 0, ROOTWARD_FIT_INTERPOLATE = 1, ROOTWARD_FIT_REGRESS = 2 };

/* widths runs from the inputs to the outputs. activation is "tanh" (also for NULL), "logistic",
 * "bipolar_sigmoid", "softplus", "relu" or "sine"; a leak t makes it (1 - t) phi(z) + t z. */
ROOTWARD_API rw_status rw_network_create(int64_t width_count, const int64_t* widths,
                                         const char* activation, double leak, int32_t biases,
                                         uint64_t seed, rw_network** out);
ROOTWARD_API void rw_network_destroy(rw_network* network);

/* A new random start for every layer. The first fit adapts it to the units of the data. */
ROOTWARD_API rw_status rw_network_initialize(rw_network* network, uint64_t seed);
/* Vater and Borzi's start for one hidden layer and one output: standard normal hidden weights, and
 * frozen output weights of +-output_norm / sqrt(width). They take the targets' root mean square. */
ROOTWARD_API rw_status rw_network_initialize_shallow(rw_network* network, double output_norm,
                                                     uint64_t seed);
/* Fits leave a frozen layer as it is. Layer 0 reads the inputs. */
ROOTWARD_API rw_status rw_network_freeze(rw_network* network, int64_t layer, int32_t frozen);

/* The number of all parameters, and of those that are not frozen. Either output may be NULL. */
ROOTWARD_API rw_status rw_network_count_parameters(const rw_network* network, int64_t* parameters,
                                                   int64_t* unknowns);
/* Layer by layer: the weights of each unit in turn, then the biases. In the units of the data. */
ROOTWARD_API rw_status rw_network_get_parameters(const rw_network* network, int64_t count,
                                                 double* parameters);
ROOTWARD_API rw_status rw_network_set_parameters(rw_network* network, int64_t count,
                                                 const double* parameters);

ROOTWARD_API rw_status rw_network_predict(const rw_network* network, int64_t samples,
                                          int64_t input_count, const double* inputs,
                                          int64_t output_count, double* outputs, int32_t layout);

/* Fits with the defaults, from the present parameters. Returns how the solve ended, and unless that
 * is an error keeps the best parameters found. */
ROOTWARD_API rw_status rw_network_fit(rw_network* network, int64_t samples, int64_t input_count,
                                      const double* inputs, int64_t output_count,
                                      const double* targets, int32_t layout, double weight_decay);

/* The same fit as a problem, for a solver of your own. It copies the network and the data.
 * Residual j + output_count * i is prediction - target, for output j of sample i. Weight decay adds
 * one residual for each unknown. The unknowns are the parameters that are not frozen: as they are
 * if standardize is 0, and otherwise those of the same network on standardised data. */
ROOTWARD_API rw_status rw_network_create_problem(const rw_network* network, int64_t samples,
                                                 int64_t input_count, const double* inputs,
                                                 int64_t output_count, const double* targets,
                                                 int32_t layout, double weight_decay, int32_t goal,
                                                 int32_t standardize, rw_problem** out);
/* The unknowns of the network from which the problem was made. */
ROOTWARD_API rw_status rw_network_get_start(const rw_problem* problem, int64_t n, double* x0);
/* Makes network the problem's network at the unknowns x. Its widths must be the same. */
ROOTWARD_API rw_status rw_network_set_solution(rw_network* network, const rw_problem* problem,
                                               int64_t n, const double* x);

#ifdef __cplusplus
}
#endif
#endif
