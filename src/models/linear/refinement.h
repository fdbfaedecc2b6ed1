#pragma once

#include "models/linear/verdict.h"

namespace rootward {

// The default method for a linear system. It tries the ways that suit A, cheapest first, each from
// x0 and under iterative refinement, until one settles the matter. A step is one correction.
// A way allocates when it is first needed, since most are never reached.
class Refinement final : public Method {
 public:
  explicit Refinement(Context& context);

  void start() override;
  Status step() override;
  std::optional<double> result(std::string_view name) const override;

 private:
  enum class Phase { kPrepare, kCorrect, kJudge, kDropScaling, kAbandon };
  struct Attempt {
    std::unique_ptr<Way> (*make)(Coefficients& a);
    std::unique_ptr<Way> way = nullptr;
  };

  void list_ways();
  Way& way() const { return *attempts_[run_.attempt].way; }
  Status advance();
  Status prepare();
  void begin_rounds();
  Status correct();
  Status judge();
  Status abandon();
  void show(const Point& point);

  Context& context_;
  Coefficients a_;
  LinearVerdict verdict_;
  std::vector<Attempt> attempts_;
  Point first_, fallback_, shown_;
  Candidate current_, trial_;
  Buffer change_;
  struct Run {
    Phase phase = Phase::kPrepare;
    std::size_t attempt = 0;
    int rounds = 0;
    double last_change = kInfinity;
    Index rank = -1;
    bool has_converged = true;
    bool is_inconsistent = false;
    bool skips_float = false;
  } run_;
};

}  // namespace rootward
