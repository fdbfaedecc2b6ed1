// The Evaluator across ranks: all that they must agree on goes into one reduction before a callback
// and one after it.
#include "problem/agreement.h"
#include "problem/evaluator.h"

namespace rootward {

double Evaluator::distributed_residual(ConstVector x, Vector f) {
  if (counts.evaluations >= max_evaluations) report_spent_budget();
  const double mark = spaces_.unknowns.is_split() ? 0 : fingerprint(x);
  const bool is_late = max_seconds < kInfinity && is_time_up();
  std::array before{all_finite(x) ? 0.0 : 1.0, is_late ? 1.0 : 0.0, mark, -mark};
  spaces_.world.reduce(before, Reduction::kMax);
  const auto [has_overflowed, is_anyone_late, highest_mark, negated_lowest] = before;
  if (has_overflowed != 0) return refuse_point();
  if (is_anyone_late != 0) report_time_limit();
  if (highest_mark != -negated_lowest) {
    fail(Status::kInternalError,
         "the ranks' copies of x have drifted apart; all ranks must get the same bits from the "
         "reduction, and use the same BLAS kernels and number of threads");
  }

  ++counts.evaluations;
  fill(f, kUnwritten);
  const std::int32_t code = problem_.residual(problem_.m, problem_.n, x.data(), f.data(), user);
  if (!weighting.is_plain()) weighting.apply(f);
  if (!spaces_.residuals.is_split()) {
    return accepts_everywhere("residual", code, f, true) ? checked_norm(norm(f), f) : kInfinity;
  }
  std::array after{severity(code) == 2 ? 1.0 : 0.0, severity(code), dot(f, f)};
  spaces_.world.reduce(after, Reduction::kSum);
  const auto [stops, failures, squares] = after;
  if (!obey("residual", code, stops > 0 ? 2 : std::min(failures, 1.0))) return kInfinity;
  return checked_norm(
      Space::is_safe_square(squares) ? std::sqrt(squares) : spaces_.residuals.norm(f), f);
}

bool Evaluator::accepts_everywhere(const char* name, std::int32_t code, ConstVector output,
                                   bool is_whole) {
  const double mark = is_whole ? fingerprint(output) : 0;
  std::array verdict{severity(code), all_finite(output) ? 0.0 : 1.0, mark, -mark};
  spaces_.world.reduce(verdict, Reduction::kMax);
  const auto [worst, has_bad_entry, highest_mark, negated_lowest] = verdict;
  if (!obey(name, code, worst)) return false;
  if (has_bad_entry != 0) {
    blame(name, output);
    return false;
  }
  if (highest_mark != -negated_lowest) {
    fail(Status::kInvalidArgument,
         "the %s differs between ranks; it is not split, so each rank must give all of it, the "
         "same to the last bit: sum the ranks' parts with an all-reduce",
         name);
  }
  return true;
}

}  // namespace rootward
