#pragma once

#include "local_model/dense_quadratic_model.h"
#include "local_model/operator_quadratic_model.h"
#include "methods/minimization/regularization.h"
#include "methods/multilevel/coherent_objective.h"
#include "problem/callback_objective.h"

namespace rootward {

// What the options say, for every level.
struct CyclePlan {
  Index order = 2;
  Index coherence = 1;
  Index smoothing_iterations = 3;
  double recursion_threshold = 0;
  bool factorizes = false;

  // Taylor steps on each side of a recursion.
  int taylor_steps() const { return order == 1 ? 2 : 1; }
};

// One coarse level and, through it, all that are coarser. It proposes steps to the level above.
// What it learns while doing so counts only from `commit`, so an interrupted cycle can be repeated.
class CoarseLevel {
 public:
  CoarseLevel(std::span<const Hierarchy::Level> levels, Index finer_n);

  // `fine` is scratch of the finer level's size.
  void start(const CyclePlan& plan, void* user, Vector fine);
  void roll_back(void* user);
  void commit();

  // Roughly minimises the coherent model, and prolongs the result into `step`. Returns the model's
  // decrease: 0 if the level sees too little of the gradient, or gains nothing.
  double propose(const Finer& finer, double weight, double noise, Vector step);
  // Learns from how the proposal fared.
  void learn(const Trial& trial, double promise);
  // Roughly minimises the coarse problems themselves, coarsest first, from the restriction of x.
  bool interpolate_answer(ConstVector x, Vector answer);
  // A direction of the finer level along which a coarse problem curves down near x.
  bool find_negative_curvature(ConstVector x, Vector direction);

  // Summed over this level and the coarser ones.
  Index total(Index Counts::*count) const;

 private:
  struct Lessons {
    Regularization regularization;
    double factor = 1;  // Brings this level's objective to the units of the one above.
  };

  QuadraticModel& model() {
    return plan_.factorizes ? static_cast<QuadraticModel&>(*dense_) : products_;
  }
  bool stand_alone();
  void refresh() { model().move_to({point_.x, point_.f}); }
  double run_cycle();
  double take_taylor_steps(int count, Effort effort, double target);
  double take_coarse_step();
  double noise() const { return std::max(finer_noise_, rounding_noise(point_.merit, n_)); }

  const Index n_;
  const Spaces spaces_;
  const Bounds no_bounds_;
  Evaluator evaluator_;
  CallbackObjective callbacks_;
  LevelTransfer transfer_;
  CoherentObjective objective_;
  OperatorQuadraticModel products_;
  std::optional<DenseQuadraticModel> dense_;
  std::unique_ptr<CoarseLevel> coarser_;
  Point point_, trial_, origin_;
  Buffer step_;

  CyclePlan plan_;
  Lessons lessons_, committed_;
  double finer_noise_ = 0;
  double slope_ = 0;  // Of the last proposal: g.P s.
};

}  // namespace rootward
