// Watches this executable's operator new, outside of the rigs' callbacks.
#pragma once
#include <cstdint>

namespace problems {

struct Allocations {
  int64_t count = 0;
  int64_t live = 0;
  int64_t fail_at = -1;  // The allocation, from 0, that throws bad_alloc.
  bool is_watching = false;
};
extern thread_local Allocations allocations;

// Returns what work() allocated on this thread.
template <class Work>
Allocations watch_allocations(const Work& work, int64_t fail_at = -1) {
  allocations = {.fail_at = fail_at, .is_watching = true};
  work();
  allocations.is_watching = false;
  return allocations;
}

}  // namespace problems
