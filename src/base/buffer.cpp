#include "base/buffer.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/failure.h"

namespace rootward {

void require_memory(double doubles, const char* purpose, const char* advice) {
  constexpr double kGigabyte = 1e9;
  const double needed = doubles * sizeof(double);
  if (needed < kGigabyte / 10) return;  // Small solves skip the system call.
  const double installed =
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
  if (needed > installed) {
    fail(Status::kOutOfMemory, "%s needs %.3g GB of memory and this machine has %.3g GB; %s",
         purpose, needed / kGigabyte, installed / kGigabyte, advice);
  }
}

void advise_huge_pages(void* block, std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{1} << 21;
  if (std::align(kHugePage, kHugePage, block, bytes) != nullptr) {
    madvise(block, bytes - bytes % kHugePage, MADV_HUGEPAGE);
  }
}

}  // namespace rootward
