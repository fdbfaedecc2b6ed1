#include "methods/families.h"
#include "methods/least_squares/fit.h"

namespace rootward {
namespace {

template <FitStrategy kStrategy>
std::unique_ptr<Method> create_fit(Context& context) {
  return std::make_unique<Fit>(context, kStrategy);
}

constexpr std::array kMethods{
    MethodEntry{"auto", kLeastSquares, kTakesBounds | kRunsDistributed,
                create_fit<FitStrategy::kCorrected>},
    MethodEntry{"lm", kLeastSquares, kTakesBounds | kRunsDistributed,
                create_fit<FitStrategy::kGeodesic>},
};
constexpr std::array kOptions{&kGeodesicAcceleration, &kInnerSolver};
constexpr Family kFamily{kMethods, kOptions};

}  // namespace

const Family& least_squares_family() { return kFamily; }

}  // namespace rootward
