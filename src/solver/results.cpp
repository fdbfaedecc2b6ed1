// The Solver's getters.
#include "solver/registry.h"
#include "solver/solver.h"

namespace rootward {
namespace {

constexpr std::array kRealResults{"residual_norm", "objective", "gradient_norm"};

struct Counter {
  const char* name;
  Index Counts::*count;
};
constexpr std::array kCounters{
    Counter{"residual_evaluations", &Counts::evaluations},
    Counter{"objective_evaluations", &Counts::evaluations},
    Counter{"jacobian_evaluations", &Counts::jacobians},
    Counter{"gradient_evaluations", &Counts::gradients},
    Counter{"hessian_evaluations", &Counts::hessians},
    Counter{"products", &Counts::products},
    Counter{"factorizations", &Counts::factorizations},
};

[[noreturn]] void report_unknown_result(const Problem& problem, const char* name) {
  std::vector<const char*> names(kRealResults.begin(), kRealResults.end());
  for (const Counter& counter : kCounters) names.push_back(counter.name);
  names.push_back("iterations");
  report_unknown_name(problem, "name", name, names);
}

}  // namespace

const Point& Solver::point() const {
  const Progress& progress = context_.progress;
  if (!has_point()) {
    fail(Status::kInvalidArgument, "there is no iterate until rw_solver_start has succeeded");
  }
  const bool has_failed = is_started_ && status_ != Status::kOk && status_ != Status::kContinue;
  return has_failed ? progress.best() : progress.current;
}

void Solver::get_residual(Vector f) const {
  const Point& shown = point();
  const Weighting& weighting = context_.evaluator.weighting;
  if (!weighting.is_robust()) return copy(shown.f, f);
  for (Index i = 0; i < length(f); ++i) f[i] = weighting.weighted_residual(shown.f[i]);
}

std::optional<double> Solver::find_count(std::string_view name) const {
  if (name == "iterations") return iterations_;
  if (name == "reductions") return context_.group.reductions;
  if (name == "reduced_bytes") return context_.group.bytes;
  if (name == kMaxIterations.name) return iteration_limit();
  for (const Counter& counter : kCounters) {
    if (name == counter.name) return context_.evaluator.counts.*counter.count;
  }
  return std::nullopt;
}

// NaN where the name is known but has no value.
std::optional<double> Solver::find_measure(std::string_view name) const {
  if (std::ranges::find(kRealResults, name) == kRealResults.end()) return std::nullopt;
  const Point& shown = point();
  const bool has_residual = problem_->kind != kMinimization;
  if (name == "objective") return has_residual ? square(shown.merit) / 2 : shown.merit;
  if (name == "gradient_norm") {
    return &shown == &context_.progress.current ? context_.progress.gradient_norm : kNaN;
  }
  return has_residual ? value() : kNaN;
}

double Solver::value() const {
  if (!context_.evaluator.weighting.is_robust()) return point().merit;
  return is_split() ? shared_norm_ : robust_norm(point());
}

// The norm of the weighted residuals, before the loss.
double Solver::robust_norm(const Point& shown) const {
  const Weighting& weighting = context_.evaluator.weighting;
  double share = 0;
  for (const double entry : shown.f) share = std::hypot(share, weighting.weighted_residual(entry));
  return context_.spaces.residuals.norm({&share, 1});
}

double Solver::get_number(const char* name, OptionType type) const {
  std::optional<double> value;
  if ((value = find_measure(name))) {
    require_type(name, OptionType::kReal, type, "get");
  } else if ((value = find_count(name))) {
    require_type(name, OptionType::kInt, type, "get");
  } else if (const Option* option = find_option(*problem_, name)) {
    require_type(name, option->type, type, "get");
    value = context_.options.real(*option);
    if (std::isnan(*value)) value = method_->result(name).value_or(kNaN);
    if (std::isnan(*value)) {
      fail(Status::kInvalidArgument, "option \"%s\" is not set; its default is %s", name,
           option->default_text);
    }
  } else if (!(value = method_->result(name))) {
    report_unknown_result(*problem_, name);
  }
  if (std::isnan(*value)) {
    fail(Status::kInvalidArgument,
         "\"%s\" is not available from method \"%s\" at this point of a %s problem", name,
         entry_.name, kind_name(problem_->kind));
  }
  return *value;
}

double Solver::get_real(const char* name) const { return get_number(name, OptionType::kReal); }

Index Solver::get_int(const char* name) const {
  const double value = get_number(name, OptionType::kInt);
  // A method's own results have no declared type.
  if (value != std::trunc(value) || value < -0x1p63)
    require_type(name, OptionType::kReal, OptionType::kInt, "get");
  return Options::to_integer(value);
}

const char* Solver::get_string(const char* name) const {
  const std::string_view wanted = name;
  if (wanted == "method") return entry_.name;
  if (wanted == "message") return message();
  const Option* option = find_option(*problem_, wanted);
  if (option == nullptr)
    report_unknown_name(*problem_, "name", name, std::array{"method", "message"});
  require_type(name, option->type, OptionType::kString, "get");
  const double position = context_.options.real(*option);
  if (std::isnan(position)) return option->default_text;
  return string_values_.emplace(choice_at(*option, static_cast<Index>(position))).first->c_str();
}

}  // namespace rootward
