#pragma once

#include <memory>
#include <utility>

#include "base/views.h"

namespace rootward {

// Throws OUT_OF_MEMORY, with the advice in its message, if this many doubles exceed the machine's
// memory. Overcommit would otherwise let the allocation succeed and the host be killed later.
void require_memory(double doubles, const char* purpose, const char* advice);

// Asks for huge pages under a large block, which cuts its page faults.
void advise_huge_pages(void* block, std::size_t bytes);

// An uninitialised array. Pages that are never written cost no memory, so workspace for a rare
// path can be reserved in advance.
template <class T>
class Array {
 public:
  Array() = default;
  explicit Array(Index size) { resize(size); }

  // Allocates only to grow, and then drops the contents.
  void resize(Index size) {
    if (size > capacity_) grow(size);
    size_ = size;
  }
  void swap(Array& other) noexcept {
    block_.swap(other.block_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  T* data() { return data_; }
  const T* data() const { return data_; }
  std::size_t size() const { return static_cast<std::size_t>(size_); }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  T& operator[](Index index) { return data_[index]; }
  const T& operator[](Index index) const { return data_[index]; }
  std::span<T> first(Index count) { return view(data_, count); }
  std::span<const T> first(Index count) const { return view<const T>(data_, count); }

 private:
  void grow(Index size) {
    constexpr std::size_t kCacheLine = 64;
    const auto count = static_cast<std::size_t>(size);
    const std::size_t padded = count + (kCacheLine + sizeof(T) - 1) / sizeof(T);
    block_ = std::make_unique_for_overwrite<T[]>(padded);
    void* start = block_.get();
    std::size_t bytes = padded * sizeof(T);
    data_ = static_cast<T*>(std::align(kCacheLine, count * sizeof(T), start, bytes));
    capacity_ = size;
    advise_huge_pages(data_, bytes);
  }

  std::unique_ptr<T[]> block_;
  T* data_ = nullptr;
  Index size_ = 0;
  Index capacity_ = 0;
};

using Buffer = Array<double>;

}  // namespace rootward
