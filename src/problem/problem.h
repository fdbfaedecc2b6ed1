#pragma once

#include <rootward/operators.h>
#include <rootward/rootward.h>

#include <any>
#include <memory>
#include <vector>

#include "linalg/space.h"

namespace rootward {

// Bits, so that a method or an option can serve several.
enum Kind : unsigned { kRoots = 1, kLeastSquares = 2, kMinimization = 4 };
inline constexpr unsigned kResidualKinds = kRoots | kLeastSquares;
inline constexpr unsigned kAllKinds = kResidualKinds | kMinimization;

const char* kind_name(Kind kind);

enum class JacobianForm { kDense, kBanded, kOperator };

// One solver's working storage for a built-in model. The model's callbacks get it as `user`.
struct ModelState {
  virtual ~ModelState() = default;
  void* user = nullptr;  // From rw_solver_set_user, for callbacks that the model calls in turn.
};

struct Family;

// The data of a built-in model. It is shared by solvers on any threads, so it never changes.
struct Model {
  virtual ~Model() = default;
  virtual std::unique_ptr<ModelState> create_state() const = 0;
  // Methods and options of the model's own, which take precedence over the general ones.
  virtual const Family* family() const { return nullptr; }
};

// How a problem is split across processes. The problem's m and n are this process's share.
struct Distribution {
  Group group;
  bool splits_unknowns = false;
  bool splits_residuals = false;
  Index rank = 0;
  Index ranks = 1;
  Index global_m = 0;
  Index global_n = 0;
  Index row_offset = 0;
  Index column_offset = 0;

  bool is_split() const { return splits_unknowns || splits_residuals; }
};

// What the user described. A null derivative comes from differences.
struct Problem {
  Kind kind = kRoots;
  Index m = 0;  // 0 for minimisation.
  Index n = 0;

  rw_residual_fn residual = nullptr;
  JacobianForm form = JacobianForm::kDense;
  rw_jacobian_fn jacobian = nullptr;
  bool is_row_major = false;
  rw_band_fn band = nullptr;
  Index lower_bandwidth = 0;
  Index upper_bandwidth = 0;
  rw_product_fn apply = nullptr;
  rw_product_fn apply_transposed = nullptr;
  rw_gram_fn gram = nullptr;
  rw_preconditioner_setup_fn preconditioner_setup = nullptr;
  rw_preconditioner_solve_fn preconditioner_solve = nullptr;

  rw_objective_fn objective = nullptr;
  rw_gradient_fn gradient = nullptr;
  rw_hessian_fn hessian = nullptr;
  rw_action_fn hessian_product = nullptr;
  rw_action_fn third_derivative = nullptr;

  Distribution distribution;
  std::shared_ptr<const Model> model;

  bool has_derivative() const {
    return jacobian != nullptr || band != nullptr || apply != nullptr || gradient != nullptr;
  }

  // Structure that one family of methods reads, such as blocks or coarse levels: one of each type.
  template <class T>
  const T* attachment() const {
    for (const std::any& held : attachments) {
      if (const T* found = std::any_cast<T>(&held)) return found;
    }
    return nullptr;
  }
  template <class T>
  void attach(T value) {
    attachments.reserve(attachments.size() + 1);
    std::any added = std::move(value);
    std::erase_if(attachments, [](const std::any& held) { return held.type() == typeid(T); });
    attachments.push_back(std::move(added));
  }
  std::vector<std::any> attachments;
};

// Throws unless the size is from `least` to kMaxDimension.
void require_dimension(const char* name, Index size, Index least = 1);

// A problem with no callbacks yet. Throws unless the sizes are 1 to kMaxDimension.
Problem make_problem(Kind kind, Index m, Index n);

// Throws if a callback that every method needs is missing.
void require_complete(const Problem& problem);

}  // namespace rootward
