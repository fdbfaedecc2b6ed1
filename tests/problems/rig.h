// Any problem under any method with any form of derivative, and a hook on every callback.
#pragma once
#include <map>
#include <ostream>
#include <variant>

#include "objective.h"
#include "solver.h"

namespace problems {

enum class Kind : uint8_t { kRoots, kLeastSquares, kMinimization };

// How the derivatives reach the library. All are made from the problem's dense ones.
enum class Form : uint8_t {
  kDense,  // For minimisation: the gradient and the Hessian.
  kRowMajor,
  kDifferences,
  kBand,
  kDifferencedBand,
  kProducts,  // For minimisation: the gradient and Hessian products.
  kGram,
  kPreconditioned,  // J v, and the diagonal of J as the preconditioner.
  kDifferencedProducts,
  kGradient,
};

struct Recipe {
  Kind kind = Kind::kRoots;
  Form form = Form::kDense;
  const char* method = "auto";
  std::map<std::string, std::variant<int, double, const char*>> options = {};
  int64_t lower = 1;  // The widths of a band.
  int64_t upper = 1;

  [[nodiscard]] bool is_band() const;
  // Whether the form and method can do m equations in n unknowns.
  [[nodiscard]] bool takes_shape(int64_t m, int64_t n) const;
  [[nodiscard]] bool takes_bounds() const;
};
std::ostream& operator<<(std::ostream& stream, const Recipe& recipe);

// Every method with every form that it takes, and the options that change its path.
std::vector<Recipe> all_recipes();
// The default method of a kind with every form that takes this shape.
std::vector<Recipe> default_recipes(Kind kind, int64_t m, int64_t n);

// A callback that has done its work, and is about to return.
struct Call {
  std::string_view name;
  std::span<const double> x;  // Empty for the preconditioner's solve and for coarse levels.
  std::span<double> output;
};

// True while this thread runs a rig's callback.
bool is_in_callback();

class Rig {
 public:
  Rig(Problem problem, Recipe recipe);
  Rig(Objective objective, Recipe recipe);
  // The library holds this object's address.
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  // May spoil the output; its result is the callback's code.
  std::function<int32_t(const Call&)> hook;

  // Builds the problem and the solver anew, as the constructors do. Throws nothing.
  rw_status create();
  void destroy() { solver_.reset(); }
  void set_bounds(const Vector& lower, const Vector& upper) const;

  rw_status start() { return start(problem_.x0); }
  rw_status start(const Vector& x0) { return rw_solver_start(handle(), n(), x0.data()); }
  rw_status step() { return rw_solver_step(handle()); }
  rw_status resume() { return rw_solver_solve(handle()); }
  rw_status solve() { return solve(problem_.x0); }
  rw_status solve(const Vector& x0);

  [[nodiscard]] Vector x() const;
  [[nodiscard]] double real(const char* name) const;
  [[nodiscard]] int64_t count(const char* name) const;
  [[nodiscard]] std::string message() const;
  [[nodiscard]] int64_t n() const { return problem_.n; }
  // An objective appears as one residual, with its gradient as the Jacobian.
  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] rw_solver* handle() const { return solver_.get(); }

 private:
  friend struct RigCallbacks;
  Problem problem_;
  Action hessian_product_;
  Recipe recipe_;
  Vector jacobian_, jacobian_x_, diagonal_;
  SolverHandle solver_{nullptr, rw_solver_destroy};
};

}  // namespace problems
