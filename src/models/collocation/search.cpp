// The default method: fits the output layer on ever wider hidden layers, and keeps the fit that
// does best on the validation points. One step is one hidden layer.
#include "models/collocation/output_fit.h"
#include "models/collocation/session.h"
#include "models/collocation/starts.h"

namespace rootward::collocation {
namespace {

// By dimension: the first width, and the validation residual at which a wider one is not worth it.
constexpr std::array<Index, kMostDimensions> kFirstWidths{64, 128, 256};
constexpr std::array<double, kMostDimensions> kAims{1e-12, 1e-9, 1e-6};
// A fit that misses by more says little about the solution, so the next does not start from it.
constexpr double kRoughFit = 0.03;
constexpr double kSteepnessStep = 1.5;

// The hidden layers that are tried at one width.
enum class Trial { kUsual, kSteeper, kFlatter, kEven, kTowardsEnds, kFollowing, kRefined, kNone };

struct Fit {
  ShallowNetwork network;
  Layout layout;
  double miss = kInfinity;
};

class Search final : public Method {
 public:
  explicit Search(Context& context)
      : context_(context),
        session_(Session::claim(context, false)),
        description_(session_.model.description),
        shown_(context.make_point()) {}

  void start() override;
  Status step() override;
  std::optional<double> result(std::string_view name) const override {
    if (name == "validation_residual") return best_.miss;
    if (name == "neurons") return best_.network.neurons;
    if (name == kValidationTolerance.name) return session_.tolerance();
    if (name == kBoundaryWeight.name) return session_.boundary_weight();
    return std::nullopt;
  }

 private:
  double aim() const;
  bool can_grade() const {
    return description_.dimension() == 1 && description_.is_box() &&
           description_.activation.kind != ActivationKind::kSine;
  }
  Layout layout_to_try();
  Fit fit(const Layout& layout, const ShallowNetwork& start);
  Fit try_layer();
  bool evaluate_shown(const ShallowNetwork& network);
  Trial next_grading(bool has_improved) const;
  Trial next_steepness(bool has_improved) const;
  bool widen();

