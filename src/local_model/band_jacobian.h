#pragma once

#include <optional>

#include "linalg/band.h"
#include "local_model/jacobian.h"

namespace rootward {

class BandJacobian final : public Jacobian {
 public:
  explicit BandJacobian(const Environment& environment);

  void forget() override;
  bool evaluate(ConstVector x, ConstVector f, Accuracy accuracy) override;
  void blame() override;
  void apply(ConstVector v, Vector out) override;
  void apply_transposed(ConstVector u, Vector out) override;
  void row_sizes(ConstVector v, Vector out, bool is_thorough) override;
  void column_peaks(ConstVector weights, Vector out) override;
  void column_norms(Vector out) override;

  BandView band() const { return band_; }

 private:
  Vector stored_column(Index j) const {
    return view(&band_(band_.first_row(j), j), band_.end_row(j) - band_.first_row(j));
  }

  Evaluator& evaluator_;
  Buffer entries_;
  BandView band_;
  Buffer slopes_;
  std::optional<Differences> differences_;
};

}  // namespace rootward
