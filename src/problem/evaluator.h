#pragma once

#include <bit>

#include "base/failure.h"
#include "problem/problem.h"
#include "problem/weighting.h"

namespace rootward {

struct Counts {
  Index evaluations = 0;  // Of the residual or the objective.
  Index jacobians = 0;    // Given or differenced.
  Index gradients = 0;
  Index hessians = 0;
  Index products = 0;
  Index factorizations = 0;
};

// The one gate to the user's callbacks: it keeps the budget, poisons outputs and checks them.
// A call that has no value at x answers false or infinity, and the method retreats.
// A stop or a spent budget throws a Failure through the method, which is stepped again to resume:
// so a method changes its state only after the last callback of each piece of work.
class Evaluator {
 public:
  Evaluator(const Problem& problem, const Spaces& spaces) : problem_(problem), spaces_(spaces) {}

  void* user = nullptr;
  Counts counts;
  Weighting weighting;
  Index max_evaluations = std::numeric_limits<Index>::max();
  double max_seconds = kInfinity;

  // Resets the counts and the clock.
  void start();
  // Throws LIMIT_REACHED if the time is up.
  void check_time() {
    if (max_seconds < kInfinity) check_clock();
  }

  // f = F(x), weighted. Returns |f|, or infinity.
  double residual(ConstVector x, Vector f) {
    if (spaces_.world.is_split()) return distributed_residual(x, f);
    if (!all_finite(x)) return refuse_point();
    if (!call_residual(x, f)) return kInfinity;
    if (!weighting.is_plain()) weighting.apply(f);
    return checked_norm(spaces_.residuals.norm(f), f);
  }
  // The bare callback, for a finite x: the caller judges f, and passes its norm to checked_norm.
  template <std::size_t Size>
  bool call_residual(std::span<const double, Size> x, std::span<double, Size> f) {
    spend_evaluation();
    std::fill(f.begin(), f.end(), kUnwritten);
    return accepts("residual", problem_.residual(problem_.m, problem_.n, x.data(), f.data(), user));
  }
  double checked_norm(double norm, ConstVector f) {
    if (norm == kInfinity) blame("residual", f);
    return norm;
  }

  // The dense or band callback, on zeroed storage. The caller's first pass over the entries finds
  // NaN, and reports it through `blame`.
  template <std::size_t Size>
  bool call_jacobian(ConstVector x, std::span<double, Size> entries) {
    check_time();
    ++counts.jacobians;
    std::fill(entries.begin(), entries.end(), 0.0);
    const Problem& p = problem_;
    return accepts("Jacobian", p.form == JacobianForm::kDense
                                   ? p.jacobian(p.m, p.n, x.data(), entries.data(), user)
                                   : p.band(p.n, p.lower_bandwidth, p.upper_bandwidth, x.data(),
                                            entries.data(), user));
  }

  // Returns f(x), or infinity. Minus infinity is returned as it is: the objective is unbounded.
  double objective(ConstVector x);
  bool gradient(ConstVector x, Vector gradient);
  // Fills the lower triangle of the packed n by n matrix.
  bool hessian(ConstVector x, Matrix hessian);

  // Any other callback that fills a vector: invoke(user) must return the callback's code.
  // If `is_whole`, every rank of a distributed problem must give the same vector.
  template <class Invoke>
  bool call(const char* name, Vector output, Invoke invoke, bool is_whole = false) {
    check_time();
    fill(output, kUnwritten);
    const std::int32_t code = invoke(user);
    if (spaces_.world.is_split()) return accepts_everywhere(name, code, output, is_whole);
    return accepts(name, code) && is_finite(name, output);
  }
  // Any other callback that fills the lower triangle of a packed matrix.
  template <class Invoke>
  bool call_symmetric(const char* name, Matrix output, Invoke invoke) {
    check_time();
    fill(view(output.data, output.rows * output.columns), 0);
    return accepts(name, invoke(user)) && is_finite(name, output);
  }

  // Turns a callback's code into true, false or a STOPPED exception, alike on every rank.
  bool accepts(const char* name, std::int32_t code) {
    return (code == 0 && !spaces_.world.is_split()) || settle(name, code);
  }

  // Records the first entry of `output` that is not finite as the cause of the last retreat.
  void blame(const char* name, ConstVector output);
  void blame(const char* name, Index row, Index column, double value);
  // The cause of the last retreat, in words.
  Message fault() const;

 private:
  // A NaN that arithmetic does not produce, so that a message can tell the two apart.
  static constexpr std::uint64_t kUnwrittenBits = 0x7ff8'0000'0000'5eed;
  static constexpr double kUnwritten = std::bit_cast<double>(kUnwrittenBits);

  struct Fault {
    enum Cause { kDeclined, kEntry, kElsewhere, kPoint } cause = kDeclined;
    const char* callback = "";
    Index row = 0;
    Index column = -1;
    double value = 0;
  };

  void spend_evaluation() {
    if (counts.evaluations >= max_evaluations) report_spent_budget();
    check_time();
    ++counts.evaluations;
  }
  [[noreturn]] void report_spent_budget() const;
  void check_clock();
  bool is_time_up();
  [[noreturn]] void report_time_limit() const;
  bool settle(const char* name, std::int32_t code);
  bool obey(const char* name, std::int32_t code, double worst);
  static double severity(std::int32_t code) { return code == 0 || code == 1 ? code : 2; }
  double distributed_residual(ConstVector x, Vector f);
  bool accepts_everywhere(const char* name, std::int32_t code, ConstVector output, bool is_whole);
  bool is_finite(const char* name, ConstVector output);
  bool is_finite(const char* name, ConstMatrix lower_triangle);
  double refuse_point();

  const Problem& problem_;
  const Spaces& spaces_;
  double start_time_ = kNaN;
  Fault fault_;
};

}  // namespace rootward