  Context& context_;
  Session& session_;
  const Description& description_;
  ShallowNetwork first_;
  Fit best_;
  Fit leader_;  // The best at the present width or, until there is one, at the last.
  Point shown_;
  Index widest_ = 0;
  Index halvings_ = 0;  // From the widest to the present width.
  Trial trial_ = Trial::kUsual;
  int trials_ = 0;  // At the present width.
  double narrower_miss_ = kInfinity;
};

void Search::start() {
  const Options& options = context_.options;
  if (!context_.evaluator.weighting.is_plain() || options.find(kResidualTolerance) ||
      options.find(kGradientTolerance)) {
    fail(Status::kInvalidArgument,
         "this method would ignore weights, a loss, residual_tolerance and gradient_tolerance; it "
         "reads validation_tolerance and boundary_weight");
  }
  const PdeModel& model = session_.model;
  const ConstVector x0 = context_.progress.current.x;
  session_.start(x0);
  context_.evaluate_start();
  first_ = session_.network_at(x0);
  leader_ = {};
  leader_.layout.seed = options.integer(kLayoutSeed);
  best_ = {first_, leader_.layout, session_.validate(first_)};
  // With nearly as many neurons as points, a fit would interpolate and miss in between.
  widest_ = std::min(model.neurons, model.training.size() * 3 / 4);
  for (halvings_ = 0;
       (widest_ >> (halvings_ + 1)) >= kFirstWidths[description_.dimension() - 1] * 3 / 4;)
    ++halvings_;
  trial_ = Trial::kUsual;
  trials_ = 0;
  narrower_miss_ = kInfinity;
}

// A layer's large derivatives bring more rounding with them.
double Search::aim() const {
  const double usual = kAims[description_.dimension() - 1];
  return context_.options.find(kValidationTolerance)
      .value_or(best_.layout.grading.is_uniform() ? usual : 100 * usual);
}

Layout Search::layout_to_try() {
  Layout layout = leader_.layout;
  if (trial_ == Trial::kSteeper) layout.steepness *= kSteepnessStep;
  if (trial_ == Trial::kFlatter) layout.steepness /= kSteepnessStep;
  if (trial_ == Trial::kEven) layout.grading = {};
  if (trial_ == Trial::kTowardsEnds)
    layout.grading = Grading::towards_ends(1 / square(static_cast<double>(widest_ >> halvings_)));
  if (trial_ == Trial::kFollowing) {
    const PointSet points =
        validation_points(description_, leader_.network.neurons, layout.grading);
    const ConstMatrix positions = points.unit.top(points.interior);
    PointTable jets(points.interior, jet_size(1));
    leader_.network.evaluate(positions, jets.all());
    layout.grading = Grading::following(positions.column(0), jets.all());
  }
  if (trial_ == Trial::kRefined) {
    Collocation rows(session_.callbacks,
                     validation_points(description_, leader_.network.neurons, layout.grading));
    const Index interior = rows.points().interior;
    if (rows.relative_residual(leader_.network) < kInfinity)
      layout.grading = layout.grading.refined(rows.points().unit.top(interior).column(0),
                                              rows.residual().first(interior));
  }
  return layout;
}

Fit Search::try_layer() {
  const Layout layout = layout_to_try();
  if (best_.miss <= kRoughFit) return fit(layout, best_.network);
  const Index factorizations = context_.evaluator.counts.factorizations;
  Fit tried = fit(layout, first_);
  // A constant can be a poor start for a nonlinear equation.
  const bool has_struggled =
      context_.evaluator.counts.factorizations - factorizations > 2 || tried.miss == kInfinity;
  if (tried.miss <= kRoughFit || !has_struggled || max_abs(first_.block(0)) > 0) return tried;
  Fit other = fit(layout, harmonic_start(context_, first_));
  return other.miss < tried.miss ? other : tried;
}

Fit Search::fit(const Layout& layout, const ShallowNetwork& start) {
  const Index width = widest_ >> halvings_;
  Fit result{session_.model.make_network(width), layout};
  const Grading& grading = result.layout.grading;
  spread_neurons(result.layout, result.network);
  Collocation rows(session_.callbacks, fitting_points(description_, width, grading));
  OutputPolicy policy{session_.boundary_weight()};
  // A long hunt for the solution is for the narrow networks.
  if (width > 2 * kFirstWidths[description_.dimension() - 1]) policy.most_steps = 15;
  if (!fit_output_layer(rows, start, policy, context_.evaluator, result.network)) return result;
  result.miss = session_.validate(result.network);
  // The fixed validation points may step over what a graded layer does in its finest parts.
  if (!grading.is_uniform()) {
    Collocation between(session_.callbacks, validation_points(description_, width, grading));
    result.miss = std::max(result.miss, between.relative_residual(result.network));
  }
  // Where the data are zero, no relative test passes until u is too.
  if (result.miss > aim() && max_abs(result.network.block(0)) + std::abs(result.network.offset()) <
                                 1e-6 * (max_abs(first_.block(0)) + std::abs(first_.offset()))) {
    ShallowNetwork zero = session_.model.make_network(width);
    if (session_.validate(zero) == 0) return {std::move(zero), result.layout, 0};
  }
  return result;
}

bool Search::evaluate_shown(const ShallowNetwork& network) {
  ShallowNetwork whole = first_;
  network.embed_in(whole);
  copy(whole.x, shown_.x);
  shown_.merit = context_.evaluator.residual(shown_.x, shown_.f);
  return shown_.merit < kInfinity;
}

Status Search::step() {
  if (best_.miss > aim()) {
    Fit tried = try_layer();
    if (tried.miss < best_.miss && evaluate_shown(tried.network)) {
      best_ = tried;
      // The best point is the one that validates best, whatever its merit.
      context_.progress.current.merit = kInfinity;
      context_.progress.move_to(shown_);
    }
    const bool has_improved = tried.miss < 0.8 * leader_.miss;
    if (tried.miss < leader_.miss || trials_ == 0) leader_ = std::move(tried);
    ++trials_;
    trial_ = can_grade() ? next_grading(has_improved) : next_steepness(has_improved);
    if (best_.miss > aim() && (trial_ != Trial::kNone || widen())) return Status::kContinue;
  }
  return session_.conclude(
      best_.miss,
      widest_ < session_.model.neurons
          ? "give more points; or the equation may have no smooth solution, or need a better guess"
          : "try more neurons; or the equation may have no smooth solution, or need a better "
            "guess");
}

Trial Search::next_grading(bool has_improved) const {
  const bool is_rough = leader_.miss > kRoughFit;
  if (trial_ == Trial::kUsual && !leader_.layout.grading.is_uniform() && is_rough)
    return Trial::kEven;
  if ((trial_ == Trial::kUsual || trial_ == Trial::kEven) && is_rough) return Trial::kTowardsEnds;
  if (leader_.miss == kInfinity || trials_ >= 8) return Trial::kNone;
  if (trial_ != Trial::kFollowing && trial_ != Trial::kRefined) return Trial::kFollowing;
  if (has_improved) return trial_;
  // A kink or a jump in the data shows in the residual, and not in the curvature.
  const bool is_slow =
      leader_.miss > 1e-3 * narrower_miss_ && best_.miss > 1e-3 * session_.tolerance();
  return trial_ == Trial::kFollowing && is_slow ? Trial::kRefined : Trial::kNone;
}

// The steepness is tuned where fits are cheap, and at the last width only if success hangs on it.
Trial Search::next_steepness(bool has_improved) const {
  const bool is_cheap = (widest_ >> halvings_) <= 2 * kFirstWidths[description_.dimension() - 1];
  const bool is_decisive = halvings_ == 0 && best_.miss > session_.tolerance();
  if (!(is_cheap || is_decisive) || trials_ > 5) return Trial::kNone;
  if (trial_ == Trial::kUsual) return Trial::kSteeper;
  if (has_improved) return trial_;
  return trial_ == Trial::kSteeper && trials_ == 2 ? Trial::kFlatter : Trial::kNone;
}

// False if there is no wider network, or if rounding or noise has ended the progress.
bool Search::widen() {
  const bool has_levelled_off =
      best_.miss <= 1e-3 * session_.tolerance() && best_.miss > 0.1 * narrower_miss_;
  if (halvings_ == 0 || has_levelled_off) return false;
  --halvings_;
  narrower_miss_ = best_.miss;
  trial_ = Trial::kUsual;
  trials_ = 0;
  return true;
}

}  // namespace

std::unique_ptr<Method> create_search(Context& context) {
  return std::make_unique<Search>(context);
}

}  // namespace rootward::collocation
