// The general root finder, with what is known of networks. Smooth data make the Jacobian singular
// to rounding, so the last digits of a fit can be out of reach. Close samples with different
// targets need units far sharper than a random start has, and descent alone is slow to make them.
#include "models/network/methods.h"

#include "base/random.h"
#include "methods/families.h"
#include "models/network/training.h"

namespace rootward {
namespace {

double squared_distance(ConstMatrix points, Index a, Index b) {
  double total = 0;
  for (Index j = 0; j < points.columns; ++j) total += square(points(a, j) - points(b, j));
  return total;
}

// Makes each unit of the first layer turn between a sample and one near it, after Bolager, Burak,
// Datar, Sun and Dietrich, "Sampling weights of deep neural networks".
void sharpen(const Layer& layer, ConstMatrix inputs, std::uint64_t seed, double* parameters) {
  const RandomStream random(seed);
  const Index samples = inputs.rows;
  // With fewer units than samples, each must serve a wider neighbourhood.
  const double share =
      std::min(0.75, static_cast<double>(layer.outputs) / static_cast<double>(samples));
  for (Index unit = 0; unit < layer.outputs; ++unit) {
    const Index sample = (unit * std::max<Index>(samples / layer.outputs, 1) + seed) % samples;
    Index partner = sample;
    double least = kInfinity;
    for (Index other = 0; other < samples; ++other) {
      if (random.uniform(unit * samples + other) > share) continue;
      const double distance = squared_distance(inputs, sample, other);
      if (distance > 0 && distance < least) std::tie(least, partner) = std::pair(distance, other);
    }
    if (partner == sample) continue;
    double& bias = layer.biases(parameters)[unit] = 0;
    for (Index j = 0; j < layer.inputs; ++j) {
      const double weight = (inputs(partner, j) - inputs(sample, j)) / least;
      layer.weights(parameters)(j, unit) = weight;
      bias -= weight * (inputs(partner, j) + inputs(sample, j)) / 2;
    }
  }
}

const MethodEntry& general_method() {
  const auto methods = roots_family().methods;
  return *std::ranges::find(methods, std::string_view("auto"), &MethodEntry::name);
}

class Interpolation final : public Method {
 public:
  explicit Interpolation(Context& context)
      : context_(context),
        training_(training_of(context.problem)),
        general_(general_method().create(context)),
        scratch_(context.make_point()) {}

  void start() override {
    has_tolerance_ = context_.options.find(kResidualTolerance).has_value();
    restarts_ = checked_jacobians_ = 0;
    checked_norm_ = kInfinity;
    must_restart_ = false;
    general_->start();
  }

  Status step() override {
    if (must_restart_) restart();
    Status status = general_->step();
    if (status == Status::kContinue) return has_settled() ? accept_best() : status;
    Progress& progress = context_.progress;
    if (status == Status::kOk) {
      if (has_tolerance_) return status;
      if (!training_.contradiction && fits_within(progress.current, kHalfTheDigits)) return status;
      // The general test is relative to the terms of F, and huge weights make those huge.
      status = progress.give_up(
          Status::kStalled,
          "the weights grew until rounding hid the errors; the best fit found leaves |F| = %.6g",
          progress.best().merit);
    }
    if (status != Status::kStalled && status != Status::kNoRootFound) return status;
    if (is_acceptable(kHalfTheDigits)) return accept_best();
    if (const auto rows = training_.contradiction) {
      return progress.give_up(Status::kNoRootFound,
                              "samples %" PRId64 " and %" PRId64
                              " have the same inputs but different "
                              "targets; the best fit found leaves |F| = %.6g",
                              rows->first, rows->second, progress.best().merit);
    }
    must_restart_ = can_restart();
    return must_restart_ ? Status::kContinue : status;
  }

  Index default_iteration_limit() const override { return general_->default_iteration_limit(); }
  std::optional<double> result(std::string_view name) const override {
    return general_->result(name);
  }

 private:
  // What a Gram matrix leaves of double precision.
  static constexpr double kHalfTheDigits = 0x1p-25;

  // Whether the errors, beyond the rounding of the targets, are this share of their deviations.
  bool fits_within(const Point& point, double share) const {
    const std::vector<double>& deviations = training_.target_deviations;
    double total = 0;
    for (Index i = 0; i < length(point.f); ++i) {
      const double rounding = 16 * kEpsilon * std::abs(training_.shifted_targets[i]);
      total += square(point.f[i] / (share * deviations[i % length(deviations)] + rounding));
    }
    return total <= static_cast<double>(point.f.size());
  }

  bool is_acceptable(double share) const {
    return !has_tolerance_ && !training_.contradiction &&
           fits_within(context_.progress.best(), share);
  }

  // Judges each ten Jacobians. The better the fit, the less patience for a slow gain.
  bool has_settled() {
    const Index jacobians = context_.evaluator.counts.jacobians;
    if (jacobians < checked_jacobians_ + 10) return false;
    checked_jacobians_ = jacobians;
    const double best = context_.progress.best().merit;
    const double ratio = best / std::exchange(checked_norm_, best);
    return ratio > 0.5 && is_acceptable(ratio > 0.9 ? kHalfTheDigits : kHalfTheDigits / 64);
  }

  Status accept_best() {
    Progress& progress = context_.progress;
    if (&progress.best() != &progress.current) {
      scratch_.assign(progress.best());
      progress.move_to(scratch_);
    }
    return progress.succeed(
        "the errors are below 3e-8 of the targets' deviation, and fall no further");
  }

  bool can_restart() const {
    constexpr std::uint64_t kMostRestarts = 2;
    const std::vector<Layer>& layers = training_.network.layers();
    return restarts_ < kMostRestarts && layers.size() > 1 && layers[0].has_bias &&
           !layers[0].is_frozen && training_.equations() <= context_.problem.n;
  }

  // An interruption repeats all of this, to the same effect.
  void restart() {
    training_.network.get_unknowns(scratch_.x);
    sharpen(training_.network.layers()[0], training_.inputs(), restarts_, scratch_.x.data());
    context_.bounds.project(scratch_.x);
    scratch_.merit = context_.evaluator.residual(scratch_.x, scratch_.f);
    if (scratch_.merit < kInfinity) context_.progress.move_to(scratch_);
    general_->start();
    ++restarts_;
    must_restart_ = false;
  }

  Context& context_;
  const Training& training_;
  std::unique_ptr<Method> general_;
  Point scratch_;
  double checked_norm_ = kInfinity;
  Index checked_jacobians_ = 0;
  std::uint64_t restarts_ = 0;
  bool has_tolerance_ = false;
  bool must_restart_ = false;
};

}  // namespace

std::unique_ptr<Method> create_interpolation(Context& context) {
  return std::make_unique<Interpolation>(context);
}

}  // namespace rootward
