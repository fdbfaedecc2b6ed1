#include "models/collocation/output_fit.h"

namespace rootward::collocation {
namespace {

class GaussNewton {
 public:
  GaussNewton(Collocation& rows, OutputPolicy policy, Evaluator& evaluator, ShallowNetwork& network)
      : rows_(rows),
        policy_(policy),
        evaluator_(evaluator),
        network_(network),
        step_(network),
        solver_(rows.size(), network.neurons),
        jets_(rows.make_jets()),
        change_(jets_),
        trial_(jets_),
        f_(rows.size()),
        trial_f_(f_),
        linear_(f_) {}

  bool run(const ShallowNetwork& start) {
    start.evaluate(points(), jets_.all());
    if (!factor() || !adopt(start)) return false;
    bool is_fresh = true;
    double damping = policy_.least_damping;
    for (int steps = 0; steps < policy_.most_steps && norm(f_) > 0; ++steps) {
      evaluator_.check_time();
      const Outcome outcome = step(is_fresh, damping == policy_.least_damping);
      if (outcome == Outcome::kDone) break;
      if (outcome == Outcome::kFailed && is_fresh) {
        damping = std::max(1e-14, damping * 1e4);
        if (damping > 1) break;
        solver_.damp(damping);
        continue;
      }
      is_fresh = outcome != Outcome::kFast || damping > policy_.least_damping;
      damping = policy_.least_damping;
      if (is_fresh && !factor()) break;
    }
    return true;
  }

 private:
  enum class Outcome { kDone, kFast, kSlow, kFailed };

  ConstMatrix points() const { return rows_.points().unit.all(); }

  bool factor() {
    if (!rows_.linearize(jets_)) return false;
    weights_ = rows_.row_weights(policy_.boundary_weight);
    multiply_entries(weights_, rows_.residual(), f_);
    rows_.jacobian(network_, weights_, solver_.matrix());
    ++evaluator_.counts.jacobians;
    ++evaluator_.counts.factorizations;
    return solver_.factor(policy_.least_damping);
  }

  // What the linearised rows make of these jets.
  void apply(const PointTable& jets) {
    fill(linear_, 0);
    for (Index k = 0; k < jets.all().columns; ++k) {
      for (Index i = 0; i < rows_.size(); ++i) linear_[i] += rows_.partials()(i, k) * jets(i, k);
    }
    multiply_entries(weights_, linear_, linear_);
  }

  double evaluate(const PointTable& jets, Vector f) {
    if (!rows_.evaluate(jets)) return kInfinity;
    multiply_entries(weights_, rows_.residual(), f);
    return norm(f);
  }

  // Moves to the function of this network that is nearest to the start. Its offset is carried over
  // whole, so that it costs no digits.
  bool adopt(const ShallowNetwork& start) {
    const double offset = jets_(0, 0);
    fill(network_.block(0), 0);
    network_.offset() = offset;
    if (max_abs(start.block(0)) == 0) return true;
    for (double& u : jets_.all().column(0)) u -= offset;
    apply(jets_);
    solver_.solve(linear_, network_);
    network_.offset() += offset;
    network_.evaluate(points(), jets_.all());
    return evaluate(jets_, f_) < kInfinity;
  }

  // Old factors get only a full step; fresh ones a line search, along which the jets are linear.
  Outcome step(bool is_fresh, bool is_undamped) {
    scale(-1, f_, linear_);
    solver_.solve(linear_, step_);
    step_.evaluate(points(), change_.all());
    apply(change_);
    add_scaled(1, f_, linear_);
    const double before = norm(f_);
    const double promised = norm(linear_);
    const bool is_spent = !(promised < 0.95 * before);
    for (double share = 1; share >= 0x1p-10; share /= 2) {
      copy(jets_.entries(), trial_.entries());
      add_scaled(share, change_.entries(), trial_.entries());
      const double after = evaluate(trial_, trial_f_);
      if (after <= before - 0.1 * share * (before - promised) && after < before) {
        add_scaled(share, step_.block(0), network_.block(0));
        network_.offset() += share * step_.offset();
        std::swap(jets_, trial_);
        std::swap(f_, trial_f_);
        // Where the linear model holds, what is left is beyond this network.
        add_scaled(-1, f_, linear_);
        if (is_spent || (is_undamped && share == 1 && norm(linear_) <= 0.3 * after))
          return Outcome::kDone;
        return share == 1 && after <= 0.3 * before ? Outcome::kFast : Outcome::kSlow;
      }
      if (is_spent || is_rounding(before)) return Outcome::kDone;
      if (!is_fresh) break;
    }
    return Outcome::kFailed;
  }

  bool is_rounding(double miss) {
    apply(jets_);
    return miss <= 64 * kEpsilon * norm(linear_);
  }

  Collocation& rows_;
  OutputPolicy policy_;
  Evaluator& evaluator_;
  ShallowNetwork& network_;
  ShallowNetwork step_;
  OutputSolver solver_;
  PointTable jets_, change_, trial_;
  Values weights_, f_, trial_f_, linear_;
};

}  // namespace

OutputSolver::OutputSolver(Index rows, Index neurons) : solution_(neurons + 1), qr_(neurons + 1) {
  const Index columns = neurons + 1;
  require_memory(static_cast<double>(rows + columns) * static_cast<double>(columns),
                 "a network of this width", "use fewer neurons");
  storage_.resize((rows + columns) * columns);
  matrix_ = {storage_.data(), rows, columns};
}

bool OutputSolver::factor(double damping) {
  qr_.factor(matrix_,
             {matrix_.data + matrix_.rows * matrix_.columns, matrix_.columns, matrix_.columns});
  if (!(qr_.matrix_norm() > 0 && qr_.matrix_norm() < 1e150)) return false;
  damp(damping);
  return true;
}

void OutputSolver::damp(double damping) { qr_.damp(damping * square(qr_.matrix_norm())); }

void OutputSolver::solve(Vector target, ShallowNetwork& network) {
  qr_.project(target, solution_);
  solve_triangular(qr_.triangle(), Triangle::kUpper, Op::kPlain, solution_);
  copy(solution_.first(network.neurons), network.block(0));
  network.offset() = solution_[network.neurons];
}

bool fit_output_layer(Collocation& rows, const ShallowNetwork& start, OutputPolicy policy,
                      Evaluator& evaluator, ShallowNetwork& network) {
  return GaussNewton(rows, policy, evaluator, network).run(start);
}

}  // namespace rootward::collocation
