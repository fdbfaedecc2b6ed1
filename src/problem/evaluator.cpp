#include "problem/evaluator.h"

#include <chrono>

namespace rootward {
namespace {

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

void Evaluator::start() {
  counts = {};
  start_time_ = max_seconds < kInfinity ? seconds_now() : kNaN;
}

bool Evaluator::is_time_up() {
  // A limit that is first set during a solve counts from then.
  const double now = seconds_now();
  if (std::isnan(start_time_)) start_time_ = now;
  return now - start_time_ > max_seconds;
}

void Evaluator::check_clock() {
  if (spaces_.world.any(is_time_up())) report_time_limit();
}

void Evaluator::report_time_limit() const {
  fail(Status::kLimitReached, "the time limit, max_seconds = %g, was reached; raise it to resume",
       max_seconds);
}

void Evaluator::report_spent_budget() const {
  fail(Status::kLimitReached,
       "the limit max_evaluations = %" PRId64 " was reached; raise it to resume", max_evaluations);
}

bool Evaluator::settle(const char* name, std::int32_t code) {
  return obey(name, code, spaces_.world.max(severity(code)));
}

// `worst` is the greatest severity on any rank.
bool Evaluator::obey(const char* name, std::int32_t code, double worst) {
  if (worst == 2) {
    fail(Status::kStopped, "the %s callback asked to stop%s", name,
         severity(code) == 2 ? "" : " on another rank");
  }
  if (worst == 1) fault_ = {code == 1 ? Fault::kDeclined : Fault::kElsewhere, name};
  return worst == 0;
}

double Evaluator::objective(ConstVector x) {
  if (!all_finite(x)) return refuse_point();
  spend_evaluation();
  double value = kUnwritten;
  if (!accepts("objective", problem_.objective(problem_.n, x.data(), &value, user)))
    return kInfinity;
  if (std::isfinite(value)) return value;
  fault_ = {Fault::kEntry, "objective", -1, -1, value};
  return value < 0 ? value : kInfinity;
}

bool Evaluator::gradient(ConstVector x, Vector gradient) {
  return call("gradient", gradient, [&](void* data) {
    ++counts.gradients;
    return problem_.gradient(problem_.n, x.data(), gradient.data(), data);
  });
}

bool Evaluator::hessian(ConstVector x, Matrix hessian) {
  return call_symmetric("Hessian", hessian, [&](void* data) {
    ++counts.hessians;
    return problem_.hessian(problem_.n, x.data(), hessian.data, data);
  });
}

bool Evaluator::is_finite(const char* name, ConstVector output) {
  if (all_finite(output)) return true;
  blame(name, output);
  return false;
}

bool Evaluator::is_finite(const char* name, ConstMatrix lower_triangle) {
  for (Index j = 0; j < lower_triangle.columns; ++j) {
    const ConstVector column = lower_triangle.column(j).subspan(j);
    if (all_finite(column)) continue;
    const Index below = first_non_finite(column);
    blame(name, j + below, j, column[below]);
    return false;
  }
  return true;
}

double Evaluator::refuse_point() {
  fault_ = {Fault::kPoint};
  return kInfinity;
}

void Evaluator::blame(const char* name, ConstVector output) {
  const Index entry = first_non_finite(output);
  if (entry >= 0) return blame(name, entry, -1, output[entry]);
  fault_ = {Fault::kElsewhere, name};
}

void Evaluator::blame(const char* name, Index row, Index column, double value) {
  fault_ = {Fault::kEntry, name, row, column, value};
}

Message Evaluator::fault() const {
  Message message;
  if (fault_.cause == Fault::kPoint) {
    message.set("the step overflowed");
  } else if (fault_.cause == Fault::kDeclined) {
    message.format("the %s callback returned 1 (not defined there)", fault_.callback);
  } else if (fault_.cause == Fault::kElsewhere) {
    message.format(
        "the %s %s", fault_.callback,
        spaces_.world.is_split() ? "failed on another rank" : "is too large for double precision");
  } else {
    const bool is_unwritten = std::bit_cast<std::uint64_t>(fault_.value) == kUnwrittenBits;
    const char* what = std::isnan(fault_.value) ? "NaN" : "infinite (Inf)";
    message.format("the %s is %s", fault_.callback, is_unwritten ? "left unwritten (NaN)" : what);
    if (fault_.column >= 0) {
      message.append(" at row %" PRId64 ", column %" PRId64, fault_.row, fault_.column);
    } else if (fault_.row >= 0) {
      message.append(" at entry %" PRId64, fault_.row);
    }
  }
  return message;
}

}  // namespace rootward
