// Our default method beside its peers. Every contestant's result goes to stderr as it comes, and
// one Markdown table goes to stdout at the end.
#include <cmath>
#include <exception>
#include <iomanip>
#include <iostream>
#include <regex>
#include <span>
#include <sstream>

#include "race.h"
#include "timing.h"

namespace benchmarks {
namespace {

constexpr const char* kUsage =
    "usage: peer_benchmark [--ours | --peers] [--other-layout] [--seconds=PER_ROW] [REGEX]";

std::string format_time(const std::optional<Result>& result) {
  if (!result) return "";
  return result->failure.empty() ? format_seconds(result->seconds) : "failed";
}

std::string format_counts(const std::optional<Result>& result) {
  if (!result || !result->failure.empty()) return "";
  return std::to_string(result->counts.residuals) + " / " +
         std::to_string(result->counts.derivatives);
}

std::string format_ratio(double ratio) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(2) << ratio << "×";
  return text.str();
}

void log_result(const std::optional<Result>& result) {
  if (!result) return;
  std::cerr << "  " << std::left << std::setw(36) << result->name << format_time(result) << "  "
            << format_counts(result) << result->failure << "\n";
}

class Table {
 public:
  void add(const std::string& name, const Race& race) {
    std::optional<Result> peer;
    if (!race.peers.empty()) peer = race.peers.front();
    const bool peer_is_right = peer && peer->failure.empty();
    std::string ratio;
    for (const auto& result : {race.ours, race.default_test}) {
      if (result && !result->failure.empty()) has_our_failure_ = true;
    }
    if (peer_is_right && race.ours && race.ours->failure.empty()) {
      const double speedup = peer->seconds / race.ours->seconds;
      ratio = format_ratio(speedup);
      log_ratio_sum_ += std::log(speedup);
      ++ratio_count_;
    }
    for (const std::string& cell :
         {name, format_time(race.ours), format_time(race.default_test),
          peer_is_right ? peer->name : "", format_time(peer), ratio, format_counts(race.ours),
          format_counts(peer), format_time(race.floor)}) {
      rows_ += "| " + cell + " ";
    }
    rows_ += "|\n";
  }

  void print() const {
    if (rows_.empty()) return;
    std::cout << "\n"
              << describe_setting() << "\nPeers: " PEERS_FOUND ". Left out: " PEERS_LEFT_OUT ".\n"
              << "Ratio: the peer's time over ours. F / J: calls of the residual, and of the "
                 "Jacobian or preconditioner. Floor: our calls alone.\n";
    if (ratio_count_ > 0) {
      std::cout << "Geometric mean of the " << ratio_count_
                << " ratios: " << format_ratio(std::exp(log_ratio_sum_ / ratio_count_)) << ".\n";
    }
    std::cout
        << "\n| Work | Ours | Ours, default test | Fastest peer | Its time | Ratio | Our F / J "
           "| Its F / J | Floor |\n|---|--:|--:|---|--:|--:|--:|--:|--:|\n"
        << rows_;
  }

  [[nodiscard]] bool has_our_failure() const { return has_our_failure_; }

 private:
  std::string rows_;
  double log_ratio_sum_ = 0;
  int ratio_count_ = 0;
  bool has_our_failure_ = false;
};

int run(std::span<char*> arguments) {
  RaceOptions options;
  std::regex filter("");
  for (const std::string argument : arguments) {
    if (argument == "--ours") {
      options.peers = false;
    } else if (argument == "--peers") {
      options.ours = false;
    } else if (argument == "--other-layout") {
      options.other_layout = true;
    } else if (argument.starts_with("--seconds=")) {
      options.budget_seconds = std::stod(argument.substr(argument.find('=') + 1));
    } else if (argument.starts_with("-")) {
      throw std::invalid_argument(kUsage);
    } else {
      filter = argument;
    }
  }

  Table table;
  for (const Row& row : all_rows()) {
    if (!std::regex_search(row.name, filter)) continue;
    std::cerr << row.name << "\n";
    const WorkloadPointer workload = row.make();
    const Race race = run_race(*workload, options);
    log_result(race.ours);
    if (!workload->is_fit()) log_result(race.default_test);
    for (const Result& peer : race.peers) log_result(peer);
    table.add(row.name, race);
  }
  table.print();
  return table.has_our_failure() ? 1 : 0;
}

}  // namespace
}  // namespace benchmarks

int main(int argc, char** argv) {
  try {
    return benchmarks::run({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 2;
  }
}
