#pragma once

#include <optional>

#include "base/views.h"

namespace rootward::knots {

// Looks for the fewest knots that meet a tolerance, from the errors of the counts tried so far.
class CountSearch {
 public:
  CountSearch() = default;
  // The error falls as the number of elements to the power `order`; 0 if that is not known.
  CountSearch(double tolerance, double order, Index fewest, Index most)
      : tolerance_(tolerance),
        order_(order),
        failing_(fewest - 1),
        passing_(most + 1),
        most_(most) {}

  // The count to try after this one, or none if the search is over.
  std::optional<Index> next(Index count, double error);

 private:
  double tolerance_ = 0;
  double order_ = 0;
  Index failing_ = 0;  // The largest count known to fail.
  Index passing_ = 0;  // The smallest known to pass.
  Index most_ = 0;
  int rounds_ = 0;
  double last_elements_ = 0;
  double last_error_ = 0;
};

}  // namespace rootward::knots
