#include "models/eigenpairs/renormalized.h"

#include "linalg/lapack.h"
#include "models/casts.h"
#include "models/eigenpairs/eigenproblem.h"

namespace rootward {
namespace {

// Rescaling u takes a step out of the row space of the first Jacobian, where the general methods
// keep their compact update. So this one holds H, the pseudo-inverse, as Vater and Borzi do.
class Renormalized final : public Method {
 public:
  Renormalized(Context& context, bool uses_updates)
      : context_(context),
        model_(model_of<Eigenproblem>(context.problem, "an eigenproblem")),
        m_(context.problem.m),
        n_(context.problem.n),
        uses_updates_(uses_updates),
        trial_(context.make_point()),
        jacobian_(m_ * n_),
        inverse_(n_ * m_),
        step_(n_),
        image_(n_),
        change_(m_),
        row_(m_) {
    svd_.reserve(m_, n_);
  }

  void start() override {
    const Vector u = Vector(context_.progress.current.x).subspan(1);
    if (!orthonormalize(model_.known(), u, row_)) {
      fail(Status::kInvalidArgument, "the start's u is 0, or a combination of the known vectors");
    }
    tolerance_ = context_.options.find(kResidualTolerance).value_or(16 * kEpsilon * model_.size);
    step_size_ = context_.options.find(kStepSize).value_or(1);
    has_inverse_ = false;
    context_.evaluate_start();
  }

  Status step() override {
    Progress& progress = context_.progress;
    const Point& current = progress.current;
    if (current.merit <= tolerance_) return progress.succeed(kConverged);
    if (!has_inverse_ && !invert_jacobian()) return break_down();
    copy(current.x, trial_.x);
    multiply(inverse(), Op::kPlain, current.f, trial_.x, -step_size_, 1);
    const Vector u = Vector(trial_.x).subspan(1);
    if (!orthonormalize(model_.known(), u, row_)) return break_down();
    trial_.merit = context_.evaluator.residual(trial_.x, trial_.f);
    if (trial_.merit == kInfinity) return break_down();
    has_inverse_ = uses_updates_ && update_inverse();
    progress.move_to(trial_);
    return current.merit <= tolerance_ ? progress.succeed(kConverged) : Status::kContinue;
  }

  Index default_iteration_limit() const override { return 200; }

 private:
  static constexpr const char* kConverged = "|A u - lambda u| is within the tolerance, and |u| = 1";

  Matrix inverse() { return {inverse_.data(), n_, m_}; }

  Status break_down() {
    return context_.progress.give_up(Status::kStalled, "the step is not finite, or ends at u = 0");
  }

  bool invert_jacobian() {
    if (!context_.evaluator.call_jacobian(context_.progress.current.x, Vector(jacobian_)) ||
        !all_finite(jacobian_) || !svd_.factor({jacobian_.data(), m_, n_})) {
      return false;
    }
    ++context_.evaluator.counts.factorizations;
    const ConstVector values = svd_.values();
    const Matrix scaled{jacobian_.data(), m_, length(values)};
    for (Index k = 0; k < length(values); ++k) {
      const bool counts = values[k] > 4 * kEpsilon * values[0];
      scale(counts ? 1 / values[k] : 0, svd_.u().column(k), scaled.column(k));
    }
    multiply(svd_.v_transposed(), Op::kTranspose, scaled, Op::kTranspose, inverse());
    return true;
  }

  // Their (13): H += (s - H y) s'H / (s'H y). False if the denominator vanishes.
  bool update_inverse() {
    const Point& current = context_.progress.current;
    for (Index j = 0; j < n_; ++j) step_[j] = trial_.x[j] - current.x[j];
    for (Index i = 0; i < m_; ++i) change_[i] = trial_.f[i] - current.f[i];
    multiply(inverse(), Op::kPlain, change_, image_);
    multiply(inverse(), Op::kTranspose, step_, row_);
    const double denominator = dot(step_, image_);
    if (!std::isnormal(denominator)) return false;
    add_scaled(-1, image_, step_);
    for (Index i = 0; i < m_; ++i) add_scaled(row_[i] / denominator, step_, inverse().column(i));
    return true;
  }

  Context& context_;
  const Eigenproblem& model_;
  Index m_;
  Index n_;
  bool uses_updates_;
  bool has_inverse_ = false;
  double tolerance_ = 0;
  double step_size_ = 1;
  Point trial_;
  Svd svd_;
  Buffer jacobian_, inverse_, step_, image_, change_, row_;
};

template <bool kUsesUpdates>
std::unique_ptr<Method> create(Context& context) {
  return std::make_unique<Renormalized>(context, kUsesUpdates);
}

constexpr std::array kMethods{MethodEntry{"auto", kRoots, 0, create<false>},
                              MethodEntry{"newton", kRoots, 0, create<false>},
                              MethodEntry{"broyden", kRoots, 0, create<true>}};
constexpr Family kFamily{kMethods, {}};

}  // namespace

const Family& renormalized_family() { return kFamily; }

}  // namespace rootward
