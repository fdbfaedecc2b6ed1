#include <rootward/network.h>

#include "model_arguments.h"
#include "models/network/training.h"

using namespace rootward;
using namespace rootward::capi;

struct rw_network {
  Network network;
};

namespace {

Network& network_of(rw_network* handle) { return non_null(handle, "network")->network; }
const Network& network_of(const rw_network* handle) { return non_null(handle, "network")->network; }

}  // namespace

rw_status rw_network_create(int64_t width_count, const int64_t* widths, const char* activation,
                            double leak, int32_t biases, uint64_t seed, rw_network** out) {
  return guarded(__func__, [&] {
    rw_network*& handle = cleared(out);
    const Index count = std::max<Index>(width_count, 0);
    handle =
        new rw_network{Network(checked_array("widths", widths, count, count),
                               make_activation(activation != nullptr ? activation : "tanh", leak),
                               one_of_three<Biases>("biases", biases, "ROOTWARD_BIASES"), seed)};
  });
}

void rw_network_destroy(rw_network* network) { delete network; }

rw_status rw_network_initialize(rw_network* network, uint64_t seed) {
  return guarded(__func__, [&] { network_of(network).initialize(seed); });
}

rw_status rw_network_initialize_shallow(rw_network* network, double output_norm, uint64_t seed) {
  return guarded(__func__, [&] { network_of(network).initialize_shallow(output_norm, seed); });
}

rw_status rw_network_freeze(rw_network* network, int64_t layer, int32_t frozen) {
  return guarded(__func__, [&] { network_of(network).freeze(layer, frozen != 0); });
}

rw_status rw_network_count_parameters(const rw_network* network, int64_t* parameters,
                                      int64_t* unknowns) {
  return guarded(__func__, [&] {
    give(parameters, network_of(network).parameter_count());
    give(unknowns, network_of(network).unknown_count());
  });
}

rw_status rw_network_get_parameters(const rw_network* network, int64_t count, double* parameters) {
  return guarded(__func__, [&] {
    const Network& held = network_of(network);
    held.get_parameters(checked_array("parameters", parameters, count, held.parameter_count()));
  });
}

rw_status rw_network_set_parameters(rw_network* network, int64_t count, const double* parameters) {
  return guarded(__func__, [&] {
    Network& held = network_of(network);
    held.set_parameters(checked_array("parameters", parameters, count, held.parameter_count()));
  });
}

rw_status rw_network_predict(const rw_network* network, int64_t samples, int64_t input_count,
                             const double* inputs, int64_t output_count, double* outputs,
                             int32_t layout) {
  return guarded(__func__, [&] {
    const Network& held = network_of(network);
    const Table table = checked_table("inputs", inputs, samples, input_count, layout);
    held.require_widths(table, checked_table("outputs", outputs, samples, output_count, layout));
    held.predict(table, outputs);
  });
}

rw_status rw_network_fit(rw_network* network, int64_t samples, int64_t input_count,
                         const double* inputs, int64_t output_count, const double* targets,
                         int32_t layout, double weight_decay) {
  return guarded(__func__, [&] {
    fit(network_of(network), checked_table("inputs", inputs, samples, input_count, layout),
        checked_table("targets", targets, samples, output_count, layout), weight_decay);
  });
}

rw_status rw_network_create_problem(const rw_network* network, int64_t samples, int64_t input_count,
                                    const double* inputs, int64_t output_count,
                                    const double* targets, int32_t layout, double weight_decay,
                                    int32_t goal, int32_t standardize, rw_problem** out) {
  return guarded(__func__, [&] {
    rw_problem*& handle = cleared(out);
    handle = new rw_problem(make_training_problem(
        network_of(network), checked_table("inputs", inputs, samples, input_count, layout),
        checked_table("targets", targets, samples, output_count, layout),
        {one_of_three<Goal>("goal", goal, "ROOTWARD_FIT"), weight_decay, standardize != 0}));
  });
}

rw_status rw_network_get_start(const rw_problem* problem, int64_t n, double* x0) {
  return guarded(__func__, [&] {
    const Network& start = training_of(problem_of(problem)).network;
    start.get_unknowns(checked_array("x0", x0, n, start.unknown_count()));
  });
}

rw_status rw_network_set_solution(rw_network* network, const rw_problem* problem, int64_t n,
                                  const double* x) {
  return guarded(__func__, [&] {
    adopt_solution(network_of(network), problem_of(problem),
                   checked_array("x", x, n, problem_of(problem).n));
  });
}
