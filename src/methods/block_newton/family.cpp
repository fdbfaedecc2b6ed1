#include "methods/families.h"

namespace rootward {

const Family& block_newton_family() {
  static constexpr Family kFamily{};
  return kFamily;
}

}  // namespace rootward
