#pragma once

#include "iteration/method.h"
#include "local_model/linearization.h"

namespace rootward {

// The stages of the search for a root. Each makes other choices of scaling, so that what traps one
// need not trap the next.
enum class Stage {
  kDescent,        // Trust region. Euclidean steps if the problem is well scaled.
  kEscape,         // Newton steps with no descent test, from where the descent stalled.
  kSecondDescent,  // Steps relative to |x|, and the other choice of row weights.
  kSecondEscape,
};

inline bool is_escape(Stage stage) {
  return stage == Stage::kEscape || stage == Stage::kSecondEscape;
}

// Chooses the row weights and column scales of a root problem from the Jacobian itself.
class RootScaling {
 public:
  RootScaling(Context& context, Linearization& linearization);

  // For a new Jacobian with terms |J||x|. False if it is all zero.
  bool update(Stage stage, bool is_first, ConstVector terms);
  // A size for x_j, from the first descent, for when x_j itself is 0.
  double typical(Index j) const { return has_typical_ ? typical_[j] : 1; }
  void forget() { has_typical_ = false; }

 private:
  void choose_columns(Stage stage, ConstVector terms);

  Context& context_;
  ScaledSystem& system_;
  bool equilibrates_rows_ = false;
  bool first_equilibrated_ = false;
  bool has_typical_ = false;
  Buffer typical_, columns_, rows_;
};

}  // namespace rootward
