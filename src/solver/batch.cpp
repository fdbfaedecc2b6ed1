#include "solver/batch.h"

#include <omp.h>

#include "base/floating_point.h"
#include "linalg/blas_threads.h"
#include "methods/roots/options.h"
#include "solver/analysis.h"

namespace rootward {
namespace {

thread_local Index instance_of_this_thread = -1;

// The entries of the largest matrix that a solve hands to BLAS.
Index matrix_entries(const Problem& problem) {
  constexpr Index kBasisVectors = 32;
  if (problem.kind == kMinimization)
    return problem.n * (problem.hessian != nullptr ? problem.n : kBasisVectors);
  if (problem.form == JacobianForm::kDense || problem.gram != nullptr) return problem.m * problem.n;
  if (problem.form == JacobianForm::kOperator) return problem.n * kBasisVectors;
  return problem.lower_bandwidth * (problem.lower_bandwidth + problem.upper_bandwidth);
}

int choose_threads(const Problem& problem, Index count, int asked) {
  if (asked < 0)
    fail(Status::kInvalidArgument, "threads = %d; it must be 0 (automatic) or more", asked);
  // OpenMP ends the process if it cannot start a thread, and OpenBLAS has buffers for only so many.
  const int cores = omp_get_num_procs();
  int threads = std::min(asked > 0 ? asked : omp_get_max_threads(), std::max(cores, 64));
  // Where BLAS brings threads of its own, the batch takes only the cores that they leave.
  const int inner = blas_threads_for(matrix_entries(problem));
  if (inner > 1) threads = std::min(threads, cores / inner);
  return static_cast<int>(std::max<Index>(std::min<Index>(threads, count), 1));
}

}  // namespace

Batch::Batch(const Solver& pattern, Copier copier, const Instances& instances, int threads)
    : copier_(std::move(copier)),
      instances_(instances),
      threads_(choose_threads(pattern.problem(), instances.count, threads)),
      // Long enough to keep threads off each other's cache lines, and short enough to end together.
      chunk_(std::clamp<Index>(instances.count / (Index{64} * threads_), 1, 128)) {
  const Problem& problem = pattern.problem();
  if (problem.distribution.is_split()) {
    fail(Status::kUnsupported,
         "a batch is not supported when distributed; give each rank a batch of its own instances");
  }
  if (instances.standard_errors != nullptr && problem.kind != kLeastSquares) {
    fail(Status::kInvalidArgument, "standard_errors belong to least squares, not to a %s problem",
         kind_name(problem.kind));
  }
}

Index Batch::current_instance() { return instance_of_this_thread; }

void Batch::run() noexcept {
  std::fenv_t callers{};
  std::fegetenv(&callers);
#pragma omp parallel num_threads(threads_)
  {
    // This lasts only for the region. It keeps an OpenMP BLAS serial even in a team of one.
    omp_set_num_threads(1);
    // All threads round, and treat subnormal numbers, as the caller does.
    std::fenv_t own{};
    std::fegetenv(&own);
    std::fesetenv(&callers);
    work();
    std::fesetenv(&own);
  }
}

// A thread that cannot get a solver leaves its share to the others.
void Batch::work() noexcept {
  const FloatingPointGuard guard;
  std::shared_ptr<Solver> solver;
  try {
    solver = copier_();
    // Reused factors would make an instance depend on the one that its thread solved before.
    if (solver->context().options.flag(kReuseJacobian))
      solver->set_number(kReuseJacobian.name, OptionType::kInt, 0);
  } catch (...) {
    const std::scoped_lock lock(failure_mutex_);
    copy_failure_ = describe_current_exception();
    return;
  }
  const Index enclosing = instance_of_this_thread;
  for (Index first = 0; (first = next_.fetch_add(chunk_)) < instances_.count;) {
    for (Index i = first; i < std::min(first + chunk_, instances_.count); ++i) solve(*solver, i);
  }
  instance_of_this_thread = enclosing;
}

void Batch::solve(Solver& solver, Index instance) {
  const Instances& all = instances_;
  const Index n = solver.problem().n;
  const Vector x = view(all.x + instance * n, n);
  instance_of_this_thread = instance;
  if (all.data != nullptr) solver.set_user(static_cast<char*>(all.data) + instance * all.stride);

  Status status = solver.start(x);
  if (status == Status::kOk) status = solver.solve();
  const bool has_point = solver.has_point();
  if (has_point) {
    copy(solver.point().x, x);
  }
  if (status != Status::kOk) note_failure(instance, status, solver.message());
  if (all.statuses != nullptr) all.statuses[instance] = static_cast<std::int32_t>(status);
  if (all.iterations != nullptr) all.iterations[instance] = solver.iterations();
  if (all.values != nullptr) all.values[instance] = has_point ? solver.value() : kNaN;
  if (all.standard_errors == nullptr) return;
  const Vector errors = view(all.standard_errors + instance * n, n);
  fill(errors, kNaN);
  try {
    if (status == Status::kOk) compute_covariance(solver, {}, errors);
  } catch (...) {
    fill(errors, kNaN);  // The fit stands without them.
  }
}

void Batch::note_failure(Index instance, Status status, const char* cause) {
  const std::scoped_lock lock(failure_mutex_);
  if (failures_++ > 0 && instance > first_failed_) return;
  first_failed_ = instance;
  first_failure_.status = status;
  first_failure_.message.format("%s", cause);
}

void Batch::report() const {
  if (!has_run()) throw Failure(copy_failure_);
  if (failures_ == 0) return;
  fail(first_failure_.status,
       "%" PRId64 " of %" PRId64 " instances did not converge; the first is instance %" PRId64
       ": %s",
       failures_, instances_.count, first_failed_, first_failure_.what());
}

}  // namespace rootward
