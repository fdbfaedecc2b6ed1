#include "methods/roots/tiny_newton.h"

#include "linalg/small_lu.h"
#include "methods/broyden_update.h"

namespace rootward {
namespace {

constexpr int kMostSteps = 40;
// Newton's method often overshoots once on its way in.
constexpr int kMostSetbacks = 2;
constexpr Index kHistory = 16;
constexpr int kLargestUnrolled = 8;
// Above this the general search, which can often do without a factorisation, is the faster.
constexpr Index kLargestOrder = 40;

// Order 0 stands for an order known only at run time.
template <int Order>
class SizedNewton final : public TinyNewton {
 public:
  SizedNewton(Context& context, RootTest& test)
      : context_(context),
        test_(test),
        trial_(context.make_point()),
        jacobian_(order() * order()),
        change_(order()),
        lu_(order()) {
    if (context.problem.jacobian == nullptr)
      differences_.emplace(context.problem, context.spaces, context.bounds, context.evaluator);
    broyden_.reserve(kHistory, order());
    jacobian_cost_ = static_cast<int>(2 + (differences_ ? order() : order() / 8));
  }

  void begin(bool reuses_jacobian) override {
    steps_ = setbacks_ = 0;
    stretch_ = 1;
    least_norm_ = start_norm_ = context_.progress.current.merit;
    start_squares_ = squared_norm(context_.progress.current.x.data());
    next_ = reuses_jacobian ? Next::kOldFactors : Next::kNewJacobian;
    is_reusing_ = reuses_jacobian;
    awaits_test_ = false;
    if (differences_) differences_->forget();
  }

  Status step() override {
    if (!awaits_test_) {
      if (!move()) return kGivesUp;
      const double norm = context_.progress.current.merit;
      const Status status = test_.judge_by_norm(norm);
      if (status != Status::kContinue) return status;
      if (test_.has_tolerance()) {
        if (is_closing_in()) plan_next_step(test_.tolerance() / norm);
        return status;
      }
      awaits_test_ = true;
    }
    return examine();
  }

 private:
  enum class Next { kNewJacobian, kOldFactors, kBroyden };
  static constexpr std::size_t kExtent = Order > 0 ? Order : std::dynamic_extent;
  static constexpr std::size_t kMatrixExtent = Order > 0 ? Order* Order : std::dynamic_extent;

  Index order() const { return Order > 0 ? Order : context_.problem.n; }

  double squared_norm(const double* values) const {
    if (Order == 0) return dot(view(values, order()), view(values, order()));
    double total = 0;
    for (int i = 0; i < Order; ++i) total += square(values[i]);
    return total;
  }

  bool evaluate_jacobian() {
    const Point& current = context_.progress.current;
    if (!differences_)
      return context_.evaluator.call_jacobian(current.x,
                                              std::span<double, kMatrixExtent>(jacobian_));
    return differences_->evaluate(current.x, current.f, Accuracy::kForward,
                                  ColumnLayout::dense({jacobian_.data(), order(), order()}));
  }

  // A long step whose terms far exceed F's may come from a pivot that is only rounding. Out there,
  // rounding would hide that the rows contradict each other.
  bool is_along_null_direction() {
    if (squared_norm(change_.data()) <= 100 * start_squares_) return false;
    measure_terms(change_.data());
    return max_abs(test_.terms()) > 100 * start_norm_;
  }

  // |F| after the step -change_, or infinity.
  [[gnu::always_inline]] double try_step() {
    const double* from = context_.progress.current.x.data();
    double* x = trial_.x.data();
    for (Index j = 0; j < order(); ++j) x[j] = from[j] - change_[j];
    if (!(squared_norm(x) < kInfinity) || is_along_null_direction() ||
        (context_.bounds.any() && context_.bounds.project(trial_.x)) ||
        !context_.evaluator.call_residual(std::span<const double, kExtent>(trial_.x),
                                          std::span<double, kExtent>(trial_.f))) {
      return kInfinity;
    }
    const double squares = squared_norm(trial_.f.data());
    return Space::is_safe_square(squares) ? std::sqrt(squares) : norm(trial_.f);
  }

  bool move() {
    if (steps_ == kMostSteps || setbacks_ > kMostSetbacks) return false;
    Progress& progress = context_.progress;
    if (next_ != Next::kNewJacobian) {
      if (next_ == Next::kOldFactors) lu_.solve(progress.current.f.data(), change_.data());
      trial_.merit = try_step();
      if (!(trial_.merit < progress.current.merit)) next_ = Next::kNewJacobian;
    }
    if (next_ == Next::kNewJacobian) {
      if (!evaluate_jacobian()) return false;
      ++context_.evaluator.counts.factorizations;
      lu_.factor(jacobian_.data(), context_.problem.is_row_major);
      lu_.solve(progress.current.f.data(), change_.data());
      if (stretch_ > 1)
        scale(stretch_, view(change_.data(), order()), view(change_.data(), order()));
      trial_.merit = try_step();
      is_reusing_ = false;
    }
    if (steps_ == 0 && !test_.has_tolerance()) {
      measure_terms(progress.current.x.data());
      test_.renew(progress.current);
    }
    // A leap that raises |F| a hundredfold has left the region that the Jacobian describes.
    if (!(trial_.merit <= 100 * least_norm_) || trial_.merit == kInfinity) return false;
    previous_norm_ = progress.current.merit;
    if (!(trial_.merit < 0.9 * least_norm_)) ++setbacks_;
    least_norm_ = std::min(least_norm_, trial_.merit);
    is_stretched_ = next_ == Next::kNewJacobian && stretch_ > 1;
    stretch_ = next_stretch();
    progress.move_to(trial_);
    ++steps_;
    return true;
  }

