#pragma once

#include "models/knots/element_integrals.h"

namespace rootward::knots {

// J for an equation or the approximation of a function. Only the constructor calls callbacks.
class IntegralFunctional final : public Functional {
 public:
  IntegralFunctional(const Description& description, Index panels, Evaluator& evaluator,
                     void* user);

  double relative_error(const Spline& spline) const override;
  const Panels& panels() const { return panels_; }

  // Evaluates with the Dirichlet value at the right end imposed only by a penalty, which is in
  // units of the problem's own stiffness.
  void evaluate_with_penalty(Spline& spline, Values values, double penalty);

 private:
  // Adds stiffness z^2/2 - load z to J, for the offset z at the end.
  struct EndTerms {
    double stiffness = 0;
    double load = 0;
  };
  struct Workspace {
    Points reference, offsets, factors;
    ElementIntegrals integrals;
    double squared_norm = 0;
  };

  void choose_units();
  void set_up_ends();
  void complete(Spline& spline, Values values) override {
    fill(spline, values, ends_[1].stiffness, workspace_);
  }
  void fill(Spline& spline, Values values, double right_stiffness, Workspace& work) const;
  void sample_knots(Spline& spline, Workspace& work) const;
  void solve_offsets(const Spline& spline, Workspace& work) const;
  void measure(Spline& spline, Workspace& work) const;
  void estimate_gain(const Workspace& work, Index e, Spline& spline) const;
  // The reference's flux in an element, less a constant that the two ends account for.
  double lifted_flux(const ElementLoads& loads) const {
    return (loads.diffusion - mean_diffusion_) * lift_slope_;
  }

  const Description& description_;
  bool is_fit_;
  Panels panels_;
  double mean_diffusion_ = 0;
  double mean_reaction_ = 0;
  // An equation's reference is the line through its Dirichlet values.
  std::array<double, 2> lift_{};
  double lift_slope_ = 0;
  std::array<EndTerms, 2> ends_;
  Workspace workspace_;
};

}  // namespace rootward::knots
