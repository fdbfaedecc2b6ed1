#pragma once

#include "models/collocation/collocation.h"
#include "models/collocation/model.h"

namespace rootward::collocation {

// One solver's view of the equation: the problem's residual and Jacobian, and the verdict on a fit.
class Session final : public ModelState {
 public:
  explicit Session(const PdeModel& pde)
      : model(pde), callbacks{pde.description, user}, network_(pde.make_network(pde.neurons)) {}

  // For the model's own methods, which alone may use the problem.
  static Session& claim(Context& context, bool trains_all);
  bool trains_all() const { return trains_all_; }
  double boundary_weight() const;

  // Reads the conditions, and fixes the weights of the rows at the network x.
  void start(ConstVector x);
  bool residual(ConstVector x, Vector f);
  bool jacobian(ConstVector x, Matrix out);

  const ShallowNetwork& network_at(ConstVector x);
  // The relative residual on the validation points.
  double validate(const ShallowNetwork& network) { return validation_->relative_residual(network); }
  // The most that counts as a success.
  double tolerance() const;
  // Ends a solve with this validation residual. `advice` says what might lower it.
  Status conclude(double miss, const char* advice) const;

  const PdeModel& model;
  Callbacks callbacks;

 private:
  void move_to(ConstVector x);

  Context* context_ = nullptr;
  bool trains_all_ = false;
  ShallowNetwork network_;
  std::optional<Collocation> training_, validation_;
  PointTable jets_;
  Values weights_;
};

std::unique_ptr<Method> create_search(Context& context);
// The general method of this name, ended by the validation residual.
std::unique_ptr<Method> create_training(Context& context, const Family& family,
                                        std::string_view name);

}  // namespace rootward::collocation
