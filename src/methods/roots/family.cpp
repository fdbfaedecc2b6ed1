#include "methods/families.h"

namespace rootward {

const Family& roots_family() {
  static constexpr Family kFamily{};
  return kFamily;
}

}  // namespace rootward
