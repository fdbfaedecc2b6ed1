#pragma once

#include <cfenv>
#include <cstdint>

namespace rootward {

#ifdef __x86_64__

// Masks floating-point traps for its lifetime, then restores the caller's modes and flags.
// It writes a register only when it must: feholdexcept would take a third of a tiny solve.
class FloatingPointGuard {
 public:
  FloatingPointGuard() {
    asm volatile("stmxcsr %0; fnstcw %1" : "=m"(sse_), "=m"(x87_) : : "memory");
    if ((sse_ & kSseMasks) != kSseMasks) load_sse(sse_ | kSseMasks);
    if (x87_traps()) load_x87(x87_ | kX87Masks);
  }
  ~FloatingPointGuard() {
    std::uint32_t now = 0;
    asm volatile("stmxcsr %0" : "=m"(now) : : "memory");
    if (now != sse_) load_sse(sse_);
    if (!x87_traps()) return;
    // An x87 flag that is set when its trap is unmasked fires at the next x87 instruction.
    std::uint16_t flags = 0;
    asm volatile("fnstsw %0" : "=m"(flags));
    if ((flags & ~x87_ & kX87Masks) != 0) asm volatile("fnclex");
    load_x87(x87_);
  }
  FloatingPointGuard(const FloatingPointGuard&) = delete;
  FloatingPointGuard& operator=(const FloatingPointGuard&) = delete;

 private:
  static constexpr std::uint32_t kSseMasks = 0x1f80;
  static constexpr std::uint16_t kX87Masks = 0x3f;

  bool x87_traps() const { return (x87_ & kX87Masks) != kX87Masks; }
  static void load_sse(std::uint32_t word) { asm volatile("ldmxcsr %0" : : "m"(word) : "memory"); }
  static void load_x87(std::uint16_t word) { asm volatile("fldcw %0" : : "m"(word) : "memory"); }

  std::uint32_t sse_ = 0;
  std::uint16_t x87_ = 0;
};

#else

// Masks floating-point traps for its lifetime, then restores the caller's modes and flags.
class FloatingPointGuard {
 public:
  FloatingPointGuard() { std::feholdexcept(&saved_); }
  ~FloatingPointGuard() { std::fesetenv(&saved_); }
  FloatingPointGuard(const FloatingPointGuard&) = delete;
  FloatingPointGuard& operator=(const FloatingPointGuard&) = delete;

 private:
  std::fenv_t saved_{};
};

#endif

}  // namespace rootward
