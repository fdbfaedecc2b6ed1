// The default method for data: two starts, relocation, and a polish by Newton steps and sweeps.
#include "models/knots/knot_method.h"
#include "models/knots/methods.h"
#include "models/knots/polisher.h"
#include "models/knots/programme.h"
#include "models/knots/thinning.h"

namespace rootward::knots {
namespace {

// The global searches cost more than linear time in the knots, and gain little beyond this.
constexpr Index kMostKnotsToSearch = 128;
constexpr Index kMostKnotsToHop = 16;
constexpr int kMaxRelocations = 100;

class DataSearch final : public KnotMethod {
 public:
  using KnotMethod::KnotMethod;

 private:
  enum class Stage { kThin, kProgramme, kRelocate, kPolish };

  void prepare() override { whole_.emplace(data_->samples(), context_.evaluator, pins_); }

  // Many points are searched through their bins, and met in full only in the last polish.
  void begin(Index count) override {
    count_ = count;
    stage_ = Stage::kThin;
    rounds_ = 0;
    const Index bins = std::max<Index>(2048, 64 * count);
    is_binned_ = data_->samples().size() > 3 * bins;
    if (!is_binned_) return;
    bins_ = binned(data_->samples(), bins);
    coarse_.emplace(bins_, context_.evaluator, pins_);
  }
  Polisher& searcher() { return is_binned_ ? *coarse_ : *whole_; }

  Status improve() override {
    switch (stage_) {
      case Stage::kThin:
        start_by_thinning();
        stage_ = count_ <= kMostKnotsToSearch ? Stage::kProgramme : Stage::kPolish;
        break;
      case Stage::kProgramme:
        start_by_programme();
        stage_ = Stage::kRelocate;
        break;
      case Stage::kRelocate:
        if (escape() && ++rounds_ < kMaxRelocations) break;
        stage_ = Stage::kPolish;
        rounds_ = 0;
        break;
      case Stage::kPolish: {
        trial_ = current_;
        const bool can_hop = !is_binned_ && count_ <= kMostKnotsToHop;
        const bool has_gained =
            whole_->polish_once(trial_) || (can_hop && whole_->hop(trial_, shown_));
        std::swap(current_, trial_);
        if (!has_gained || ++rounds_ >= 3 * Polisher::kRounds) return Status::kOk;
      }
    }
    return current_.is_exact || count_ == length(pins_) ? Status::kOk : Status::kContinue;
  }

  // Makes `trial_` the search's best, and the iterate too unless that is better on all the data.
  void adopt_trial() {
    shown_.knots = trial_.knots;
    data_->evaluate(shown_);
    if (current_.interior_count() != count_ || shown_.energy < current_.energy) {
      std::swap(current_, shown_);
    }
    std::swap(best_, trial_);
  }

  void start_by_thinning() {
    DataFunctional& functional = searcher().functional();
    const Points many = quantiles(functional.samples(), std::max<Index>(32 * count_, 2000));
    trial_.knots = merged(many, pins_, pins_);
    functional.evaluate(trial_);
    thin(functional, pins_, std::max<Index>(100, 2 * count_), trial_);
    Points candidates = trial_.knots;
    thin(functional, pins_, count_, trial_);
    searcher().polish(trial_);
    adopt_trial();
    candidates_.swap(candidates);
  }

  void start_by_programme() {
    DataFunctional& functional = searcher().functional();
    const Points grid = merged(merged(best_.knots, candidates_, pins_),
                               quantiles(functional.samples(), 200), pins_);
    trial_.knots = choose_by_programme(functional, grid, pins_, count_);
    if (trial_.knots.empty()) return;
    functional.evaluate(trial_);
    searcher().polish(trial_);
    if (trial_.energy < best_.energy) adopt_trial();
  }

  bool escape() {
    if (!searcher().escape(best_, trial_)) return false;
    adopt_trial();
    return true;
  }

  std::optional<Polisher> whole_, coarse_;
  Samples bins_;
  bool is_binned_ = false;
  Points candidates_;
  Spline best_, trial_, shown_;
  Index count_ = 0;
  Stage stage_ = Stage::kThin;
  int rounds_ = 0;
};

}  // namespace

std::unique_ptr<Method> create_data_search(Context& context) {
  return create_method<DataSearch>(context);
}

}  // namespace rootward::knots
