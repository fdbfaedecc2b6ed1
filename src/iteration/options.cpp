#include "iteration/options.h"

namespace rootward {

void Options::set(const Option& option, double value) {
  const auto found = std::ranges::find(settings_, &option, &Setting::option);
  if (found == settings_.end()) {
    settings_.push_back({&option, value});
  } else {
    found->value = value;
  }
}

}  // namespace rootward
