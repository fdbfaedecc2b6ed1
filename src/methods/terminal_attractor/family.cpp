#include "methods/families.h"
#include "methods/terminal_attractor/options.h"
#include "methods/terminal_attractor/terminal_attractor.h"

namespace rootward {

const Family& terminal_attractor_family() {
  static constexpr std::array kMethods{
      MethodEntry{"terminal-attractor", kAllKinds, 0, create_method<TerminalAttractor>}};
  static constexpr std::array kOptions{&kSchedule,      &kMinimumValue,   &kObjectiveTolerance,
                                       &kGradientFloor, &kHessianBound,   &kExcessBound,
                                       &kDescentRate,   &kDescentExponent};
  static constexpr Family kFamily{kMethods, kOptions};
  return kFamily;
}

}  // namespace rootward
