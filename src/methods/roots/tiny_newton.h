#pragma once

#include "iteration/root_test.h"

namespace rootward {

// Plain Newton steps for a small dense square system, on an inline LU. A solve here takes a few
// hundred nanoseconds; at the first real difficulty the general search takes over.
class TinyNewton {
 public:
  virtual ~TinyNewton() = default;

  // Null unless the problem suits.
  static std::unique_ptr<TinyNewton> create(Context& context, RootTest& test);

  // With `reuses_jacobian`, the first step uses the last solve's matrix.
  virtual void begin(bool reuses_jacobian) = 0;
  // One iteration: CONTINUE, an ending, or kGivesUp.
  virtual Status step() = 0;
  static constexpr Status kGivesUp = Status::kUnsupported;
};

}  // namespace rootward
