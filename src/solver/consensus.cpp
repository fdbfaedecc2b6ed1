// What the ranks of a distributed Solver must settle before they can iterate in step.
#include <string_view>

#include "problem/agreement.h"
#include "solver/registry.h"
#include "solver/solver.h"

namespace rootward {
namespace {

struct Fact {
  const char* name;
  double value;
};

void require_alike(Group& group, std::initializer_list<Fact> facts) {
  std::vector<double> values;
  for (const Fact& fact : facts) values.push_back(fact.value);
  const Index culprit = first_disagreement(group, values);
  if (culprit >= 0) {
    fail(Status::kInvalidArgument, "%s must be the same on every rank",
         facts.begin()[culprit].name);
  }
}

template <class Callback>
double is_set(Callback callback) {
  return callback != nullptr ? 1 : 0;
}

double fingerprint_of(std::string_view text) {
  return fingerprint(std::vector<double>(text.begin(), text.end()));
}

double fingerprint_of(const Bounds& bounds, Index n) {
  std::vector<double> sides;
  for (Index j = 0; j < n; ++j) sides.insert(sides.end(), {bounds.lower(j), bounds.upper(j)});
  return fingerprint(sides);
}

void require_same_options(Group& group, const Options& options) {
  std::vector<double> values;
  for (Index k = 0; const Option* option = option_at(k); ++k) {
    const bool is_limit =
        option == &kMaxIterations || option == &kMaxEvaluations || option == &kMaxSeconds;
    values.push_back(is_limit ? 0 : options.real(*option));
  }
  const Index culprit = first_disagreement(group, values);
  if (culprit >= 0) {
    fail(Status::kInvalidArgument,
         "option \"%s\" must be the same on every rank; only the limits may differ",
         option_at(culprit)->name);
  }
}

// The side that is whole sets the order of the factor, which the longer side would make singular.
void require_long_side_split(const Problem& problem) {
  const Distribution& layout = problem.distribution;
  if (problem.form != JacobianForm::kDense || layout.splits_unknowns == layout.splits_residuals)
    return;
  if (layout.splits_unknowns ? layout.global_n >= layout.global_m
                             : layout.global_m >= layout.global_n)
    return;
  fail(Status::kUnsupported,
       "a %" PRId64 " by %" PRId64
       " Jacobian split along its shorter side is not supported; split the %s, or make the problem "
       "matrix-free",
       layout.global_m, layout.global_n, layout.splits_unknowns ? "residuals" : "unknowns");
}

}  // namespace

std::unique_ptr<Method> Solver::create_method_together() {
  const Problem& problem = *problem_;
  std::unique_ptr<Method> method;
  RollCall(context_.group, problem.distribution.rank).run([&] {
    require_alike(
        context_.group,
        {{"the method", fingerprint_of(entry_.name)},
         {"the form of the Jacobian", static_cast<double>(problem.form)},
         {"whether a Jacobian is given", is_set(problem.jacobian)},
         {"whether J v is given", is_set(problem.apply)},
         {"whether J' v is given", is_set(problem.apply_transposed)},
         {"whether a preconditioner is given", is_set(problem.preconditioner_solve)},
         {"whether a preconditioner has a set-up", is_set(problem.preconditioner_setup)}});
    require_long_side_split(problem);
    method = entry_.create(context_);
  });
  return method;
}

void Solver::require_same_start() {
  const Spaces& spaces = context_.spaces;
  const bool shares_x = !spaces.unknowns.is_split();
  const bool shares_f = !spaces.residuals.is_split();
  require_same_options(context_.group, context_.options);
  has_new_options_ = false;
  require_alike(context_.group, {{"the bounds, since the unknowns are not split,",
                                  shares_x ? fingerprint_of(context_.bounds, problem_->n) : 0},
                                 {"x0, since the unknowns are not split,",
                                  shares_x ? fingerprint(context_.progress.current.x) : 0},
                                 {"the weights, since the residuals are not split,",
                                  shares_f ? fingerprint(next_weights_) : 0}});
  const bool has_rows = length(next_weights_) == 0 ? problem_->m > 0 : max_abs(next_weights_) > 0;
  if (!spaces.residuals.any(has_rows)) report_zero_weights();
}

// One reduction: the tightest limit that any rank has set binds them all.
Solver::Terms Solver::agree_on_terms(const Terms& own, bool to_the_end) {
  const auto flag = [](bool holds) { return holds ? 1.0 : 0.0; };
  std::array all{-own.iterations,        -own.evaluations, -own.seconds,     flag(own.has_monitor),
                 flag(has_new_options_), flag(to_the_end), flag(!to_the_end)};
  context_.group.reduce(all, Reduction::kMax);
  const auto [iterations, evaluations, seconds, has_monitor, has_new_options, solves, steps] = all;
  if (solves == steps) fail(Status::kInvalidArgument, "some ranks called step and others solve");
  if (has_new_options != 0) {
    RollCall(context_.group, problem_->distribution.rank).run([&] {
      require_same_options(context_.group, context_.options);
    });
    has_new_options_ = false;
  }
  return {-iterations, -evaluations, -seconds, has_monitor != 0};
}

}  // namespace rootward
