#include "models/collocation/session.h"

#include "models/casts.h"

namespace rootward::collocation {

Session& Session::claim(Context& context, bool trains_all) {
  auto& session = state_of<Session>(context.model_state.get());
  session.context_ = &context;
  session.trains_all_ = trains_all;
  return session;
}

void Session::start(ConstVector x) {
  if (context_ == nullptr) {
    fail(
        Status::kUnsupported,
        R"(this method cannot validate a fit; a differential equation takes "auto", "lm" or "multilevel")");
  }
  weights_.clear();
  training_.emplace(callbacks, model.training);
  validation_.emplace(callbacks, model.validation);
  jets_ = training_->make_jets();
  network_at(x).evaluate(model.training.unit.all(), jets_.all());
  if (!training_->linearize(jets_))
    callbacks.give_up("if that is due to u at the start, give a guess");
  weights_ = training_->row_weights(boundary_weight());
}

const ShallowNetwork& Session::network_at(ConstVector x) {
  copy(x, network_.x);
  return network_;
}

void Session::move_to(ConstVector x) {
  if (weights_.empty()) return start(x);
  network_at(x).evaluate(model.training.unit.all(), jets_.all());
}

bool Session::residual(ConstVector x, Vector f) {
  move_to(x);
  if (!training_->evaluate(jets_)) return false;
  multiply_entries(weights_, training_->residual(), f);
  return true;
}

bool Session::jacobian(ConstVector x, Matrix out) {
  move_to(x);
  if (!training_->linearize(jets_)) return false;
  training_->jacobian(network_, weights_, out);
  return true;
}

double Session::boundary_weight() const {
  return context_->options.find(kBoundaryWeight).value_or(trains_all_ ? 10 : 100);
}

// A corner can make a solution singular even though its data are smooth, so more is allowed there.
double Session::tolerance() const {
  const double in_one_dimension = trains_all_ ? 1e-4 : 1e-6;
  return context_->options.find(kValidationTolerance)
      .value_or(model.description.dimension() == 1 ? in_one_dimension : 1e-3);
}

Status Session::conclude(double miss, const char* advice) const {
  Progress& progress = context_->progress;
  if (miss <= tolerance())
    return progress.succeed("the equation holds on points that were not fitted");
  if (miss == kInfinity && *callbacks.fault.text() != '\0') {
    return progress.give_up(Status::kEvaluationFailed, "no fit could be validated: %s",
                            callbacks.fault.text());
  }
  return progress.give_up(Status::kStalled,
                          "the fit misses: on points that were not fitted its relative residual is "
                          "%.3g, above validation_tolerance = %g; %s",
                          miss, tolerance(), advice);
}

}  // namespace rootward::collocation
