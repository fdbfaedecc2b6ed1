// Ranks as threads. Unlike MPI, this reduction notices ranks that have branched apart.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "team.h"

namespace parallel {
namespace {

class Meeting {
 public:
  explicit Meeting(int ranks) : arrivals_(ranks) {}

  int32_t reduce(int rank, std::span<double> values, int32_t operation) {
    std::unique_lock lock(mutex_);
    if (is_broken_) return 1;
    arrivals_[rank] = {values, operation};
    const int64_t round = round_;
    if (++waiting_ + departed_ == arrivals_.size()) combine();
    changed_.wait(lock, [&] { return round_ != round; });
    return is_broken_ ? 1 : 0;
  }
  void depart() {
    const std::scoped_lock lock(mutex_);
    if (waiting_ + ++departed_ == arrivals_.size() && waiting_ > 0) combine();
  }
  [[nodiscard]] bool is_broken() const { return is_broken_; }

 private:
  struct Arrival {
    std::span<double> values;
    int32_t operation = 0;
  };

  // MPI does not define the maximum of NaN, so it might differ between ranks.
  static bool has_unordered(const Arrival& arrival) {
    return arrival.operation == ROOTWARD_REDUCE_MAX &&
           std::ranges::any_of(arrival.values, [](double value) { return std::isnan(value); });
  }

  void combine() {
    const Arrival& first = arrivals_.front();
    is_broken_ = departed_ > 0 || std::ranges::any_of(arrivals_, [&](const Arrival& other) {
                   return other.values.size() != first.values.size() ||
                          other.operation != first.operation || has_unordered(other);
                 });
    for (std::size_t i = 0; i < first.values.size() && !is_broken_; ++i) {
      double total = first.values[i];
      for (const Arrival& other : std::span(arrivals_).subspan(1)) {
        total = first.operation == ROOTWARD_REDUCE_SUM ? total + other.values[i]
                                                       : std::max(total, other.values[i]);
      }
      for (const Arrival& each : arrivals_) each.values[i] = total;
    }
    waiting_ = 0;
    ++round_;
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Arrival> arrivals_;
  std::size_t waiting_ = 0;
  std::size_t departed_ = 0;
  int64_t round_ = 0;
  bool is_broken_ = false;
};

struct Seat {
  Meeting& meeting;
  int rank;
};

int32_t reduce(int64_t count, double* values, int32_t operation, void* context) {
  const Seat& seat = *static_cast<Seat*>(context);
  return seat.meeting.reduce(seat.rank, {values, static_cast<std::size_t>(count)}, operation);
}

}  // namespace

void on_ranks(int ranks, const std::function<void(const Team&)>& body) {
  Meeting meeting(ranks);
  std::vector<std::jthread> threads(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    threads[rank] = std::jthread([&, rank] {
      Seat seat{meeting, rank};
      EXPECT_NO_THROW(body({rank, ranks, reduce, &seat}));
      meeting.depart();
    });
  }
  threads.clear();
  EXPECT_FALSE(meeting.is_broken()) << "the ranks branched apart, and MPI would have deadlocked";
}

}  // namespace parallel