  // A step that leaves a good share of F, pointing the same way, has fallen short, as Newton's do
  // on a power or an exponential. The next is lengthened by that share.
  double next_stretch() const {
    const Point& before = context_.progress.current;
    if (trial_.merit < 0.15 * before.merit || trial_.merit > 0.5 * before.merit) return 1;
    const double overlap = dot(view(before.f.data(), order()), view(trial_.f.data(), order()));
    return overlap > 0.9 * before.merit * trial_.merit ? 1 + trial_.merit / before.merit : 1;
  }

  double contraction() const { return context_.progress.current.merit / previous_norm_; }

  // If not, the next step needs a new Jacobian.
  bool is_closing_in() {
    const double enough = differences_ || is_reusing_ ? 0.35 : (Order > 0 ? 0.02 : 0.2);
    if (context_.progress.current.merit <= enough * previous_norm_) return true;
    next_ = Next::kNewJacobian;
    return false;
  }

  // `needed` is the contraction that would finish the solve. The old factors serve if they will
  // get there in fewer steps than a new Jacobian costs, or, with differences, while they gain well.
  void plan_next_step(double needed) {
    const double rate = contraction();
    double reachable = 2;
    for (int k = 1; k < jacobian_cost_; ++k) reachable *= rate;
    const bool is_in_run = next_ == Next::kBroyden;
    if (!(reachable <= needed || is_reusing_ || differences_) ||
        (is_in_run && broyden_.is_full()) || is_stretched_) {
      next_ = Next::kNewJacobian;
    } else if (2 * rate <= needed && !is_in_run) {
      next_ = Next::kOldFactors;
    } else {
      take_broyden_direction(is_in_run);
    }
  }

  void take_broyden_direction(bool is_in_run) {
    if (!is_in_run) {
      for (Index j = 0; j < order(); ++j) broyden_.first()[j] = change_[j];
      broyden_.begin(context_.spaces.unknowns, 1);
    }
    lu_.solve(context_.progress.current.f.data(), broyden_.next().data());
    broyden_.update();
    broyden_.commit();
    for (Index j = 0; j < order(); ++j) change_[j] = broyden_.direction()[j];
    next_ = Next::kBroyden;
  }

  void measure_terms(const double* x) {
    const Index row_step = context_.problem.is_row_major ? order() : 1;
    const Index column_step = context_.problem.is_row_major ? 1 : order();
    for (Index i = 0; i < order(); ++i) {
      double total = 0;
      for (Index j = 0; j < order(); ++j)
        total += std::abs(jacobian_[i * row_step + j * column_step] * x[j]);
      test_.terms()[i] = total;
    }
  }

  Status examine() {
    const Point& current = context_.progress.current;
    test_.remember(current.x);
    const double step_squares = squared_norm(change_.data());
    const double size = squared_norm(current.x.data());
    // The error is about the last step times the contraction. Until that is small the test has no
    // chance.
    const double error_squares = square(std::min(contraction(), 1.0)) * step_squares;
    if (error_squares <= 1e-24 * squared_norm(test_.largest().data())) {
      measure_terms(current.x.data());
      const double level = test_.level(current.f);
      if (test_.is_small(level)) {
        lu_.solve(current.f.data(), trial_.x.data());
        const double correction = squared_norm(trial_.x.data());
        const bool is_settled = (level <= RootTest::kRounded && correction <= 1e-28 * size) ||
                                correction >= step_squares / 4;
        if (is_settled && test_.confirm(current, {false, correction <= 0x1p-72 * size}))
          return test_.succeed();
      }
      if (test_.snap_to_zero(change_, false)) return test_.succeed();
    }
    awaits_test_ = false;
    if (is_closing_in()) plan_next_step(kEpsilon * std::sqrt(size / error_squares));
    return Status::kContinue;
  }

  Context& context_;
  RootTest& test_;
  Point trial_;
  Buffer jacobian_;
  Buffer change_;  // The latest step, negated.
  std::conditional_t<(Order > 0), SmallLu<std::max(Order, 1)>, GaussJordan> lu_;
  std::optional<Differences> differences_;
  SizedBroydenUpdate<Order> broyden_;
  int jacobian_cost_;  // With its factors, in steps.
  Next next_ = Next::kNewJacobian;
  double start_squares_ = 0;  // Of x0.
  double start_norm_ = 0;
  double least_norm_ = 0;
  double stretch_ = 1;
  bool is_stretched_ = false;
  double previous_norm_ = 0;
  int steps_ = 0;
  int setbacks_ = 0;
  bool is_reusing_ = false;
  bool awaits_test_ = false;
};

template <int Order>
std::unique_ptr<TinyNewton> create_up_to(Context& context, RootTest& test) {
  if constexpr (Order > 0) {
    if (context.problem.n != Order) return create_up_to<Order - 1>(context, test);
  }
  return std::make_unique<SizedNewton<Order>>(context, test);
}

}  // namespace

std::unique_ptr<TinyNewton> TinyNewton::create(Context& context, RootTest& test) {
  const Problem& problem = context.problem;
  const bool suits = problem.m == problem.n && problem.n <= kLargestOrder &&
                     problem.form == JacobianForm::kDense && !problem.distribution.is_split();
  return suits ? create_up_to<kLargestUnrolled>(context, test) : nullptr;
}

}  // namespace rootward
