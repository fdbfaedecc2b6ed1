#include "methods/families.h"
#include "methods/multilevel_lm/two_level.h"

namespace rootward {

const Family& multilevel_lm_family() {
  using namespace multilevel_lm;
  static constexpr std::array kMethods{
      MethodEntry{"multilevel", kLeastSquares, 0, create_method<TwoLevel>}};
  static constexpr std::array kOptions{&kCoarseModel,      &kCouplingThreshold,  &kInterpolation,
                                       &kStateRestriction, &kResidualCorrection, &kSharedDamping};
  static constexpr Family kFamily{kMethods, kOptions};
  return kFamily;
}

}  // namespace rootward
