// The C interface behind one object, so that a test is three lines:
//   Solver solver(circle_and_cubic());
//   ASSERT_EQ(solver.solve(), ROOTWARD_OK) << solver.message();
//   EXPECT_NEAR(solver.x()[0], 1, 1e-12);
// A refused create, setter or getter throws std::runtime_error with the library's message.
#pragma once
#include <rootward/rootward.h>

#include <array>
#include <functional>
#include <memory>
#include <ostream>
#include <string>

#include "problem.h"

namespace problems {

enum class Goal : uint8_t { kRoots, kLeastSquares };
enum class Derivatives : uint8_t { kColumnMajor, kRowMajor, kDifferences };

inline constexpr std::array kAllDerivatives = {Derivatives::kColumnMajor, Derivatives::kRowMajor,
                                               Derivatives::kDifferences};

// "ColumnMajor" and so on: fit for testing::PrintToStringParamName.
std::ostream& operator<<(std::ostream& stream, Derivatives derivatives);

struct Setup {
  Goal goal = Goal::kRoots;
  Derivatives derivatives = Derivatives::kColumnMajor;  // Differences if the problem has none.
  const char* method = nullptr;
  // Sets further callbacks before the problem is frozen. Their user pointer is the Solver.
  std::function<rw_status(rw_problem*)> configure = nullptr;
};

using ProblemHandle = std::unique_ptr<rw_problem, decltype(&rw_problem_destroy)>;
using SolverHandle = std::unique_ptr<rw_solver, decltype(&rw_solver_destroy)>;

// Throws unless status is OK.
void require(rw_status status);
ProblemHandle create_problem(Goal goal, int64_t m, int64_t n);
SolverHandle create_solver(rw_problem* problem, const char* method = nullptr);

class Solver {
 public:
  explicit Solver(Problem problem, const Setup& setup = {});
  // The library holds this object's address.
  Solver(const Solver&) = delete;
  Solver(Solver&&) = delete;
  Solver& operator=(const Solver&) = delete;
  Solver& operator=(Solver&&) = delete;
  ~Solver() = default;

  Solver& set_real(const char* name, double value);
  Solver& set_int(const char* name, int64_t value);
  Solver& set_string(const char* name, const char* value);
  // An empty vector means no bound on that side.
  Solver& set_bounds(const Vector& lower, const Vector& upper);

  rw_status start() { return start(problem_.x0); }
  rw_status start(const Vector& x0);
  rw_status step() { return rw_solver_step(handle()); }
  // Goes on from where the solver stands.
  rw_status resume() { return rw_solver_solve(handle()); }
  // Starts, then solves.
  rw_status solve() { return solve(problem_.x0); }
  rw_status solve(const Vector& x0);

  [[nodiscard]] Vector x() const;
  [[nodiscard]] Vector residual() const;
  [[nodiscard]] double get_real(const char* name) const;
  [[nodiscard]] int64_t get_int(const char* name) const;
  [[nodiscard]] std::string get_string(const char* name) const;
  // Why the solve ended; the thread's last error if the solver has no message.
  [[nodiscard]] std::string message() const;

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] rw_solver* handle() const { return solver_.get(); }

 private:
  Problem problem_;
  SolverHandle solver_{nullptr, rw_solver_destroy};
};

}  // namespace problems
