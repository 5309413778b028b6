#pragma once

#include <cstdint>

namespace lexitail {

// A source is the bit, 0 to 63, that a note's patient sets in the masks of its words.

// The source of a note whose patient is blank. It may be any other source, so it sets no bit.
constexpr uint8_t kUnknownSource = 64;

constexpr uint64_t getSourceMask(uint32_t source) {
  return source < kUnknownSource ? uint64_t{1} << source : 0;
}

}  // namespace lexitail
