#include "methods/families.h"
#include "methods/minimization/arc.h"
#include "methods/minimization/descent.h"
#include "methods/minimization/options.h"
#include "methods/multilevel/multilevel.h"

namespace rootward {
namespace {

std::unique_ptr<Method> create_default(Context& context) {
  auto descent = std::make_unique<Descent>(context, true);
  if (context.problem.attachment<Hierarchy>() == nullptr) return descent;
  return prefer_multilevel(context, std::move(descent));
}

std::unique_ptr<Method> create_lbfgs(Context& context) {
  return std::make_unique<Descent>(context, false);
}

constexpr std::array kMethods{
    MethodEntry{"auto", kMinimization, kTakesBounds, create_default},
    MethodEntry{"lbfgs", kMinimization, kTakesBounds, create_lbfgs},
    MethodEntry{"arc", kMinimization, 0, create_method<Arc>},
};
constexpr std::array kOptions{&kOrder, &kRegularization, &kLbfgsMemory};

}  // namespace

const Family& minimization_family() {
  static constexpr Family kFamily{kMethods, kOptions};
  return kFamily;
}

}  // namespace rootward
