// The damped block Newton method of Herrera, Cai, Doktorova and Falgout, "Convergence Analysis for
// 1D Neural Network Method". The spline is the network sum of c_j relu(x - b_j); a step solves for
// the weights c, then takes a Newton step in the knots b with c held.
#include <functional>

#include "base/random.h"
#include "linalg/tridiagonal.h"
#include "models/knots/knot_method.h"
#include "models/knots/methods.h"
#include "models/knots/newton.h"

namespace rootward::knots {
namespace {

// Relative to the slope and the curvature that the range of the values suggests.
constexpr double kDeadBend = 3e-10;
constexpr double kFlatResidual = 3e-6;
constexpr int kMaxHalvings = 30;

class DampedBlockNewton final : public KnotMethod {
 public:
  explicit DampedBlockNewton(Context& context) : KnotMethod(context) {
    if (model_.is_adaptive()) {
      fail(Status::kUnsupported,
           "method \"block-newton\" needs a number of knots; \"auto\" takes a tolerance");
    }
  }

  Index default_iteration_limit() const override { return 1000; }

 private:
  void prepare() override {
    const Options& options = context_.options;
    const bool ends_in_dirichlet =
        model_.description.task == Task::kEquation && model_.description.ends[1].is_dirichlet();
    penalty_ = ends_in_dirichlet ? options.real(kPenalty) : 0;
    is_constrained_ = ends_in_dirichlet && penalty_ == 0;
    fixing_ = options.choice<Fixing>(kFixing);
    step_size_ = options.find(kStepSize);
    random_ = RandomStream(options.integer(kRedistributionSeed));
    newton_.emplace(functional(), pins_, 0);
  }
  void begin(Index /*count*/) override { draws_ = 0; }

  // The penalty shapes the iteration; the spline that the user sees meets its end exactly.
  void evaluate(Spline& spline, Values values) {
    if (penalty_ > 0) return integrals_->evaluate_with_penalty(spline, values, penalty_);
    functional().evaluate(spline, values);
  }

  Status improve() override {
    network_.knots = current_.knots;
    evaluate(network_, Values::kOptimal);
    find_direction();
    const double fraction = step_size_ ? *step_size_ : damped_fraction();
    Index draws = draws_;
    move_and_redistribute(fraction, draws);
    functional().evaluate(trial_);
    if (!std::isfinite(trial_.energy)) trial_ = current_;
    const bool has_moved = trial_.knots != current_.knots;
    std::swap(current_, trial_);
    draws_ = draws;
    if (newton_->is_minimum(current_, 1e-8)) return Status::kOk;
    if (has_moved) return Status::kContinue;
    return context_.progress.give_up(
        Status::kStalled,
        "no knot moves, but the knots are not at a minimum; %" PRId64 " of %" PRId64
        " are fixed (see \"fixing\"); \"auto\" goes further",
        current_.interior_count() - length(active_), current_.interior_count());
  }

  // Whether a knot may move. `mass` is the integral of r to its right.
  bool passes_fixing(Index j, double mass) const {
    const Node& node = network_.nodes[j];
    const double left = network_.width(j - 1), right = network_.width(j);
    const double curvature = node.bend * node.residual + square(node.bend) * mass;
    const double bending = node.diffusion * square(node.bend);
    if (fixing_ == Fixing::kSufficient) return curvature >= bending / 2 * (1 / left + 1 / right);
    if (fixing_ == Fixing::kSlides)
      return std::abs(curvature) >= 1.5 * bending / std::min(left, right);
    return fixing_ == Fixing::kNone || curvature > 0;
  }

  void find_active_knots() {
    const auto [lowest, highest] = std::ranges::minmax(network_.values);
    const double span = network_.knots.back() - network_.knots.front();
    dead_bend_ = kDeadBend * (highest - lowest) / span;
    const double flat_residual = kFlatResidual * (highest - lowest) / square(span);
    active_.clear();
    double mass = 0;
    for (Index j = network_.interior_count(); j > 0; --j) {
      const Node& node = network_.nodes[j];
      mass += network_.elements[j].mass();
      if (std::abs(node.bend) <= dead_bend_ || is_pinned(pins_, network_.knots[j])) continue;
      // Without reaction, the block is singular in a knot where the residual vanishes.
      const bool is_flat = mass == 0 && std::abs(node.residual) <= flat_residual * node.diffusion;
      if (!is_flat && passes_fixing(j, mass)) active_.push_back(j);
    }
    std::ranges::reverse(active_);
  }

