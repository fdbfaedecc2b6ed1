#pragma once

#include "iteration/method.h"
#include "methods/multilevel_lm/transfer.h"

namespace rootward::multilevel_lm {

struct Flops {
  double products = 0;  // Of a matrix and a vector.
  double others = 0;    // Of coarsening, J P, Gram matrices and their factors.
};

// A step, and the fall of |F|^2 / 2 that its model predicts, relative to that at its start.
struct Proposal {
  double fall = 0;
  Flops flops;
};

inline constexpr double kAcceptable = 0.1;
// The damping after a step with this gain ratio.
double next_damping(double damping, double ratio);

// The coarse space, and a model of the problem on it.
class CoarseLevel {
 public:
  explicit CoarseLevel(Context& context) : context_(context) {}

  // Reads the options, and coarsens at the point of this Jacobian.
  Flops start(DenseJacobian& jacobian);
  Index size() const { return transfer_.size(); }
  // Whether the coarse space holds enough of this gradient.
  bool is_promising(ConstVector gradient);
  // Fills the fine step, for the gradient J' F at the current point.
  Proposal propose(const DenseJacobian& jacobian, ConstVector gradient, double damping,
                   Vector step);

 private:
  Matrix matrix() { return {matrix_.data(), context_.problem.m, size()}; }
  double product_flops() const { return 2 * static_cast<double>(context_.problem.m * size()); }
  void form_gram();
  double solve(ConstVector f, double damping);
  bool evaluate_subnetwork(ConstVector x, Point& point);
  bool linearize_subnetwork(const Point& point);
  double descend_subnetwork(ConstVector gradient, double damping);

  Context& context_;
  CoarseKind kind_ = CoarseKind::kNone;
  Transfer transfer_;
  Flops flops_;
  Buffer matrix_, gram_, factor_;
  // The model is |f + matrix s|^2 / 2 + correction . s; `direction` is its latest damped step.
  Buffer correction_, direction_, total_, origin_, state_, rows_, shift_, shifted_;
  std::optional<DenseJacobian> subnetwork_jacobian_;
  std::optional<Point> subnetwork_point_;
};

}  // namespace rootward::multilevel_lm
