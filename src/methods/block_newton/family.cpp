#include "methods/block_newton/block_newton.h"
#include "methods/families.h"

namespace rootward {

const Family& block_newton_family() {
  static constexpr std::array kMethods{
      MethodEntry{"block-newton", kMinimization, 0, create_method<BlockNewton>}};
  static constexpr Family kFamily{kMethods, {}};
  return kFamily;
}

}  // namespace rootward
