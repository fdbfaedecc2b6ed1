// Trains all the weights of a network by a general least-squares method.
#include "models/collocation/session.h"

namespace rootward::collocation {
namespace {

class Training final : public Method {
 public:
  Training(Context& context, const MethodEntry& entry)
      : context_(context),
        session_(Session::claim(context, true)),
        method_(entry.create(context)) {}

  void start() override {
    session_.start(context_.progress.current.x);
    ending_.reset();
    method_->start();
    validate();
  }

  Status step() override {
    if (!ending_) {
      if (miss_ <= session_.tolerance()) return conclude();
      ending_ = method_->step();
    }
    if (context_.progress.best().merit != validated_merit_) validate();
    const Status ending = *std::exchange(ending_, std::nullopt);
    const bool has_settled = ending == Status::kOk || ending == Status::kStalled;
    return has_settled || miss_ <= session_.tolerance() ? conclude() : ending;
  }

  std::optional<double> result(std::string_view name) const override {
    if (name == "validation_residual") return miss_;
    if (name == "neurons") return session_.model.neurons;
    if (name == kValidationTolerance.name) return session_.tolerance();
    if (name == kBoundaryWeight.name) return session_.boundary_weight();
    return method_->result(name);
  }

 private:
  void validate() {
    const Point& best = context_.progress.best();
    miss_ = session_.validate(session_.network_at(best.x));
    validated_merit_ = best.merit;
  }

  Status conclude() {
    Progress& progress = context_.progress;
    if (&progress.best() != &progress.current) progress.current.assign(progress.best());
    return session_.conclude(miss_, R"(try more neurons, or the method "auto")");
  }

  Context& context_;
  Session& session_;
  std::unique_ptr<Method> method_;
  std::optional<Status> ending_;  // Of a step whose validation was interrupted.
  double miss_ = kNaN;
  double validated_merit_ = kNaN;
};

}  // namespace

std::unique_ptr<Method> create_training(Context& context, const Family& family,
                                        std::string_view name) {
  return std::make_unique<Training>(context,
                                    *std::ranges::find(family.methods, name, &MethodEntry::name));
}

}  // namespace rootward::collocation
