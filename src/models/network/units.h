#pragma once

#include <vector>

#include "models/table.h"

namespace rootward {

// The units of a table's columns: a value is shift + scale * its standard form.
struct Units {
  explicit Units(Index columns) : shift(columns, 0), scale(columns, 1) {}
  // Gives each column a mean square of one, about its mean if `is_centred`.
  Units(const Table& table, bool is_centred);

  bool operator==(const Units&) const = default;
  // Fills `standard` from the table's rows, beginning at `first_row`.
  void standardize(const Table& table, Index first_row, Matrix standard) const;
  double mean_scale() const;

  std::vector<double> shift;
  std::vector<double> scale;
};

}  // namespace rootward
