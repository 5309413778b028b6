#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "runtime/hash.h"

namespace lexitail {

// A part of a compressed stream, addressed by bit position in the whole stream, least significant bit first.
struct BitInput {
  std::string_view bytes;
  uint64_t offset = 0;  // of `bytes` in the stream

  uint64_t getEndPosition() const { return 8 * (offset + bytes.size()); }
  std::string_view getBytesFrom(uint64_t position) const { return bytes.substr(position / 8 - offset); }

  // Returns at least 57 bits from `position`. Bits past the end are 0.
  uint64_t peekBits(uint64_t position) const {
    const size_t index = position / 8 - offset;
    if (index + 8 <= bytes.size()) return loadWord(bytes.data() + index) >> (position % 8);
    uint64_t word = 0;
    if (index < bytes.size()) std::memcpy(&word, bytes.data() + index, bytes.size() - index);
    return word >> (position % 8);
  }
};

constexpr uint64_t getLowBits(uint64_t bits, unsigned count) { return bits & ((uint64_t{1} << count) - 1); }

}  // namespace lexitail
