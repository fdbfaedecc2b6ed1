#pragma once

#include "iteration/retreat.h"
#include "methods/roots/descent.h"
#include "methods/roots/diagnosis.h"
#include "methods/roots/opening.h"
#include "methods/roots/tiny_newton.h"

namespace rootward {

enum class RootStrategy {
  kEverything,  // "auto": each stage in turn, until one finds a root.
  kBroyden,     // The first descent alone.
  kNewton,      // The same, with a new Jacobian at every step.
};

// The safeguarded search for a root.
class RootFinder final : public Method {
 public:
  explicit RootFinder(Context& context, RootStrategy strategy = RootStrategy::kEverything);

  void start() override;
  Status step() override;
  Index default_iteration_limit() const override;

  // For a plain iteration that runs in this one's place.
  Linearization& linearization() { return linearization_; }
  RootTest& test() { return test_; }
  void forget_factors() { last_success_ = Phase::kDiagnose; }

 private:
  enum class Phase {
    kJudgeStart,
    kTiny,
    kOpening,
    kLeaveOpening,
    kDescend,
    kTestNoise,
    kRelocate,
    kDiagnose
  };

  Status advance();
  bool is_between_iterations() const;
  void begin_descent(Stage stage, bool reuses_factors = false);
  void return_to_best();
  Status test_noise();
  void relocate();
  void place_restart(Vector x) const;

  Context& context_;
  RootStrategy strategy_;
  Linearization linearization_;
  RootTest test_;
  RootDescent descent_;
  RootDiagnosis diagnosis_;
  Retreat retreat_;
  std::unique_ptr<TinyNewton> tiny_;
  std::unique_ptr<MatrixFreeOpening> opening_;

  Phase phase_ = Phase::kJudgeStart;
  Phase last_success_ = Phase::kDiagnose;  // The phase whose factors the next solve may reuse.
  Stage stage_ = Stage::kDescent;
  Index relocations_ = 0;
  bool was_blocked_ = false;
  bool was_bounded_ = false;
  bool has_revisited_ = false;
  double start_norm_ = 0;
  Buffer x0_;
};

}  // namespace rootward
