#include "models/collocation/starts.h"

#include "models/casts.h"
#include "models/collocation/output_fit.h"
#include "models/collocation/session.h"

namespace rootward::collocation {
namespace {

constexpr double kStartDamping = 1e-6;

Index narrow_width(const PdeModel& model) {
  return std::min(
      {model.neurons, Index{32} << model.description.dimension(), model.training.size() * 3 / 4});
}

std::int32_t laplacian(std::int64_t count, std::int64_t n, const double* /*z*/, const double* /*u*/,
                       const double* /*du*/, const double* d2u, double* residual, void* /*user*/) {
  std::fill_n(residual, count, 0);
  for (Index k = 0; k < count * n; ++k) residual[k / n] += d2u[k * n + k % n];
  return 0;
}

// Fits the values of the guess with a narrow network: it need only be near.
ShallowNetwork fit_guess(Session& session, const Layout& layout) {
  const Description& description = session.model.description;
  const Index dimension = description.dimension();
  const Index width = narrow_width(session.model);
  const PointSet points = fitting_points(description, width);
  Values values(points.size());
  const auto invoke = [&] {
    return description.guess(points.size(), dimension, points.z.data(), values.data(),
                             session.callbacks.user);
  };
  if (!session.callbacks.call("guess", points.z.data(), values, invoke))
    session.callbacks.give_up("it must be finite in all of the domain");

  ShallowNetwork network = session.model.make_network(width);
  spread_neurons(layout, network);
  PointTable coefficients(points.size(), jet_size(dimension));
  fill(coefficients.all().column(0), 1);
  OutputSolver solver(points.size(), network.neurons);
  network.differentiate(points.unit.all(), coefficients.all(), solver.matrix());
  solver.factor(
      1e-16);  // A guess may have kinks, which an exact fit would answer with wild swings.
  const double offset = values.front();
  for (double& value : values) value -= offset;
  solver.solve(values, network);
  network.offset() += offset;
  return network;
}

}  // namespace

ShallowNetwork harmonic_start(Context& context, const ShallowNetwork& constant) {
  auto& session = state_of<Session>(context.model_state.get());
  Description laplace = session.model.description;
  laplace.equation = laplacian;
  Callbacks callbacks{laplace, session.user};
  ShallowNetwork network = session.model.make_network(narrow_width(session.model));
  spread_neurons({}, network);
  Collocation rows(callbacks, fitting_points(laplace, network.neurons));
  fit_output_layer(rows, constant, {session.boundary_weight(), 1e-16}, context.evaluator, network);
  return network;
}

Values first_network(Context& context) {
  auto& session = state_of<Session>(context.model_state.get());
  const PdeModel& model = session.model;
  Layout layout;
  layout.seed = context.options.integer(kLayoutSeed);
  ShallowNetwork network = model.make_network(model.neurons);
  spread_neurons(layout, network);
  if (model.description.guess != nullptr) {
    fit_guess(session, layout).embed_in(network);
  } else {
    Collocation rows(session.callbacks, fitting_points(model.description, 64));
    network.offset() = rows.mean_boundary_value();
    PointTable jets = rows.make_jets();
    fill(jets.all().column(0), network.offset());
    if (!rows.evaluate(jets)) harmonic_start(context, network).embed_in(network);
  }
  // From v = 0 the problem looks linear, and an undamped step would take v to sizes at which the
  // hidden layer can no longer move. A damped fit gives v the size of the solution.
  if (session.trains_all()) {
    Collocation rows(session.callbacks, model.training);
    ShallowNetwork fitted = network;
    if (model.training.size() > model.neurons &&
        fit_output_layer(rows, network, {session.boundary_weight(), kStartDamping},
                         context.evaluator, fitted))
      network = std::move(fitted);
  }
  return std::move(network.x);
}

}  // namespace rootward::collocation
