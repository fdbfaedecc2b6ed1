#include "timing.h"

#include <cblas.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <iomanip>
#include <limits>
#include <sstream>

namespace benchmarks {
namespace {

constexpr int kLeastRounds = 3;
constexpr double kBatchSeconds = 1e-3;

double now() {
  timespec time{};
  clock_gettime(thread_count() == 1 ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

// The library from which every contestant in this process gets a routine.
std::string provider_of(const char* routine) {
  Dl_info info{};
  if (dladdr(dlsym(RTLD_DEFAULT, routine), &info) == 0) return "nowhere";
  return std::filesystem::canonical(info.dli_fname).filename();
}

}  // namespace

int thread_count() { return openblas_get_num_threads(); }

double seconds_for(const std::function<void()>& task) {
  const double start = now();
  task();
  return now() - start;
}

std::vector<double> best_seconds(const std::vector<std::function<void()>>& tasks,
                                 double budget_seconds) {
  std::vector<double> best(tasks.size(), std::numeric_limits<double>::infinity());
  const double deadline = now() + budget_seconds;
  for (int round = 0; !tasks.empty() && (round < kLeastRounds || now() < deadline); ++round) {
    for (size_t k = 0; k < tasks.size(); ++k) {
      const int batch = 1 + static_cast<int>(kBatchSeconds / std::max(best[k], 1e-8));
      const double seconds = seconds_for([&] {
        for (int run = 0; run < batch; ++run) tasks[k]();
      });
      best[k] = std::min(best[k], seconds / batch);
    }
  }
  return best;
}

std::string format_seconds(double seconds) {
  constexpr std::array kUnits = {" s", " ms", " µs", " ns"};
  size_t unit = 0;
  for (; seconds < 1 && unit + 1 < kUnits.size(); ++unit) seconds *= 1000;
  const int decimals = static_cast<int>(seconds < 100) + static_cast<int>(seconds < 10);
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << seconds << kUnits.at(unit);
  return text.str();
}

std::string describe_setting() {
  std::ostringstream text;
  text << openblas_get_config() << ", kernel " << openblas_get_corename() << ". dgetrf from "
       << provider_of("dgetrf_") << ", CBLAS from " << provider_of("cblas_dgemm") << ". ";
  if (thread_count() == 1) {
    text << "One thread, CPU time.";
  } else {
    text << thread_count() << " threads, wall time.";
  }
  return text.str();
}

}  // namespace benchmarks