  // The knots' block is dense, but tridiagonal in the running sums y of c_j db_j.
  void find_direction() {
    find_active_knots();
    const Index count = length(active_), last = network_.element_count();
    moves_.assign(last + 1, 0);
    if (count == 0) return;
    Points diagonal(count), beside(count), y(count), imbalances(count + 1);
    double mass = is_constrained_ ? 0 : network_.end_stiffness[1], next_ratio = 0;
    for (Index k = count - 1, e = last - 1; k >= 0; --k) {
      for (; e >= active_[k]; --e) mass += network_.elements[e].mass();
      const Node& node = network_.nodes[active_[k]];
      const double ratio = node.residual / node.bend;
      imbalances[k] = node.imbalance;
      diagonal[k] = std::exchange(mass, 0) + ratio + next_ratio;
      beside[k] = -std::exchange(next_ratio, ratio);
      y[k] = imbalances[k] - imbalances[k + 1];
    }
    for (Index k = 0; data_ && k < count; ++k) diagonal[k] += data_->samples().ridge;
    Points below = beside;
    if (!solve_tridiagonal(below, diagonal, beside, y) || !all_finite(y)) return;
    double decrease = 0;
    for (Index k = count - 1; k >= 0; --k) {
      if (k > 0) y[k] -= y[k - 1];
      decrease += imbalances[k] * y[k];
    }
    const double sign = decrease < 0 && !step_size_ ? -1 : 1;
    for (Index k = 0; k < count; ++k)
      moves_[active_[k]] = sign * y[k] / network_.nodes[active_[k]].bend;
  }

  // The network with its knots moved and its weights kept. Knots may cross, or leave the interval.
  void move_network(double fraction) {
    const double lower = network_.knots.front(), upper = network_.knots.back();
    double value = network_.values[0], slope = network_.elements[0].slope;
    std::vector<std::pair<double, double>> neurons;
    for (Index j = 1; j < network_.element_count(); ++j) {
      const double knot = network_.knots[j] + fraction * moves_[j], bend = network_.nodes[j].bend;
      if (knot > lower && knot < upper) neurons.emplace_back(knot, bend);
      if (knot > lower) continue;
      slope += bend;
      if (network_.end_stiffness[0] < kInfinity) value += bend * (lower - knot);
    }
    if (!std::ranges::is_sorted(neurons)) std::ranges::sort(neurons);
    neurons.emplace_back(upper, 0);
    trial_.knots = {lower};
    trial_.values = {value};
    for (const auto& [knot, bend] : neurons) {
      if (knot > trial_.knots.back()) {
        trial_.values.push_back(trial_.values.back() + slope * (knot - trial_.knots.back()));
        trial_.knots.push_back(knot);
      }
      slope += bend;
    }
  }

  // Halves the step until J does not rise. An exact end cannot be kept with c held, so there c
  // is solved for again.
  double damped_fraction() {
    double fraction = 1;
    for (int k = 0; k < kMaxHalvings && !active_.empty(); ++k, fraction /= 2) {
      move_network(fraction);
      evaluate(trial_, is_constrained_ ? Values::kOptimal : Values::kGiven);
      if (trial_.energy <= network_.energy + network_.noise) return fraction;
    }
    return 0;
  }

  // A knot that is dead, has left the interval or has met another halves a random element.
  void move_and_redistribute(double fraction, Index& draws) {
    const Index count = network_.interior_count();
    const double lower = network_.knots.front(), upper = network_.knots.back();
    const auto is_roomy = [&](double left, double right) {
      return right - left > least_width(left, upper - lower);
    };
    Points moved, &knots = trial_.knots;
    for (Index j = 1; j <= count; ++j) {
      const double knot = network_.knots[j] + fraction * moves_[j];
      const bool is_alive = std::abs(network_.nodes[j].bend) > dead_bend_ || network_.is_exact;
      const auto pin = std::ranges::lower_bound(pins_, knot - least_width(knot, upper - lower));
      if (is_alive && is_roomy(lower, knot) && is_roomy(knot, pin == pins_.end() ? upper : *pin)) {
        moved.push_back(knot);
      }
    }
    if (!std::ranges::is_sorted(moved)) std::ranges::sort(moved);
    moved.erase(std::unique(moved.begin(), moved.end(), std::not_fn(is_roomy)), moved.end());
    knots = {lower};
    std::ranges::merge(moved, pins_, std::back_inserter(knots));
    knots.push_back(upper);
    const Index kept = length(knots);
    Points rights(knots.begin() + 1, knots.end());
    knots.pop_back();  // Each entry now starts an element, which ends at its entry in `rights`.
    while (length(knots) <= count) {
      const auto e =
          static_cast<Index>(random_.uniform(draws++) * static_cast<double>(knots.size()));
      const double middle = (knots[e] + rights[e]) / 2;
      if (!is_roomy(knots[e], middle)) continue;
      knots.push_back(middle);
      rights.push_back(rights[e]);
      rights[e] = middle;
    }
    std::sort(knots.begin() + kept - 1, knots.end());
    std::ranges::inplace_merge(knots, knots.begin() + kept - 1);
    knots.push_back(upper);
  }

  double penalty_ = 0;
  bool is_constrained_ = false;
  Fixing fixing_ = Fixing::kSign;
  std::optional<double> step_size_;
  RandomStream random_{0};
  Index draws_ = 0;
  std::optional<Newton> newton_;
  Spline network_, trial_;
  std::vector<Index> active_;
  Points moves_;
  double dead_bend_ = 0;
};

}  // namespace

std::unique_ptr<Method> create_damped_block_newton(Context& context) {
  return create_method<DampedBlockNewton>(context);
}

}  // namespace rootward::knots
