#include "methods/families.h"

namespace rootward {

const Family& minimization_family() {
  static constexpr Family kFamily{};
  return kFamily;
}

}  // namespace rootward
