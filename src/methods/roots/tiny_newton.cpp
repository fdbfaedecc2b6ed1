#include "methods/roots/tiny_newton.h"

#include "linalg/small_lu.h"

namespace rootward {
namespace {

constexpr int kLargestOrder = 16;
constexpr int kMostSteps = 40;
// Newton's method often overshoots once on its way in.
constexpr int kMostSetbacks = 2;

template <int Order>
class FixedNewton final : public TinyNewton {
 public:
  FixedNewton(Context& context, RootTest& test)
      : context_(context), test_(test), trial_(context.make_point()),
        row_step_(context.problem.is_row_major ? Order : 1), column_step_(context.problem.is_row_major ? 1 : Order) {
    if (context.problem.jacobian == nullptr) differences_.emplace(context.problem, context.spaces, context.bounds, context.evaluator);
  }

  void begin(bool reuses_jacobian) override {
    steps_ = setbacks_ = 0;
    least_norm_ = context_.progress.current.merit;
    source_ = reuses_jacobian ? Source::kOldFactors : Source::kNewJacobian;
    uses_secant_ = reuses_jacobian || differences_;
    awaits_test_ = false;
    if (differences_) differences_->forget();
  }

  std::optional<Status> step() override {
    if (!awaits_test_) {
      if (!move()) return std::nullopt;
      const double norm = context_.progress.current.merit;
      const Status status = test_.judge_by_norm(norm);
      if (status != Status::kContinue || test_.has_tolerance()) {
        plan_next_step(test_.tolerance() / norm);
        return status;
      }
      awaits_test_ = true;
    }
    return examine();
  }

 private:
  using Row = typename SmallLu<Order>::Row;
  enum class Source { kNewJacobian, kSecant, kOldFactors };

  double& entry(int row, int column) { return jacobian_[row * row_step_ + column * column_step_]; }

  static double squared_norm(const double* values) {
    double total = 0;
    for (int i = 0; i < Order; ++i) total += square(values[i]);
    return total;
  }

  bool evaluate_jacobian() {
    const Point& current = context_.progress.current;
    if (!differences_) return context_.evaluator.call_jacobian(current.x, std::span(jacobian_));
    return differences_->evaluate(current.x, current.f, Accuracy::kForward, ColumnLayout::dense({jacobian_.data(), Order, Order}));
  }

  // The full step from the current point; its |F|, or infinity.
  double try_step() {
    const Point& current = context_.progress.current;
    change_ = lu_.solve(current.f.data());
    double* x = trial_.x.data();
    for (int j = 0; j < Order; ++j) x[j] = current.x[j] - change_[j];
    if (!(squared_norm(x) < kInfinity) || (context_.bounds.any() && context_.bounds.project(trial_.x))) return kInfinity;
    if (!context_.evaluator.call_residual(std::span<const double, Order>(x, Order), std::span<double, Order>(trial_.f.data(), Order))) {
      return kInfinity;
    }
    const double squares = squared_norm(trial_.f.data());
    return Space::is_safe_square(squares) ? std::sqrt(squares) : norm(trial_.f);
  }

  bool move() {
    if (steps_ == kMostSteps || setbacks_ > kMostSetbacks) return false;
    Progress& progress = context_.progress;
    if (source_ != Source::kNewJacobian) {
      trial_.merit = try_step();
      if (!(trial_.merit < progress.current.merit)) source_ = Source::kNewJacobian;
    }
    if (source_ == Source::kNewJacobian) {
      if (!evaluate_jacobian()) return false;
      ++context_.evaluator.counts.factorizations;
      lu_.factor(jacobian_.data(), row_step_, column_step_);
      trial_.merit = try_step();
    }
    if (steps_ == 0 && !test_.has_tolerance()) {
      measure_terms();
      test_.renew(progress.current);
      // A start that is a root already has nowhere to go.
      if (test_.is_small(test_.level(progress.current.f))) least_norm_ = kInfinity;
    }
    // A leap that raises |F| a hundredfold has left the region that the Jacobian describes.
    if (!(trial_.merit <= 100 * least_norm_) || trial_.merit == kInfinity) return false;
    contraction_ = trial_.merit / progress.current.merit;
    if (!(trial_.merit < 0.9 * least_norm_)) ++setbacks_;
    least_norm_ = std::min(least_norm_, trial_.merit);
    progress.move_to(trial_);
    ++steps_;
    return true;
  }

  // `needed` is the contraction that would finish the solve.
  void plan_next_step(double needed) {
    if (4 * contraction_ <= needed) {
      source_ = Source::kOldFactors;
    } else if (uses_secant_ && contraction_ <= 0.5) {
      const double* f = context_.progress.current.f.data();
      const double inverse = 1 / squared_norm(change_.data());
      for (int j = 0; j < Order; ++j) {
        for (int i = 0; i < Order; ++i) entry(i, j) -= f[i] * (change_[j] * inverse);
      }
      lu_.factor(jacobian_.data(), row_step_, column_step_);
      source_ = Source::kSecant;
    } else {
      source_ = Source::kNewJacobian;
    }
  }

  void measure_terms() {
    const double* x = context_.progress.current.x.data();
    Row terms{};
    for (int j = 0; j < Order; ++j) {
      for (int i = 0; i < Order; ++i) terms[i] += std::abs(entry(i, j) * x[j]);
    }
    std::ranges::copy(terms, test_.terms().begin());
  }

  std::optional<Status> examine() {
    const Point& current = context_.progress.current;
    test_.remember(current.x);
    double level = kInfinity;
    // Until the steps have shrunk the test has no chance.
    const double step_squares = squared_norm(change_.data());
    if (square(contraction_) * step_squares <= 1e-16 * squared_norm(test_.largest().data())) {
      measure_terms();
      level = test_.level(current.f);
      if (test_.is_small(level)) {
        const double correction = squared_norm(lu_.solve(current.f.data()).data());
        const double size = squared_norm(current.x.data());
        const bool is_settled = (level <= RootTest::kRounded && correction <= 1e-28 * size) || correction >= step_squares / 4;
        if (is_settled && test_.confirm(current, {false, correction <= 0x1p-72 * size})) return test_.succeed();
      }
      if (test_.snap_to_zero(change_, false)) return test_.succeed();
    }
    awaits_test_ = false;
    plan_next_step(kEpsilon / level);
    return Status::kContinue;
  }

  Context& context_;
  RootTest& test_;
  Point trial_;
  std::optional<Differences> differences_;
  int row_step_, column_step_;
  std::array<double, Order * Order> jacobian_;
  SmallLu<Order> lu_;
  Row change_;  // The latest step, negated.
  Source source_ = Source::kNewJacobian;
  double least_norm_ = 0;
  double contraction_ = 1;
  int steps_ = 0;
  int setbacks_ = 0;
  bool uses_secant_ = false;
  bool awaits_test_ = false;
};

template <int Order>
std::unique_ptr<TinyNewton> create_up_to(Context& context, RootTest& test) {
  if constexpr (Order > 1) {
    if (context.problem.n < Order) return create_up_to<Order - 1>(context, test);
  }
  return std::make_unique<FixedNewton<Order>>(context, test);
}

}  // namespace

std::unique_ptr<TinyNewton> TinyNewton::create(Context& context, RootTest& test) {
  const Problem& problem = context.problem;
  const bool suits = problem.m == problem.n && problem.n <= kLargestOrder && problem.form == JacobianForm::kDense && !problem.distribution.is_split();
  return suits ? create_up_to<kLargestOrder>(context, test) : nullptr;
}

}  // namespace rootward
