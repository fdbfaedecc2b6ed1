#include "methods/families.h"

namespace rootward {

const Family& multilevel_lm_family() {
  static constexpr Family kFamily{};
  return kFamily;
}

}  // namespace rootward
