#include "methods/families.h"
#include "methods/roots/options.h"
#include "methods/roots/plain_iteration.h"
#include "methods/roots/root_finder.h"

namespace rootward {
namespace {

using Rule = PlainIteration::Rule;

// One of the paper's methods: its plain iteration if step_size is set, and else safeguarded.
template <Rule kRule>
class PaperMethod final : public Method {
 public:
  explicit PaperMethod(Context& context)
      : context_(context),
        safeguarded_(context,
                     kRule == Rule::kBroyden ? RootStrategy::kBroyden : RootStrategy::kNewton),
        plain_(context, kRule, safeguarded_.linearization(), safeguarded_.test()) {}

  void start() override {
    is_plain_ = kRule == Rule::kGradient || context_.options.find(kStepSize);
    if (is_plain_) {
      safeguarded_.forget_factors();
      plain_.start();
    } else {
      plain_.forget_factors();
      safeguarded_.start();
    }
  }
  Status step() override { return is_plain_ ? plain_.step() : safeguarded_.step(); }

 private:
  Context& context_;
  RootFinder safeguarded_;
  PlainIteration plain_;
  bool is_plain_ = false;
};

std::unique_ptr<Method> create_levenberg_marquardt(Context& context) {
  return std::make_unique<RootFinder>(context, RootStrategy::kNewton);
}

constexpr std::array kMethods{
    MethodEntry{"auto", kRoots, kTakesBounds | kRunsDistributed, create_method<RootFinder>},
    MethodEntry{"broyden", kRoots, kRunsDistributed, create_method<PaperMethod<Rule::kBroyden>>},
    MethodEntry{"newton", kRoots, kRunsDistributed, create_method<PaperMethod<Rule::kNewton>>},
    MethodEntry{"gradient", kRoots, kRunsDistributed, create_method<PaperMethod<Rule::kGradient>>},
    MethodEntry{"lm", kRoots, kTakesBounds | kRunsDistributed, create_levenberg_marquardt},
};
constexpr std::array kOptions{&kRestarts, &kHistory, &kRcond, &kReuseJacobian};
constexpr Family kFamily{kMethods, kOptions};

}  // namespace

const Family& roots_family() { return kFamily; }

}  // namespace rootward
