#include "models/collocation/grading.h"

#include <map>

#include "linalg/vectors.h"

namespace rootward::collocation {
namespace {

constexpr double kFinest = 1e-8;

// (e^x - 1) / x.
double relative_growth(double x) { return x == 0 ? 1 : std::expm1(x) / x; }

}  // namespace

// The scale is linear in the position between nodes, so it is exponential in the share.
Grading::Grading(Values positions, Values scales)
    : positions_(std::move(positions)), spacings_(std::move(scales)), shares_(positions_.size()) {
  const Index last = length(positions_) - 1;
  const auto gap = [&](Index i) { return positions_[i + 1] - positions_[i]; };
  for (Index i = 0; i < last; ++i)
    spacings_[i + 1] = std::min(spacings_[i + 1], spacings_[i] + gap(i));
  for (Index i = last - 1; i >= 0; --i)
    spacings_[i] = std::min(spacings_[i], spacings_[i + 1] + gap(i));
  for (Index i = 0; i < last; ++i) {
    const double mean = spacings_[i] * relative_growth(std::log(spacings_[i + 1] / spacings_[i]));
    shares_[i + 1] = shares_[i] + gap(i) / mean;
  }
  const double total = shares_[last];
  spacing_per_scale_ = total;
  for (double& share : shares_) share /= total;
  for (double& spacing : spacings_) spacing *= total;
}

Grading Grading::towards_ends(double finest) {
  return {{0, kCoarsest, 1 - kCoarsest, 1}, {finest, kCoarsest, kCoarsest, finest}};
}

Grading Grading::following(ConstVector positions, ConstMatrix jets) {
  const auto [lowest, highest] = std::ranges::minmax(jets.column(0));
  Values nodes{0};
  Values scales{kCoarsest};
  for (Index i = 0; i < length(positions); ++i) {
    if (positions[i] <= nodes.back() || positions[i] >= 1) continue;
    const double scale = std::sqrt((highest - lowest) / std::abs(jets(i, 2))) / 2;
    nodes.push_back(positions[i]);
    scales.push_back(scale < kCoarsest ? std::max(scale, kFinest) : kCoarsest);
  }
  nodes.push_back(1);
  scales.push_back(kCoarsest);
  return {std::move(nodes), std::move(scales)};
}

Grading Grading::refined(ConstVector positions, ConstVector misses) const {
  const double worst = max_abs(misses);
  std::map<double, double> scale_at;
  for (Index i = 0; i < length(positions_); ++i)
    scale_at[positions_[i]] = spacings_[i] / spacing_per_scale_;
  for (Index i = 0; i < length(positions); ++i) {
    if (std::abs(misses[i]) < 0.5 * worst) continue;
    const Index k = std::upper_bound(positions_.begin() + 1, positions_.end() - 1, positions[i]) -
                    positions_.begin() - 1;
    const double scale =
        std::lerp(spacings_[k], spacings_[k + 1],
                  (positions[i] - positions_[k]) / (positions_[k + 1] - positions_[k])) /
        spacing_per_scale_;
    scale_at[positions[i]] = std::max(scale / 16, kFinest);
  }
  Values nodes;
  Values scales;
  for (const auto& [node, scale] : scale_at) {
    nodes.push_back(node);
    scales.push_back(scale);
  }
  return {std::move(nodes), std::move(scales)};
}

Index Grading::segment(double share) const {
  return std::upper_bound(shares_.begin() + 1, shares_.end() - 1, share) - shares_.begin() - 1;
}

double Grading::spacing(double share) const {
  const Index i = segment(share);
  const double part = (std::clamp(share, 0.0, 1.0) - shares_[i]) / (shares_[i + 1] - shares_[i]);
  return is_uniform() ? 1 : spacings_[i] * std::pow(spacings_[i + 1] / spacings_[i], part);
}

double Grading::position(double share) const {
  if (is_uniform()) return share;
  if (share <= 0) return share * spacings_.front();
  if (share >= 1) return 1 + (share - 1) * spacings_.back();
  const Index i = segment(share);
  return positions_[i] + (share - shares_[i]) * spacings_[i] *
                             relative_growth(std::log(spacing(share) / spacings_[i]));
}

}  // namespace rootward::collocation
