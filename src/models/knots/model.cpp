#include "models/knots/model.h"

#include "models/knots/methods.h"

namespace rootward::knots {
namespace {

// The model's methods evaluate J themselves, and come here only so that the Evaluator counts it.
std::int32_t admit_evaluation(std::int64_t /*n*/, const double* /*x*/, double* value, void* state) {
  if (!static_cast<KnotState*>(static_cast<ModelState*>(state))->is_claimed) {
    fail(Status::kUnsupported,
         "this method cannot keep knots in order; a free-knot problem takes \"auto\" or "
         "\"block-newton\"");
  }
  *value = 0;
  return 0;
}

Problem problem_for(const Description& description, Index count, double tolerance) {
  auto model = std::make_shared<KnotModel>();
  model->description = description;
  model->count = count;
  model->tolerance = tolerance;
  Problem problem = make_problem(kMinimization, 0, model->shows_all_knots() ? count : 1);
  problem.objective = admit_evaluation;
  problem.model = std::move(model);
  return problem;
}

std::unique_ptr<Method> create_default(Context& context) {
  const bool has_data = knot_model(context.problem).description.task == Task::kFit;
  return has_data ? create_data_search(context) : create_function_search(context);
}

}  // namespace

std::unique_ptr<ModelState> KnotModel::create_state() const {
  return std::make_unique<KnotState>();
}

const Family* KnotModel::family() const {
  static constexpr std::array kMethods{
      MethodEntry{"auto", kMinimization, 0, create_default},
      MethodEntry{"block-newton", kMinimization, 0, create_damped_block_newton}};
  static constexpr std::array kOptions{&kMaxKnotsOption, &kSamples, &kFixing, &kPenalty,
                                       &kRedistributionSeed};
  static constexpr Family kFamily{kMethods, kOptions};
  return &kFamily;
}

void KnotModel::show(const Points& knots, Vector x) const {
  const Points shown = description.to_user(knots);
  copy(view(&shown[shows_all_knots() ? 1 : shown.size() / 2], length(x)), x);
}

Problem make_knot_problem(const Description& description, Index count) {
  description.require_count(count);
  return problem_for(description, count, 0);
}

Problem make_adaptive_knot_problem(const Description& description, double tolerance) {
  description.require_tolerance(tolerance);
  const Index first = length(description.pins) + (description.samples ? 4 : 16);
  return problem_for(description, std::min(first, description.capacity()), tolerance);
}

const KnotModel& knot_model(const Problem& problem) {
  const auto* model = dynamic_cast<const KnotModel*>(problem.model.get());
  if (model == nullptr) {
    fail(Status::kInvalidArgument, "the solver's problem is not from rw_knots_create_problem");
  }
  return *model;
}

void evaluate_spline(ConstVector knots, ConstVector values, ConstVector x, Vector y) {
  if (length(knots) < 2 || !all_finite(knots) ||
      std::ranges::adjacent_find(knots, std::greater_equal{}) != knots.end()) {
    fail(Status::kInvalidArgument, "a spline needs two or more knots, finite and increasing");
  }
  for (Index i = 0, e = 0; i < length(x); ++i) {
    if (!(x[i] >= knots[e] && x[i] < knots[e + 1])) {
      e = std::upper_bound(knots.begin() + 1, knots.end() - 1, x[i]) - knots.begin() - 1;
    }
    const double share = (x[i] - knots[e]) / (knots[e + 1] - knots[e]);
    y[i] = share == 1 ? values[e + 1] : values[e] + share * (values[e + 1] - values[e]);
  }
}

}  // namespace rootward::knots
