#pragma once

#include "models/knots/count_search.h"
#include "models/knots/data_functional.h"
#include "models/knots/integral_functional.h"
#include "models/knots/model.h"

namespace rootward::knots {

// What the free-knot methods share: the start, the search for a count, and what the user sees.
class KnotMethod : public Method {
 public:
  explicit KnotMethod(Context& context);

  void start() final;
  Status step() final;
  std::optional<double> result(std::string_view name) const final;

  // The spline in the user's units. Any output may be null; each has result("knots") + 2 entries.
  void get_spline(double* knots, double* values, double* relu_weights) const;

 protected:
  // After a start, once `current_` and the functional are in place.
  virtual void prepare() = 0;
  // Turns to a search for this many knots. Evaluates nothing.
  virtual void begin(Index count) = 0;
  // One step of that search: kContinue, kOk, or an ending from Progress::give_up. It must leave
  // no trace if an evaluation throws.
  virtual Status improve() = 0;

  Functional& functional() const;

  Context& context_;
  const KnotModel& model_;
  const Points pins_;
  // One of the two is set.
  std::unique_ptr<IntegralFunctional> integrals_;
  std::unique_ptr<DataFunctional> data_;
  Spline current_;

 private:
  void create_functional();
  Points starting_knots() const;
  void require_spline() const;
  void round_knots();
  Status try_another_count();
  Status conclude();
  void publish();

  CountSearch counts_;
  Spline passing_;                        // The smallest that has met the tolerance.
  mutable double error_estimate_ = kNaN;  // Worked out when first asked for.
};

}  // namespace rootward::knots
