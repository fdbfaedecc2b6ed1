// NIST's Statistical Reference Datasets for nonlinear regression. The models are here; the data are
// read from NIST's own files, which are not part of this project.
#pragma once
#include <array>
#include <string>
#include <vector>

#include "problem.h"

namespace problems {

struct NistSet {
  Problem problem;  // Model minus observation, from the first start.
  std::array<Vector, 2> starts;
  Vector certified_values;
  Vector certified_errors;
  double certified_sum_of_squares = 0;
};

// The 27 names, "Bennett5" to "Thurber".
std::vector<std::string> nist_names();

// Reads <folder>/<name>.dat. Throws std::runtime_error if it is absent or malformed.
NistSet read_nist(const std::string& folder, const std::string& name);

// The digits to which the worst entry agrees: NIST's log relative error. 0 for NaN.
double correct_digits(const Vector& values, const Vector& certified);

}  // namespace problems
