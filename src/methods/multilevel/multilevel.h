#pragma once

#include "methods/minimization/arc.h"
#include "methods/multilevel/coarse_level.h"
#include "methods/multilevel/options.h"

namespace rootward {

// The recursive regularisation of Calandra, Gratton, Riccietti and Vasseur: adaptive regularisation
// in which some steps come from a coarser level in place of the Taylor model.
class Multilevel final : public Arc {
 public:
  explicit Multilevel(Context& context);

  std::optional<double> result(std::string_view name) const override;

 private:
  void begin() override;
  Outcome advance() override;
  bool recover(int attempt) override;
  const Buffer* find_negative_curvature() override;
  double patience() const override { return 2 * Arc::patience(); }

  bool try_nested_start();
  bool try_coarse_step();
  Outcome smooth();

  CoarseLevel coarse_;
  CyclePlan plan_;
  bool wants_nested_start_ = false;
  bool is_on_one_level_ = false;  // After a stall.
  Index taylor_steps_ = 0;        // Accepted since the coarse level was last asked.
  Index smoothing_iterations_ = 0;
  double cycle_gradient_norm_ = 0;
  Index accepted_coarse_steps_ = 0;
  Index rejected_coarse_steps_ = 0;
};

// For "auto" on a problem with levels: the multilevel method, or `bounded` under bounds.
std::unique_ptr<Method> prefer_multilevel(Context& context, std::unique_ptr<Method> bounded);

}  // namespace rootward
