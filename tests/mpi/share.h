// One rank's share of a problem from the collection, behind the C interface.
#pragma once
#include <ostream>

#include "problems/solver.h"
#include "team.h"

namespace parallel {

using problems::Vector;

enum class Form : uint8_t {
  kColumnMajor,
  kRowMajor,
  kDifferences,
  kProducts,
  kDifferencedProducts
};

struct Layout {
  const char* name = "";
  int32_t split = 0;  // 0: the serial problem.
  problems::Goal goal = problems::Goal::kRoots;
  Form form = Form::kColumnMajor;
  const char* method = nullptr;
  bool first_owns_nothing = false;  // Where there is more than one rank.

  [[nodiscard]] Layout serial() const { return {name, 0, goal, form, method}; }
};
inline std::ostream& operator<<(std::ostream& stream, const Layout& layout) {
  return stream << layout.name;
}

// Every split with each form of derivative that it takes.
std::vector<Layout> all_layouts();
// A mildly nonlinear problem of the shape that suits the layout.
problems::Problem sample_problem(const Layout& layout);

// Its callbacks gather x, so they are collective like those of a simulation code.
class Share {
 public:
  Share(const Team& team, problems::Problem whole, const Layout& layout);
  Share(const Share&) = delete;
  Share& operator=(const Share&) = delete;

  rw_status create_problem();
  rw_status create_solver();
  rw_status start() { return rw_solver_start(solver(), n, x0.data()); }
  // All of the above that is not done yet, and then the solve.
  rw_status solve();

  [[nodiscard]] rw_problem* problem() const { return problem_.get(); }
  [[nodiscard]] rw_solver* solver() const { return solver_.get(); }
  [[nodiscard]] Vector whole_x();
  [[nodiscard]] double get_real(const char* name) const;
  [[nodiscard]] int64_t get_int(const char* name) const;

  int64_t m, n, row_offset, column_offset;
  Vector x0;
  // Sees each callback's output on this rank, and gives its return code.
  std::function<int32_t(std::span<double> output)> tamper;

 private:
  static int32_t residual(int64_t m, int64_t n, const double* x, double* f, void* user);
  static int32_t jacobian(int64_t m, int64_t n, const double* x, double* entries, void* user);
  template <bool kTransposed>
  static int32_t product(int64_t m, int64_t n, const double* x, const double* v, double* out,
                         void* user);
  void gather(const double* part, int32_t side, Vector& whole) const;
  int32_t evaluate_jacobian(const double* x);
  int32_t finish(int32_t code, double* output, int64_t size) const;

  Team team_;
  problems::Problem whole_;
  Layout layout_;
  Vector x_, f_, jacobian_;
  problems::ProblemHandle problem_{nullptr, rw_problem_destroy};
  problems::SolverHandle solver_{nullptr, rw_solver_destroy};
};

}  // namespace parallel
