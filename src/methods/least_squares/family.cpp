#include "methods/families.h"

namespace rootward {

const Family& least_squares_family() {
  static constexpr Family kFamily{};
  return kFamily;
}

}  // namespace rootward
