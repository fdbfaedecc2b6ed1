// The default method for functions and equations: equidistribution, Newton's method, relocation.
#include "models/knots/equidistribution.h"
#include "models/knots/knot_method.h"
#include "models/knots/methods.h"
#include "models/knots/newton.h"
#include "models/knots/relocation.h"
#include "models/knots/thinning.h"

namespace rootward::knots {
namespace {

constexpr double kTolerance = 1e-8;
constexpr double kTrialTolerance = 1e-5;
constexpr int kTrialSteps = 40;
constexpr Index kMostKnotsToRelocate = 200;
constexpr int kMaxRelocations = 30;
// Where a kink makes J rough, Newton's method creeps: this many steps must gain something.
constexpr int kPatience = 10;

class FunctionSearch final : public KnotMethod {
 public:
  using KnotMethod::KnotMethod;

 private:
  enum class Stage { kPlace, kDescend, kRelocate, kFinish };

  bool is_equation() const { return model_.description.task == Task::kEquation; }

  void prepare() override {
    placer_.emplace(*integrals_, is_equation() ? 3 : 5);
    newton_.emplace(*integrals_, held_, 20);
    jumps_ = integrals_->panels().jumps(is_equation() ? kDiffusion : kSource);
  }

  void begin(Index count) override {
    count_ = count;
    stage_ = Stage::kPlace;
    relocations_ = 0;
  }

  Status improve() override {
    switch (stage_) {
      case Stage::kPlace:
        place();
        descend_in(Stage::kDescend, 1);
        break;
      case Stage::kDescend:
        if (descend()) break;
        if (count_ > kMostKnotsToRelocate) return Status::kOk;
        stage_ = Stage::kRelocate;
        break;
      case Stage::kRelocate:
        if (relocations_ < kMaxRelocations && relocate_one()) break;
        if (relocations_ == 0) return Status::kOk;
        descend_in(Stage::kFinish, 1e-3);
        break;
      case Stage::kFinish:
        if (!descend()) return Status::kOk;
    }
    return current_.is_exact || count_ == length(pins_) ? Status::kOk : Status::kContinue;
  }

  // The user's pins, and knots on the largest jumps: one on a jump in a, two around a jump in u.
  void hold_jumps(Index count) {
    const double span = model_.description.upper - model_.description.lower;
    held_ = pins_;
    for (const Jump& jump : std::span(jumps_).first(count)) {
      const double width = 2 * least_width(std::max(std::abs(jump.left), 1e-12 * span), span);
      const double margin = is_equation() ? 1e-9 * span + width : width / 2;
      const std::array sides{jump.left, std::max(jump.right, jump.left + width)};
      for (const double x : std::span(sides).first(is_equation() ? 1 : 2)) {
        const auto above = std::ranges::lower_bound(pins_, x - margin);
        if (above == pins_.end() || *above > x + margin) held_.push_back(x);
      }
    }
    std::ranges::sort(held_);
  }

  // J is not smooth at a jump, so knots are held there, on as many jumps as prove worth it.
  void place() {
    const Panels& panels = integrals_->panels();
    const Index spare = (count_ - length(pins_)) / (is_equation() ? 1 : 2);
    Index best_jumps = -1;
    for (Index jumps = std::min(length(jumps_), spare);; jumps = jumps * 3 / 4) {
      hold_jumps(jumps);
      placer_->place(current_, held_, count_, trial_);
      if (panels.is_rough() || !jumps_.empty())
        newton_->minimise(trial_, kTrialSteps, kTrialTolerance);
      if (best_jumps >= 0 && improvement(best_, trial_) <= 1e-3 * best_.error) break;
      std::swap(best_, trial_);
      best_jumps = jumps;
      if (jumps == 0) break;
    }
    hold_jumps(best_jumps);
    if (panels.is_rough() && count_ < length(panels.list) && !best_.is_exact) try_thinning(panels);
    // The caller's own start stays if it is better.
    const bool is_start_fit =
        current_.interior_count() == count_ && std::ranges::includes(current_.knots, held_);
    if (!is_start_fit || (improvement(current_, best_) > 0 && !current_.is_exact))
      std::swap(current_, best_);
  }

  // Equidistribution assumes a smooth function. The panels' edges crowd at each kink, so thinning
  // them finds the kinks.
  void try_thinning(const Panels& panels) {
    trial_.knots = merged(best_.knots, panels.edges(), held_);
    if (trial_.interior_count() < count_ || !std::ranges::includes(trial_.knots, held_)) return;
    integrals_->evaluate(trial_);
    thin(*integrals_, held_, count_, trial_);
    newton_->minimise(trial_, kTrialSteps, kTrialTolerance);
    if (improvement(best_, trial_) > 0) std::swap(best_, trial_);
  }

  void descend_in(Stage stage, double damping) {
    stage_ = stage;
    damping_ = damping;
    idle_steps_ = 0;
    milestone_ = current_.energy;
  }

  bool descend() {
    if (idle_steps_ >= kPatience || !newton_->step(current_, damping_, kTolerance)) return false;
    ++idle_steps_;
    // Under a tolerance, a few more knots are cheaper than a long descent.
    const double least_gain = (model_.is_adaptive() ? 2e-2 : 1e-4) * current_.error;
    if (milestone_ - current_.energy > least_gain) descend_in(stage_, damping_);
    return true;
  }

  bool relocate_one() {
    const double least_gain = std::max(
        1e-4 * current_.error / static_cast<double>(current_.element_count()), 10 * current_.noise);
    for (const Relocation& move : propose_relocations(current_, held_, 3)) {
      relocate(current_, move, trial_.knots);
      integrals_->evaluate(trial_);
      newton_->minimise(trial_, kTrialSteps, kTrialTolerance);
      if (trial_.energy < current_.energy - least_gain) {
        std::swap(current_, trial_);
        ++relocations_;
        return true;
      }
    }
    return false;
  }

  std::optional<Equidistribution> placer_;
  std::optional<Newton> newton_;
  std::vector<Jump> jumps_;
  Points held_;
  Spline trial_, best_;
  Index count_ = 0;
  Stage stage_ = Stage::kPlace;
  double damping_ = 1;
  double milestone_ = 0;
  int idle_steps_ = 0;
  int relocations_ = 0;
};

}  // namespace

std::unique_ptr<Method> create_function_search(Context& context) {
  return create_method<FunctionSearch>(context);
}

}  // namespace rootward::knots
