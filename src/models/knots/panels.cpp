#include "models/knots/panels.h"

#include <numeric>

#include "models/knots/chebyshev.h"
#include "models/knots/equidistribution.h"

namespace rootward::knots {
namespace {

constexpr double kAccuracy = 1e-14;
constexpr double kLargestNoise = 1e-6;  // Relative; single precision is within it.
constexpr Index kMaxAddedPanels = 1 << 16;

struct Candidate {
  double left, right;
  // Of the panel that was halved to make this one and the next (1) or the one before (-1).
  int sibling = 0;
  std::array<double, kRoleCount> parent_tails{};
};

using Interpolants = std::array<Chebyshev::Interpolant, kRoleCount>;

class Sampler {
 public:
  Sampler(const Description& description, Evaluator& evaluator, void* user)
      : description_(description),
        evaluator_(evaluator),
        user_(user),
        span_(description.upper - description.lower),
        is_equation_(description.task == Task::kEquation) {}

  Panels run(Index initial) {
    Points edges;
    spread_knots({description_.lower, description_.upper}, {0, 1}, description_.pins,
                 initial - 1 + length(description_.pins), edges);
    for (Index i = 1; i < length(edges); ++i) pending_.push_back({edges[i - 1], edges[i]});
    panels_.initial_count = length(pending_);
    const Index budget = length(pending_) + kMaxAddedPanels;
    panels_.list.reserve(2 * pending_.size());
    for (int level = 0; !pending_.empty(); ++level) {
      interpolate_pending();
      if (level == 0) measure_sizes();
      std::vector<Candidate> next;
      for (Index i = 0; i < length(pending_); ++i) {
        const Index total = length(panels_.list) + length(next) + length(pending_) - i;
        if (total >= budget || is_resolved(i)) {
          accept(pending_[i], interpolants_[i]);
        } else {
          split(i, level, next);
        }
      }
      pending_.swap(next);
    }
    std::ranges::sort(panels_.list, {}, &Panel::left);
    if (panels_.source_size > 0) panels_.uncertainty /= panels_.source_size;
    return std::move(panels_);
  }

 private:
  void sample(Role role) {
    const Curve& curve = description_.curves[role];
    std::int32_t code = 0;
    const bool is_finite = evaluator_.call(curve.name, values_, [&](void*) {
      return code = curve.function(length(points_), points_.data(), values_.data(), user_);
    });
    if (code != 0) fail(Status::kEvaluationFailed, "%s", evaluator_.fault().text());
    if (!is_finite) {
      const Index entry = first_non_finite(values_);
      fail(Status::kEvaluationFailed, "%s(%.15g) is %s; it must be finite inside the interval",
           curve.name, points_[entry], std::isnan(values_[entry]) ? "NaN" : "infinite");
    }
    for (Index i = 0; role != kSource && i < length(values_); ++i) {
      if (role == kDiffusion ? values_[i] <= 0 : values_[i] < 0) {
        fail(Status::kInvalidArgument, "%s(%.15g) = %g; it must %s", curve.name, points_[i],
             values_[i], role == kDiffusion ? "be positive" : "not be negative");
      }
      if (!is_equation_) values_[i] *= values_[i];
    }
  }

  void interpolate_pending() {
    constexpr Index kPoints = Chebyshev::kPoints;
    const Index count = length(pending_);
    points_.resize(count * kPoints);
    values_.resize(count * kPoints);
    interpolants_.assign(count, {});
    for (Index i = 0; i < count; ++i) {
      chebyshev_.place(pending_[i].left, pending_[i].right, &points_[i * kPoints]);
    }
    for (const Role role : {kSource, kDiffusion, kReaction}) {
      const Curve& curve = description_.curves[role];
      if (curve.function != nullptr) sample(role);
      for (Index i = 0; i < count; ++i) {
        Chebyshev::Interpolant& interpolant = interpolants_[i][role];
        if (curve.function != nullptr) {
          interpolant = chebyshev_.interpolate(&values_[i * kPoints]);
        } else {
          interpolant.polynomial.coefficients[0] = curve.constant;
        }
      }
    }
  }

  // What a change of 1 in a function, across this panel, does to the solution in its norm.
  double reach(Role role, const Candidate& panel) const {
    const double share = (panel.right - panel.left) / span_;
    if (role != kSource) return share;
    if (!is_equation_) return std::sqrt(share);
    double distance = span_;
    if (description_.ends[0].is_dirichlet()) distance = panel.right - description_.lower;
    if (description_.ends[1].is_dirichlet()) {
      distance = std::min(distance, description_.upper - panel.left);
    }
    return share * std::sqrt(distance / span_);
  }

  // Squares add in a fit, and magnitudes in an equation.
  double join(Role role, double total, double part) const {
    return role == kSource && !is_equation_ ? std::hypot(total, part) : total + part;
  }

  void measure_sizes() {
    for (Index i = 0; i < length(pending_); ++i) {
      for (const Role role : {kSource, kReaction}) {
        const double part = interpolants_[i][role].size() * reach(role, pending_[i]);
        sizes_[role] = join(role, sizes_[role], part);
      }
    }
  }

