#include "methods/families.h"

namespace rootward {

const Family& terminal_attractor_family() {
  static constexpr Family kFamily{};
  return kFamily;
}

}  // namespace rootward
