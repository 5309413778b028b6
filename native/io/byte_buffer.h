#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "runtime/large_vector.h"
#include "scan/layout.h"

namespace lexitail {

// Uninitialized, reusable memory. What it hands out is preceded by kHeadroom writable bytes, so that the
// start of a record can be put before the rest without moving that, and followed by kPadding bytes.
class ByteBuffer {
 public:
  static constexpr size_t kHeadroom = size_t{128} << 10;

  ByteBuffer() = default;
  ByteBuffer(ByteBuffer&& other) noexcept { *this = std::move(other); }
  ByteBuffer& operator=(ByteBuffer&& other) noexcept {
    std::swap(memory_, other.memory_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }
  ~ByteBuffer() { freeLarge(memory_, capacity_); }

  // Discards the contents.
  std::span<char> allocateBytes(size_t size) {
    const size_t required = kHeadroom + size + kPadding;
    // A buffer that one very long record has enlarged is not kept.
    if (required > capacity_ || capacity_ > 4 * required + kMaxSpareBytes) {
      freeLarge(std::exchange(memory_, nullptr), std::exchange(capacity_, 0));
      memory_ = static_cast<char*>(allocateLarge(required + size / 8));
      capacity_ = required + size / 8;
    }
    return {memory_ + kHeadroom, size};
  }

 private:
  static constexpr size_t kMaxSpareBytes = size_t{8} << 20;

  char* memory_ = nullptr;
  size_t capacity_ = 0;
};

}  // namespace lexitail
