/* Interpolates 25 values of a surface with a network, then regresses them with weight decay. */
#include <math.h>
#include <rootward/network.h>
#include <stdio.h>

enum { kSide = 5, kSamples = kSide * kSide };

/* The largest error of a fit on its own data, or infinity if the fit fails. */
static double fit(const double* inputs, const double* targets, double weight_decay) {
  const int64_t widths[] = {2, 20, 20, 1};
  double outputs[kSamples];
  double worst = 0;
  rw_network* network = NULL;
  if (rw_network_create(4, widths, "tanh", 0, ROOTWARD_BIASES_ALL, 0, &network) ||
      rw_network_fit(network, kSamples, 2, inputs, 1, targets, ROOTWARD_ROW_MAJOR, weight_decay) ||
      rw_network_predict(network, kSamples, 2, inputs, 1, outputs, ROOTWARD_ROW_MAJOR)) {
    fprintf(stderr, "%s\n", rw_last_error());
    worst = INFINITY;
  } else {
    for (int i = 0; i < kSamples; ++i) worst = fmax(worst, fabs(outputs[i] - targets[i]));
  }
  rw_network_destroy(network);
  printf("weight decay %g: largest error %.1e\n", weight_decay, worst);
  return worst;
}

int main(void) {
  double inputs[2 * kSamples];
  double targets[kSamples];
  for (int i = 0; i < kSamples; ++i) {
    const int row = i / kSide;
    const double kelvin = 300 + 25 * row;
    const double pascal = 1e5 * (1 + i % kSide);
    inputs[2 * i] = kelvin;
    inputs[2 * i + 1] = pascal;
    targets[i] = pascal / (287 * kelvin); /* The density of air. */
  }
  return !(fit(inputs, targets, 0) < 1e-10 && fit(inputs, targets, 1e-5) < 1e-2);
}
