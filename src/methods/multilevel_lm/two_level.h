#pragma once

#include "linalg/krylov.h"
#include "methods/least_squares/fit.h"
#include "methods/multilevel_lm/coarse_level.h"

namespace rootward::multilevel_lm {

// The multilevel Levenberg-Marquardt method of Calandra, Gratton, Riccietti and Vasseur: inexact
// fine steps by CGLS alternate with steps on a coarse space. Inexact steps cannot show that a point
// is a minimum, so once they have converged or stagnated, "auto" finishes and gives the verdict.
class TwoLevel final : public Method, private LinearMap {
 public:
  explicit TwoLevel(Context& context);

  void start() override;
  Status step() override;
  std::optional<double> result(std::string_view name) const override;

 private:
  void apply(ConstVector v, Vector out) override { jacobian_.apply(v, out); }
  void apply_transposed(ConstVector u, Vector out) override { jacobian_.apply_transposed(u, out); }

  bool linearize();
  bool is_spent() const;
  Status finish();
  Proposal propose_fine();
  void record(const Proposal& proposal, bool is_coarse, double ratio);
  double product_flops() const {
    return 2 * static_cast<double>(context_.problem.m * context_.problem.n);
  }

  struct Tally {
    Flops flops;
    Index fine_steps = 0;
    Index coarse_steps = 0;
    Index accepted_coarse_steps = 0;
  };

  Context& context_;
  Fit finisher_;
  DenseJacobian jacobian_;
  Lsqr lsqr_;
  CoarseLevel coarse_;
  Point trial_;
  Buffer gradient_, step_;

  Tally tally_;
  bool is_linearized_ = false;
  bool is_finishing_ = false;
  bool follows_fine_step_ = false;
  bool has_stagnated_ = false;
  double damping_ = 0;
  double coarse_damping_ = 0;
  double least_damping_ = 0;
  double step_length_ = 0;
  double start_norm_ = 0;
  double checkpoint_norm_ = 0;
};

}  // namespace rootward::multilevel_lm
