#include "models/collocation/model.h"

#include "methods/families.h"
#include "models/casts.h"
#include "models/collocation/session.h"
#include "problem/groups.h"

namespace rootward::collocation {
namespace {

constexpr Index kMostNeurons = 16384;

std::int32_t residual(std::int64_t m, std::int64_t n, const double* x, double* f, void* state) {
  return state_of<Session>(state).residual(view(x, n), view(f, m)) ? 0 : 1;
}

std::int32_t jacobian(std::int64_t m, std::int64_t n, const double* x, double* out, void* state) {
  return state_of<Session>(state).jacobian(view(x, n), {out, m, n}) ? 0 : 1;
}

Index choose_width(Index dimension, Index neurons) {
  if (neurons == ROOTWARD_NEURONS_FOR_AUTO) return Index{256} << dimension;
  if (neurons == ROOTWARD_NEURONS_FOR_TRAINING) return Index{64} << dimension;
  if (neurons < 1 || neurons > kMostNeurons) {
    fail(Status::kInvalidArgument, "neurons = %" PRId64 "; it must be 1 to %" PRId64, neurons,
         kMostNeurons);
  }
  return neurons;
}

}  // namespace

PdeModel::PdeModel(const Description& described, Index width)
    : description(described),
      neurons(width),
      training(training_points(described, width)),
      validation(validation_points(described, width)) {}

std::unique_ptr<ModelState> PdeModel::create_state() const {
  return std::make_unique<Session>(*this);
}

const Family* PdeModel::family() const {
  static constexpr std::array kMethods{
      MethodEntry{"auto", kLeastSquares, 0, create_search},
      MethodEntry{
          "lm", kLeastSquares, 0,
          [](Context& context) { return create_training(context, least_squares_family(), "lm"); }},
      MethodEntry{"multilevel", kLeastSquares, 0, [](Context& context) {
                    return create_training(context, multilevel_lm_family(), "multilevel");
                  }}};
  static constexpr std::array kOptions{&kValidationTolerance, &kBoundaryWeight, &kLayoutSeed};
  static constexpr Family kFamily{kMethods, kOptions};
  return &kFamily;
}

void PdeModel::evaluate(ConstVector x, const Table& z, const UserJets& out) const {
  description.require_matching(z);
  const Index dimension = description.dimension();
  ShallowNetwork network = make_network(neurons);
  copy(x, network.x);
  constexpr Index kBatch = 1024;
  const Index entries =
      out[2] != nullptr ? jet_size(dimension) : (out[1] != nullptr ? 1 + dimension : 1);
  PointTable unit(std::min(kBatch, z.rows), dimension);
  PointTable jets(std::min(kBatch, z.rows), entries);
  for (Index first = 0; first < z.rows; first += kBatch) {
    const Index count = std::min(kBatch, z.rows - first);
    description.box.to_unit(z.data + first * dimension, unit.top(count));
    network.evaluate(unit.top(count), jets.top(count));
    const auto from = [&](double* array, Index stride) {
      return array != nullptr ? array + first * stride : nullptr;
    };
    const UserJets batch{from(out[0], 1), from(out[1], dimension),
                         from(out[2], dimension * dimension)};
    for (Index k = 0; k < entries; ++k)
      description.box.export_entry(k, jets.top(count).column(k), 0, batch);
  }
}

Problem make_pde_problem(const Description& description, Index neurons) {
  description.require_complete();
  auto model =
      std::make_shared<PdeModel>(description, choose_width(description.dimension(), neurons));
  Problem problem = make_problem(kLeastSquares, model->training.size(),
                                 (description.dimension() + 2) * model->neurons + 1);
  problem.residual = residual;
  problem.jacobian = jacobian;
  std::vector<Index> labels(problem.n, -1);
  for (Index j = 0; j + 1 < problem.n; ++j) labels[j] = j % model->neurons;
  problem.attach(Groups(labels));
  problem.model = std::move(model);
  return problem;
}

const PdeModel& pde_model(const Problem& problem) {
  return model_of<PdeModel>(problem, "from rw_pde_create_problem");
}

}  // namespace rootward::collocation
