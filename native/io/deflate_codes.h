#pragma once

// The Huffman codes of a DEFLATE block (RFC 1951, 3.2.5 to 3.2.7), as lookup tables.

#include <array>
#include <cstdint>

#include "io/bit_input.h"

namespace lexitail {

// A table entry. Bits 0-7 hold the length of the code with its extra bits, bits 8-11 the length of the code
// alone, and bits 16-31 the base value. In a link, bits 8-11 hold the index width of the subtable and bits
// 16-31 its offset; the lengths in a subtable exclude the bits that selected the link.
using CodeEntry = uint32_t;
inline constexpr CodeEntry kLiteralFlag = 1U << 15;
inline constexpr CodeEntry kLinkFlag = 1U << 14;
inline constexpr CodeEntry kEndOfBlockFlag = 1U << 13;
inline constexpr CodeEntry kInvalidFlag = 1U << 12;

constexpr unsigned getTotalLength(CodeEntry entry) { return entry & 0xFF; }
constexpr unsigned getCodeLength(CodeEntry entry) { return (entry >> 8) & 0xF; }

// The base value of `entry` plus its extra bits. `bits` starts with the code.
constexpr size_t decodeValue(CodeEntry entry, uint64_t bits) {
  return (entry >> 16) + (getLowBits(bits, getTotalLength(entry)) >> getCodeLength(entry));
}

// The index of the entry that `link` and the following `bits` select.
constexpr size_t followLink(CodeEntry link, uint64_t bits) {
  return (link >> 16) + getLowBits(bits, getCodeLength(link));
}

struct DeflateCodes {
  static constexpr unsigned kLiteralBits = 11;
  static constexpr unsigned kDistanceBits = 9;

  enum class Status : uint8_t { kValid, kInvalid, kNeedsInput };

  void loadFixedCodes();
  // Reads the codes of a dynamic block from `position`, after the 3-bit block header. It accepts the codes
  // that zlib accepts, and advances `position` only if they are valid.
  Status readDynamicCodes(const BitInput& input, uint64_t& position);

  // Each subtable has an entry for every 15-bit code of its prefix, and serves at least two symbols.
  std::array<CodeEntry, (1 << kLiteralBits) + (286 / 2 << (15 - kLiteralBits))> literals;
  std::array<CodeEntry, (1 << kDistanceBits) + (30 / 2 << (15 - kDistanceBits))> distances;
};

// Returns the first bit position in [begin, end) at which a valid dynamic block header starts, or `end`. The
// header may be a coincidence, or part of stored data. `codes` is scratch space.
uint64_t findDynamicBlock(const BitInput& input, uint64_t begin, uint64_t end, DeflateCodes& codes);

}  // namespace lexitail
