#pragma once

#include "base/failure.h"
#include "models/collocation/description.h"

namespace rootward::collocation {

// The gate to one solver's calls of the user's functions.
struct Callbacks {
  // Runs invoke(), which must fill `output` for the points z. False if the function declined, in
  // which case the output is NaN, or if an entry is not finite. A request to stop is thrown.
  template <class Invoke>
  bool call(const char* name, const double* z, Vector output, Invoke invoke) {
    std::ranges::fill(output, kNaN);
    return accepts(name, invoke(), z, output);
  }
  bool accepts(const char* name, std::int32_t code, const double* z, Vector output);
  // Throws EVALUATION_FAILED with the fault.
  [[noreturn]] void give_up(const char* advice) const;

  const Description& description;
  void* const& user;
  Message fault = {};  // Why the last call that failed did.
};

}  // namespace rootward::collocation
