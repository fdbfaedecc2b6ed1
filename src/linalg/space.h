#pragma once

#include "linalg/vectors.h"

namespace rootward {

enum class Reduction : std::int32_t { kSum = 0, kMax = 1 };

// The processes that share one solve, reached through the user's all-reduce.
struct Group {
  using Function = std::int32_t (*)(std::int64_t count, double* values, std::int32_t operation,
                                    void* context);
  Function function = nullptr;
  void* context = nullptr;
  Index reductions = 0;
  Index bytes = 0;

  void reduce(Vector values, Reduction operation);
};

// Where a kind of vector lives: whole on every process, or split across a group. Every sum, norm
// and verdict that steers a method goes through a Space, because ranks that branch apart deadlock.
class Space {
 public:
  Space() = default;
  explicit Space(Index size) : size_(size), global_size_(size) {}
  Space(Index size, Index global_size, Index offset, Group& group)
      : size_(size), global_size_(global_size), offset_(offset), group_(&group) {}

  Index size() const { return size_; }
  Index global_size() const { return global_size_; }
  // The global index of this process's first entry.
  Index offset() const { return offset_; }
  bool is_split() const { return group_ != nullptr; }

  void reduce(Vector values, Reduction operation) const {
    if (is_split()) group_->reduce(values, operation);
  }
  // Of a packed square matrix. What lay below the diagonal is lost.
  void sum_upper_triangle(Matrix a) const;
  double sum(double local) const { return is_split() ? join(local, Reduction::kSum) : local; }
  double max(double local) const { return is_split() ? join(local, Reduction::kMax) : local; }
  double min(double local) const { return -max(-local); }
  bool any(bool local) const { return is_split() ? max(local ? 1 : 0) > 0 : local; }
  bool all(bool local) const { return !any(!local); }

  // Whether holds(i) is true for every entry of the space.
  template <class Predicate>
  bool all_of(Predicate holds) const {
    Index i = 0;
    while (i < size_ && holds(i)) ++i;
    return all(i == size_);
  }
  template <class Predicate>
  bool any_of(Predicate holds) const {
    return !all_of([&](Index i) { return !holds(i); });
  }

  double dot(ConstVector a, ConstVector b) const { return sum(rootward::dot(a, b)); }
  // The 2-norm, safe from overflow and underflow. Infinite if an entry is NaN or infinite.
  double norm(ConstVector values) const {
    const double squares = dot(values, values);
    return is_safe_square(squares) ? std::sqrt(squares) : rescaled_norm(values);
  }
  // Whether a sum of squares has lost nothing to overflow or underflow.
  static bool is_safe_square(double squares) { return squares > 1e-280 && squares < 1e280; }

 private:
  double join(double local, Reduction operation) const;
  double rescaled_norm(ConstVector values) const;

  Index size_ = 0;
  Index global_size_ = 0;
  Index offset_ = 0;
  Group* group_ = nullptr;
};

struct Spaces {
  Space unknowns;
  Space residuals;
  Space world;  // Split whenever either of the others is; for verdicts on callbacks and time.
};

// Entries of either sign and of size 1/2 to 1, the same however the space is split.
void fill_with_pattern(const Space& space, std::uint64_t seed, Vector values);

// The norm of a vector that is whole on this process.
inline double norm(ConstVector values) { return Space().norm(values); }

}  // namespace rootward
