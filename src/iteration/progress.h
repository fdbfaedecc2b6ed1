#pragma once

#include "base/buffer.h"
#include "base/failure.h"
#include "linalg/vectors.h"

namespace rootward {

// A point with its values. For roots and least squares f is F(x) and merit is |F|; for
// minimisation f is the gradient and merit the objective.
struct Point {
  Point(Index n, Index m) : x(n), f(m) {}

  Buffer x;
  Buffer f;
  double merit = kInfinity;

  void swap(Point& other) noexcept {
    x.swap(other.x);
    f.swap(other.f);
    std::swap(merit, other.merit);
  }
  void assign(const Point& other) {
    copy(other.x, x);
    copy(other.f, f);
    merit = other.merit;
  }
};

// What the user sees of a solve: the iterate, the best point so far, and why it ended.
class Progress {
 public:
  Progress(Index n, Index m) : current(n, m), best_(n, m) {}

  Point current;
  double gradient_norm = kNaN;  // At the current point, where the method knows it.
  Message message;

  void start() {
    current.merit = best_.merit = kInfinity;
    gradient_norm = kNaN;
    moves_ = counted_moves_ = 0;
    message.set("the solve has not ended");
  }

  // Makes `trial` the iterate without copying; `trial` is left as scratch.
  [[gnu::always_inline]] void move_to(Point& trial) {
    if (current.merit < trial.merit && current.merit < best_.merit) best_.swap(current);
    current.swap(trial);
    gradient_norm = kNaN;
    ++moves_;
  }
  // Remembers a point that the method passes over, if it is the best so far.
  void offer(const Point& trial) {
    if (trial.merit < best().merit) best_.assign(trial);
  }

  const Point& best() const { return best_.merit < current.merit ? best_ : current; }
  Index moves() const { return moves_; }
  // Whether the iterate has moved since the solver last counted an iteration.
  bool has_uncounted_move() const { return moves_ != counted_moves_; }
  void count_iteration() { counted_moves_ = moves_; }

  // Ways for a step to end the solve. `reason` must be a literal.
  Status succeed(const char* reason) {
    message.set(reason);
    return Status::kOk;
  }
  [[gnu::format(printf, 3, 4)]] Status give_up(Status status, const char* pattern, ...) {
    std::va_list arguments;
    va_start(arguments, pattern);
    message.format_list(pattern, arguments);
    va_end(arguments);
    return status;
  }

 private:
  Point best_;
  Index moves_ = 0;
  Index counted_moves_ = 0;
};

}  // namespace rootward
