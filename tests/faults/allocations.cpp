#include "allocations.h"

#include <cstdlib>
#include <new>

#include "problems/rig.h"

namespace problems {

thread_local Allocations allocations;

namespace {
bool is_watched() { return allocations.is_watching && !is_in_callback(); }
}  // namespace
}  // namespace problems

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  using problems::allocations;
  if (problems::is_watched()) {
    if (allocations.count++ == allocations.fail_at) return nullptr;
    ++allocations.live;
  }
  return std::malloc(size > 0 ? size : 1);
}

void* operator new(std::size_t size) {
  void* block = operator new(size, std::nothrow);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (block != nullptr && problems::is_watched()) --problems::allocations.live;
  std::free(block);
}

// A sanitizer's own forms would not forward to those above.
void* operator new[](std::size_t size) { return operator new(size); }
void operator delete[](void* block) noexcept { operator delete(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
void operator delete[](void* block, std::size_t /*size*/) noexcept { operator delete(block); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
