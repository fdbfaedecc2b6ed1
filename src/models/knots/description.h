#pragma once

#include <rootward/knots.h>

#include <memory>

#include "models/knots/samples.h"

namespace rootward::knots {

inline constexpr Index kMaxKnots = 10'000'000;

// A function of x, or a constant if there is no function.
struct Curve {
  const char* name;
  rw_curve_fn function;
  double constant;
};

// f, a and r; in an approximation u, nothing and the weight.
enum Role { kSource, kDiffusion, kReaction, kRoleCount };

// alpha u + beta u' = value.
struct End {
  double alpha = 1;
  double beta = 0;
  double value = 0;

  bool is_dirichlet() const { return beta == 0; }
};

enum class Task { kFit, kApproximation, kEquation };

// What the user asked for. Whatever makes or changes one throws on bad input.
struct Description {
  static Description fit(ConstVector x, ConstVector y, ConstVector weights);
  static Description approximation(rw_curve_fn u, rw_curve_fn weight, double lower, double upper);
  static Description equation(rw_curve_fn f, double lower, double upper);

  void set_coefficient(Role role, double constant, rw_curve_fn function);
  void set_end(Index side, const End& end);
  void set_pins(ConstVector given);

  // The most interior knots that the data, or the doubles in the interval, can carry.
  Index capacity() const;
  void require_count(Index count) const;
  void require_tolerance(double tolerance) const;

  // These work in a Functional's units of x, on knots that include both ends.
  Unit x_unit() const { return samples ? samples->units.x : Unit{}; }
  Points own_pins() const;
  // `count` interior knots that include the pins and are evenly spread between them.
  Points even_knots(Index count) const;
  // The ends and the pins come back exactly, and the knots still increase.
  Points to_user(const Points& knots) const;

  Task task = Task::kFit;
  double lower = 0;
  double upper = 0;
  std::shared_ptr<const Samples> samples;
  std::array<Curve, kRoleCount> curves{};
  std::array<End, 2> ends;
  Points pins;  // Increasing.
};

}  // namespace rootward::knots
