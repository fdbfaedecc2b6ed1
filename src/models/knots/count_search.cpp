#include "models/knots/count_search.h"

namespace rootward::knots {

std::optional<Index> CountSearch::next(Index count, double error) {
  constexpr double kSlack = 0.03;  // So small a saving of knots is not worth another solve.
  const bool passes = error <= tolerance_;
  (passes ? passing_ : failing_) = count;
  const bool is_bracketed = passing_ <= most_;
  const auto gap = static_cast<double>(passing_ - failing_);
  if (gap <= (is_bracketed ? std::max(1.0, kSlack * static_cast<double>(passing_)) : 1)) return {};

  const auto elements = static_cast<double>(count + 1);
  const bool is_order_trusted = order_ > 0 && ++rounds_ <= 4;
  const double observed = std::log(last_error_ / error) / std::log(elements / last_elements_);
  const double order = is_order_trusted ? order_ : observed > 0.01 ? std::min(observed, 8.0) : 1;
  last_elements_ = elements;
  last_error_ = error;
  const double factor = std::pow(1.005 * error / tolerance_, 1 / order);
  if (passes && is_order_trusted && factor > 1 - kSlack) return {};

  double wanted = std::ceil(elements * std::min(factor, is_order_trusted ? 64.0 : 4.0)) - 1;
  if (!is_order_trusted) {
    // Whatever the estimate, the bracket shrinks or the count grows by a fixed share.
    const auto low = static_cast<double>(failing_);
    wanted = is_bracketed ? std::clamp(wanted, low + gap / 4, low + 3 * gap / 4)
                          : std::max(wanted, 1.25 * elements);
  }
  return std::clamp(static_cast<Index>(wanted), failing_ + 1, passing_ - 1);
}

}  // namespace rootward::knots
