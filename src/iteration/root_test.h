#pragma once

#include "iteration/method.h"

namespace rootward {

// Decides whether a point is a root, in a way that no choice of units affects. The Jacobian only
// proposes: a row is small if |F_i| is at the rounding level of its terms t = |J||x|. Values of F
// near x must then confirm it, in a pattern that no single wild value can imitate.
// The option residual_tolerance replaces all this.
class RootTest {
 public:
  explicit RootTest(Context& context);

  // A level that rounding alone explains, and one that leaves nothing to gain.
  static constexpr double kSmall = 1e-13;
  static constexpr double kRounded = 1e-15;

  void start() {
    tolerance_ = context_.options.real(kResidualTolerance);
    has_history_ = has_start_sizes_ = false;
    round_ = 0;
    snaps_deferred_ = 0;
    stall_norm_ = kInfinity;
  }
  bool has_tolerance() const { return !std::isnan(tolerance_); }
  double tolerance() const { return tolerance_; }

  // The endings that need no more evaluations: the tolerance, an exact zero, and underflow.
  bool ends_by_norm(double norm) const { return norm <= (has_tolerance() ? tolerance_ : 1e-290); }
  Status judge_by_norm(double norm) {
    if (!ends_by_norm(norm)) return Status::kContinue;
    if (norm <= tolerance_) return context_.progress.succeed("|F| is within residual_tolerance");
    if (norm == 0) return context_.progress.succeed("F is exactly zero");
    return context_.progress.give_up(
        Status::kStalled,
        "F underflows (|F| = %.3g) without a root; x may be running off to infinity", norm);
  }

  // Fills the terms for this point; false if the Jacobian is not finite.
  bool measure_terms(Jacobian& jacobian, const Point& point, bool is_thorough);
  // For a caller that fills the terms itself, and then calls renew.
  Vector terms() { return terms_; }
  // There is a new Jacobian: the tests that failed may be tried again.
  void renew(const Point& point);
  // Keeps the largest |x_j| so far, the only scale that a component near zero has.
  void remember(ConstVector x);
  ConstVector largest() const { return largest_; }

  // max |F_i| / t_i.
  double level(ConstVector f) const;
  bool is_small(double level) const { return level <= gate_; }

  struct Evidence {
    bool is_fresh = false;    // The Jacobian was evaluated at or next to the point.
    bool is_regular = false;  // A has full row rank, and the next correction is negligible.
  };
  // For a point whose level is small. A failure tightens is_small until the next Jacobian.
  bool confirm(const Point& point, Evidence evidence);
  // No relative test can pass a component whose root is zero. If the last step suggests such
  // components, sets them to zero and, if that is a root, moves there.
  bool snap_to_zero(ConstVector last_step, bool is_fresh);
  // Where progress has ended: whether each row is a root to rounding or to F's own noise.
  // Needs the terms at this point.
  bool is_root_to_noise(const Point& point);

  // For a point that is no root, with its terms. `renew` does this for each Jacobian.
  void note_stall(const Point& point);

  Status succeed() {
    return context_.progress.succeed("F is zero to rounding, or to its own noise");
  }

 private:
  bool is_unproven(ConstVector f, Index row) const;
  bool has_fallen(const Point& point, bool is_regular) const;
  bool has_outgrown_stall(const Point& point) const;
  bool has_run_far(const Point& point) const;
  bool repeats(const Point& point);
  bool all_passed() const;
  void draw_direction(ConstVector x, int attempt, double reach, double sign);
  bool probe(ConstVector x, double distance, Vector values);
  bool pass_rows(const Point& point, Evidence evidence);
  bool pass_linear_rows(const Point& point, Evidence evidence, int attempt);
  void pass_power_law_rows(const Point& point, double reach, double margin);
  void pass_noisy_rows(const Point& point);
  bool has_smooth_row(const Point& point);
  bool add_roughness(ConstVector x, double distance, Vector roughness);

  Context& context_;
  const Space& rows_;
  double tolerance_ = kNaN;
  double gate_ = kSmall;
  int snaps_deferred_ = 0;
  double stall_norm_ = kInfinity;
  double stall_terms_ = 0;
  double snap_below_ = 0;  // The |F| below which setting components to zero is worth a try.
  std::uint64_t round_ = 0;
  bool has_history_ = false;
  bool has_start_sizes_ = false;
  Buffer terms_, start_sizes_, largest_, first_x_;
  Array<bool> has_passed_;
  Buffer direction_, probe_x_;
  Buffer near_, middle_, far_, rise_, roughness_, close_roughness_, inner_slope_;
  Point snapped_;
};

}  // namespace rootward
