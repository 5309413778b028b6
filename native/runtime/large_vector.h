#pragma once

#include <cstddef>
#include <vector>

namespace lexitail {

void* allocateLarge(size_t bytes);
void freeLarge(void* memory, size_t bytes);

template <class T>
struct LargeAllocator {
  using value_type = T;

  LargeAllocator() = default;
  template <class Other>
  explicit LargeAllocator(const LargeAllocator<Other>& /*unused*/) {}

  T* allocate(size_t count) { return static_cast<T*>(allocateLarge(count * sizeof(T))); }
  void deallocate(T* memory, size_t count) { freeLarge(memory, count * sizeof(T)); }
  bool operator==(const LargeAllocator&) const = default;
};

// A vector for big tables: aligned to cache lines and, on Linux, on huge pages that go back to the system
// when freed. Random access to a table on small pages mostly waits for address translation.
template <class T>
using LargeVector = std::vector<T, LargeAllocator<T>>;

}  // namespace lexitail
