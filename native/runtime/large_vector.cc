#include "runtime/large_vector.h"

#include <cstdint>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace lexitail {
namespace {

constexpr std::align_val_t kCacheLine{64};
[[maybe_unused]] constexpr size_t kHugePage = size_t{2} << 20;

}  // namespace

void* allocateLarge(size_t bytes) {
#ifdef __linux__
  if (bytes >= kHugePage) {
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
    madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
  }
#endif
  return ::operator new(bytes, kCacheLine);
}

void freeLarge(void* memory, [[maybe_unused]] size_t bytes) {
#ifdef __linux__
  if (bytes >= kHugePage) {
    munmap(memory, bytes);
    return;
  }
#endif
  ::operator delete(memory, kCacheLine);
}

}  // namespace lexitail
