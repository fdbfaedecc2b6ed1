#pragma once

#include <optional>

// What follows from h = gamma |F(x0)| / sigma^2, where sigma is the least singular value of J(x0).
// Radii are in units of |F(x0)| / sigma. docs/certificates.md has the proofs.
namespace rootward {

// Undamped Broyden is guaranteed up to here, and a little beyond.
inline constexpr double kBroydenProximity = 0.215;

// Vater and Borzi's Theorem 1: a root lies within this radius.
std::optional<double> root_radius(double h);

// Broyden's method converges within this radius at every step size in (0, 1].
std::optional<double> damped_radius(double h);

// Each step of that size then multiplies |F| by at most this.
std::optional<double> damped_rate(double h, double step_size);

// The bound on the step size in their Theorem 2, with its constants corrected; 0 if it gives none.
double theorem_2_step_size(double h);

// Broyden's method with full steps converges within this radius.
std::optional<double> undamped_radius(double h);

}  // namespace rootward