  bool is_resolved(Index index) const {
    const Candidate& panel = pending_[index];
    const double width = panel.right - panel.left;
    const double distance = std::max(std::abs(panel.left), std::abs(panel.right));
    if (width <= 4 * least_width(distance, span_)) return true;
    return std::ranges::all_of(std::array{kSource, kDiffusion, kReaction}, [&](Role role) {
      const Chebyshev::Interpolant& own = interpolants_[index][role];
      const double size = role == kDiffusion ? own.lowest : sizes_[role];
      const double rounding =
          4 * kEpsilon * (own.size() + (own.highest - own.lowest) * (distance / width));
      if (own.error <= rounding || own.error * reach(role, panel) <= kAccuracy * size) return true;
      // Noise does not shrink in either half of a panel; a kink or a jump leaves one half smooth.
      const double lesser = std::min(own.tail, interpolants_[index + panel.sibling][role].tail);
      return panel.sibling != 0 && lesser > panel.parent_tails[role] / 16 &&
             own.error <= kLargestNoise * std::max(size, own.size());
    });
  }

  void split(Index index, int level, std::vector<Candidate>& next) const {
    Candidate rest{pending_[index].left, pending_[index].right};
    const bool is_first = rest.left == description_.lower;
    // Trouble that stays at an end is a singularity: approach it many halvings at a time.
    if (level >= 3 && (is_first || rest.right == description_.upper)) {
      for (int k = 0; k < 16; ++k) {
        const double middle = std::midpoint(rest.left, rest.right);
        if (k > 0 && middle - rest.left <= 2 * least_width(middle, span_)) break;
        next.push_back(is_first ? Candidate{middle, rest.right} : Candidate{rest.left, middle});
        (is_first ? rest.right : rest.left) = middle;
      }
      next.push_back(rest);
      return;
    }
    const Interpolants& own = interpolants_[index];
    const std::array tails{own[kSource].tail, own[kDiffusion].tail, own[kReaction].tail};
    const double middle = std::midpoint(rest.left, rest.right);
    next.push_back({rest.left, middle, 1, tails});
    next.push_back({middle, rest.right, -1, tails});
  }

  void accept(const Candidate& candidate, const Interpolants& interpolants) {
    Panel& panel = panels_.list.emplace_back(Panel{candidate.left, candidate.right, {}});
    for (const Role role : {kSource, kDiffusion, kReaction}) {
      const Chebyshev::Interpolant& own = interpolants[role];
      // A polynomial through a jump overshoots, and could make a coefficient negative.
      const bool is_wild = own.tail > 1e-3 * (role == kDiffusion ? own.lowest : own.size());
      // At a singular end, the mean would be that of the outermost point alone.
      const bool is_singular =
          is_wild && (panel.left == description_.lower || panel.right == description_.upper);
      panel.curves[role] =
          is_wild ? Polynomial{{is_singular ? own.middle : own.mean}} : own.polynomial;
      if (role != kSource) continue;
      const double size = is_singular ? std::abs(own.middle) : own.size();
      const double error = is_wild ? std::min(size, (own.highest - own.lowest) / 4) : own.tail;
      const double doubt = reach(role, candidate) * error;
      panels_.source_size = join(role, panels_.source_size, reach(role, candidate) * size);
      panels_.uncertainty = std::hypot(panels_.uncertainty, doubt);
      if (doubt > worst_doubt_) panels_.uncertain_at = candidate.left;
      worst_doubt_ = std::max(worst_doubt_, doubt);
    }
  }

  const Description& description_;
  Evaluator& evaluator_;
  void* user_;
  double span_;
  bool is_equation_;
  Chebyshev chebyshev_;
  std::vector<Candidate> pending_;
  std::vector<Interpolants> interpolants_;
  Points points_, values_;
  std::array<double, kRoleCount> sizes_{};
  double worst_doubt_ = 0;
  Panels panels_;
};

}  // namespace

Panels sample_panels(const Description& description, Index initial, Evaluator& evaluator,
                     void* user) {
  return Sampler(description, evaluator, user).run(initial);
}

Points Panels::edges() const {
  Points lefts(list.size());
  std::ranges::transform(list, lefts.begin(), &Panel::left);
  return lefts;
}

std::vector<Jump> Panels::jumps(Role role) const {
  const double lower = list.front().left, upper = list.back().right;
  const double radius = 1e-9 * (upper - lower) + 1e4 * kEpsilon * std::abs(lower);
  std::vector<Jump> found;
  for (Index p = 1; p < length(list); ++p) {
    const double x = list[p].left;
    const double before = list[p - 1].curves[role](1), after = list[p].curves[role](-1);
    // Ratios matter in a coefficient, and differences in a function to approximate.
    const double size = std::abs(after - before) / (role == kSource ? 1 : before + after);
    if (size < 100 * kLargestNoise || x - lower < radius || upper - x < radius) continue;
    if (found.empty() || x - found.back().left > radius) found.push_back({x, x, 0});
    found.back().right = x;
    found.back().size += size;
  }
  std::ranges::stable_sort(found, std::greater{}, &Jump::size);
  return found;
}

}  // namespace rootward::knots
