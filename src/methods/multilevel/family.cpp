#include "methods/families.h"
#include "methods/multilevel/multilevel.h"

namespace rootward {
namespace {

constexpr std::array kMethods{
    MethodEntry{"multilevel", kMinimization, 0, create_method<Multilevel>},
};
constexpr std::array kOptions{&kVariant, &kCoherence, &kSmoothingIterations, &kRecursionThreshold,
                              &kNestedStart};

}  // namespace

const Family& multilevel_family() {
  static constexpr Family kFamily{kMethods, kOptions};
  return kFamily;
}

}  // namespace rootward
