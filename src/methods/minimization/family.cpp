#include "methods/families.h"
#include "methods/minimization/arc.h"
#include "methods/minimization/descent.h"
#include "methods/minimization/options.h"

namespace rootward {
namespace {

template <bool kUsesHessian>
std::unique_ptr<Method> create_descent(Context& context) {
  return std::make_unique<Descent>(context, kUsesHessian);
}

constexpr std::array kMethods{
    MethodEntry{"auto", kMinimization, kTakesBounds, create_descent<true>},
    MethodEntry{"lbfgs", kMinimization, kTakesBounds, create_descent<false>},
    MethodEntry{"arc", kMinimization, 0, create_method<Arc>},
};
constexpr std::array kOptions{&kOrder, &kRegularization, &kLbfgsMemory};

}  // namespace

const Family& minimization_family() {
  static constexpr Family kFamily{kMethods, kOptions};
  return kFamily;
}

}  // namespace rootward
