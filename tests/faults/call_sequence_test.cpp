// Random sequences of C calls, valid and not: each gives a status, and the handle stays usable.
#include <rootward/blocks.h>
#include <rootward/fitting.h>

#include "trials.h"

namespace problems {
namespace {

class RandomCaller {
 public:
  RandomCaller(Rig& rig, Random& random) : rig_(rig), random_(random) {}

  void call() {
    rw_solver* solver = rarely() ? nullptr : rig_.handle();
    const int64_t n = length(rig_.n());
    const int64_t m = length(rig_.problem().m);
    Vector first = numbers(n);
    Vector second = numbers(n);
    Vector rows = numbers(m);
    Vector matrix(first.size() * first.size());
    double real = 0;
    int64_t whole = 0;
    const char* text = nullptr;
    for (size_t j = 0; j < first.size() && !rarely(); ++j)
      second[j] = first[j] + std::abs(second[j]);
    for (double& weight : rows) weight = std::abs(weight);
    const std::array<std::function<rw_status()>, 17> calls{
        [&] { return rw_solver_start(solver, n, or_null(first.data())); },
        [&] { return rw_solver_start(solver, n, first.data()); },
        [&] { return rw_solver_step(solver); },
        [&] { return rw_solver_solve(solver); },
        [&] {
          return rw_solver_set_bounds(solver, n, or_null(first.data()), or_null(second.data()));
        },
        [&] { return rw_solver_set_weights(solver, m, or_null(rows.data())); },
        [&] { return set_option(solver); },
        [&] { return set_option(solver); },
        [&] { return set_option(solver); },
        [&] { return rw_solver_get_x(solver, n, or_null(first.data())); },
        [&] { return rw_solver_get_residual(solver, m, or_null(rows.data())); },
        [&] { return rw_solver_get_real(solver, name(), or_null(&real)); },
        [&] { return rw_solver_get_int(solver, name(), or_null(&whole)); },
        [&] { return rw_solver_get_string(solver, name(), or_null(&text)); },
        [&] {
          return rw_solver_compute_covariance(solver, n, or_null(matrix.data()),
                                              or_null(first.data()), or_null(&whole));
        },
        [&] {
          return rw_solver_check_derivatives(solver, n, or_null(first.data()), or_null(&real),
                                             nullptr, &whole);
        },
        [&] {
          return rw_solver_compute_block_radius(solver, n, or_null(first.data()), or_null(&real));
        }};
    const int64_t which = pick(random_, std::ssize(calls));
    const rw_status status = calls.at(which)();
    EXPECT_TRUE(status >= ROOTWARD_UNSUPPORTED && status <= ROOTWARD_EVALUATION_FAILED)
        << "call " << which << ": " << rw_last_error();
    EXPECT_FALSE(std::isnan(real) || std::isnan(max_norm(matrix))) << "call " << which;
  }

 private:
  bool rarely() { return pick(random_, 25) == 0; }
  int64_t length(int64_t right) { return rarely() ? right + pick(random_, 4) - 2 : right; }
  template <class T>
  T* or_null(T* pointer) {
    return rarely() ? nullptr : pointer;
  }

  double number() {
    constexpr std::array kOdd{0.0, -1.0, 5e-324, 1e-300, 1e300, HUGE_VAL, -HUGE_VAL, double{NAN}};
    return rarely() ? kOdd.at(pick(random_, kOdd.size())) : random_.normal();
  }

  Vector numbers(int64_t count) {
    Vector values(std::max<int64_t>(count, 0));
    for (double& value : values) value = number();
    return values;
  }

  const char* name() {
    constexpr std::array kResults{
        "residual_norm", "objective", "gradient_norm", "iterations", "message", "method", "", "%n"};
    const char* chosen = or_null(kResults.at(pick(random_, kResults.size())));
    if (pick(random_, 2) == 0)
      rw_option_describe(pick(random_, rw_option_count()), &chosen, nullptr, nullptr, nullptr,
                         nullptr, nullptr);
    return chosen;
  }

  // One of the options that this solver takes, if the tries find one.
  rw_status set_option(rw_solver* solver) {
    constexpr std::array kChoices{"huber",  "cauchy",      "soft_l1", "linear",   "cgls",
                                  "direct", "factorizing", "power",   "constant", ""};
    rw_status status = ROOTWARD_INVALID_ARGUMENT;
    for (int attempt = 0; attempt < 8 && status != ROOTWARD_OK; ++attempt) {
      const char* option = nullptr;
      int32_t type = 0;
      rw_option_describe(pick(random_, rw_option_count()), &option, &type, nullptr, nullptr,
                         nullptr, nullptr);
      if (type == ROOTWARD_OPTION_REAL) {
        status = rw_solver_set_real(solver, option, std::abs(number()));
      } else if (type == ROOTWARD_OPTION_INT) {
        status = rw_solver_set_int(solver, option,
                                   rarely() ? INT64_MIN : pick(random_, 1 + pick(random_, 30)));
      } else {
        status = rw_solver_set_string(solver, option,
                                      or_null(kChoices.at(pick(random_, kChoices.size()))));
      }
    }
    return status;
  }

  Rig& rig_;
  Random& random_;
};

TEST(CallSequences, GiveStatusesAndLeaveTheHandleUsable) {
  for_each_trial(2, [](Trial& trial) {
    const std::unique_ptr<Rig> rig = trial.rig();
    RandomCaller caller(*rig, trial.random);
    bool is_finite = true;
    rig->hook = [&](const Call& call) {
      is_finite = is_finite && std::isfinite(max_norm(call.x));
      if (pick(trial.random, 50) == 0) caller.call();
      return pick(trial.random, 200) == 0 ? 2 : 0;
    };
    for (int k = 0; k < 40; ++k) caller.call();
    EXPECT_TRUE(is_finite);
    rig->hook = nullptr;
    EXPECT_EQ(rw_solver_set_bounds(rig->handle(), rig->n(), nullptr, nullptr), ROOTWARD_OK);
    EXPECT_EQ(rw_solver_set_int(rig->handle(), "max_iterations", 5), ROOTWARD_OK);
    EXPECT_NE(rig->solve(), ROOTWARD_INTERNAL_ERROR) << rig->message();
  });
}

}  // namespace
}  // namespace problems
