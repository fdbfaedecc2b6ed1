#include "race.h"

#include <algorithm>
#include <deque>
#include <exception>
#include <limits>
#include <sstream>

#include "contestant.h"
#include "timing.h"

namespace benchmarks {
namespace {

constexpr int kTriesForAPeer = 6;
// A peer this far behind the fastest on a long run is not timed again.
constexpr double kHopelessRatio = 2.5;
constexpr double kLongRunSeconds = 0.05;
// Noise averages out over a run this long, so its trial is its timing.
constexpr double kSingleRunSeconds = 2;

Contestants make_peers([[maybe_unused]] Workload& workload) {
  Contestants peers;
#ifdef WITH_KINSOL
  add_kinsol(workload, peers);
#endif
#ifdef WITH_CERES
  add_ceres(workload, peers);
  add_tiny_solver(workload, peers);
#endif
#ifdef WITH_GSL
  add_gsl(workload, peers);
#endif
#ifdef WITH_CMINPACK
  add_cminpack(workload, peers);
#endif
  return peers;
}

// A contestant that has had its trial run.
class Entrant {
 public:
  // The solvers' tolerances mean different things. One that claims success short of the accuracy
  // asked gets a tighter value, up to `tries` in all, and is then timed at the first that suffices.
  Entrant(Workload& workload, const std::function<Contestant()>& make, int tries)
      : workload_(&workload), tolerance_(workload.tolerance), x_(workload.n) {
    try {
      contestant_ = make();
      result_.name = contestant_.name;
      while (!try_out() && claims_success_ && --tries > 0) {
        tolerance_ /= std::clamp(error_, 3.0, 100.0);
      }
    } catch (const std::exception& error) {
      result_.failure = error.what();
    }
  }

  void run() {
    std::ranges::copy(workload_->x0, x_.begin());
    claims_success_ = contestant_.solve(tolerance_, x_.data());
  }

  [[nodiscard]] bool is_right() const { return result_.failure.empty(); }
  [[nodiscard]] const Vector& answer() const { return x_; }
  [[nodiscard]] const Result& result() const { return result_; }
  void record(double seconds) { result_.seconds = seconds; }

 private:
  bool try_out() {
    workload_->counts = {};
    result_.seconds = seconds_for([this] { run(); });
    result_.counts = workload_->counts;
    error_ = error_in_tolerances(*workload_, x_);
    std::ostringstream failure;
    if (!(error_ <= 1)) failure << "ended " << error_ << " times the tolerance away";
    result_.failure = failure.str();
    return is_right();
  }

  Workload* workload_;
  Contestant contestant_;
  double tolerance_;
  Vector x_;
  Result result_;
  bool claims_success_ = false;
  double error_ = 0;
};

double rank(const Result& result) {
  return result.failure.empty() ? result.seconds : std::numeric_limits<double>::infinity();
}

void time_together(std::vector<Entrant*> entrants, double budget_seconds) {
  std::erase_if(entrants, [](const Entrant* entrant) {
    return !entrant->is_right() || entrant->result().seconds > kSingleRunSeconds;
  });
  std::vector<std::function<void()>> tasks;
  tasks.reserve(entrants.size());
  for (Entrant* entrant : entrants) tasks.emplace_back([entrant] { entrant->run(); });
  const std::vector<double> best = best_seconds(tasks, budget_seconds);
  for (size_t k = 0; k < best.size(); ++k) entrants[k]->record(best[k]);
}

std::vector<Entrant*> worth_timing(std::deque<Entrant>& peers) {
  double fastest = std::numeric_limits<double>::infinity();
  for (const Entrant& peer : peers) fastest = std::min(fastest, rank(peer.result()));
  std::vector<Entrant*> chosen;
  for (Entrant& peer : peers) {
    if (peer.result().seconds <= std::max(kLongRunSeconds, kHopelessRatio * fastest)) {
      chosen.push_back(&peer);
    }
  }
  return chosen;
}

Layout our_layout(const Workload& workload, const RaceOptions& options) {
  const bool row_major = (workload.natural_layout == Layout::kRowMajor) != options.other_layout;
  return row_major ? Layout::kRowMajor : Layout::kColumnMajor;
}

}  // namespace

Race run_race(Workload& workload, const RaceOptions& options) {
  std::deque<Entrant> peers;
  for (const Contestant& peer : options.peers ? make_peers(workload) : Contestants()) {
    peers.emplace_back(
        workload, [&] { return peer; }, kTriesForAPeer);
  }
  std::vector<Entrant*> timed = worth_timing(peers);

  Race race;
  std::deque<Entrant> ours;
  std::vector<std::optional<Result>*> places;
  const auto enter = [&](std::optional<Result>& place, const std::function<Contestant()>& make) {
    timed.push_back(&ours.emplace_back(workload, make, 1));
    places.push_back(&place);
  };
  if (options.ours) {
    const Layout layout = our_layout(workload, options);
    enter(race.ours, [&] { return rootward_contestant(workload, layout, !workload.is_fit()); });
    if (!workload.is_fit()) {
      enter(race.default_test, [&] { return rootward_contestant(workload, layout, false); });
    }
    if (const Entrant& first = ours.front(); first.is_right()) {
      enter(race.floor, [&] {
        return callbacks_alone(workload, layout, first.result().counts, first.answer());
      });
    }
  }

  time_together(timed, options.budget_seconds);
  for (size_t k = 0; k < ours.size(); ++k) *places[k] = ours[k].result();
  if (workload.is_fit()) race.default_test = race.ours;
  for (const Entrant& peer : peers) race.peers.push_back(peer.result());
  std::ranges::stable_sort(race.peers, {}, rank);
  return race;
}

}  // namespace benchmarks
