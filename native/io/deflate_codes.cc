#include "io/deflate_codes.h"

#include <bit>
#include <span>

namespace lexitail {
namespace {

constexpr unsigned kMaxCodeLength = 15;
constexpr unsigned kPrecodeBits = 7;

// For each symbol, its entry for a code of length 0.
constexpr auto kLiteralSymbols = [] {
  std::array<CodeEntry, 288> symbols{};
  for (uint32_t i = 0; i < 256; ++i) symbols[i] = i << 16 | kLiteralFlag;
  symbols[256] = kEndOfBlockFlag;
  for (uint32_t i = 0, base = 3; i < 28; ++i) {
    const uint32_t extraBits = i < 4 ? 0 : i / 4 - 1;
    symbols[257 + i] = base << 16 | extraBits;
    base += 1U << extraBits;
  }
  symbols[285] = 258 << 16;
  symbols[286] = symbols[287] = kInvalidFlag;
  return symbols;
}();

constexpr auto kDistanceSymbols = [] {
  std::array<CodeEntry, 32> symbols{};
  for (uint32_t i = 0, base = 1; i < 30; ++i) {
    const uint32_t extraBits = i < 2 ? 0 : i / 2 - 1;
    symbols[i] = base << 16 | extraBits;
    base += 1U << extraBits;
  }
  symbols[30] = symbols[31] = kInvalidFlag;
  return symbols;
}();

// Symbols 0 to 15 are code lengths. Symbol 16 repeats the previous length, and 17 and 18 repeat 0.
constexpr auto kPrecodeSymbols = [] {
  std::array<CodeEntry, 19> symbols{};
  for (uint32_t i = 0; i < 16; ++i) symbols[i] = i << 16 | kLiteralFlag;
  symbols[16] = 3 << 16 | 2;
  symbols[17] = 3 << 16 | 3;
  symbols[18] = 11 << 16 | 7;
  return symbols;
}();

constexpr std::array<uint8_t, 19> kPrecodeOrder{16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                11, 4,  12, 3, 13, 2, 14, 1, 15};

// Increments a code of `length` bits that is stored in reverse.
uint32_t incrementReversed(uint32_t code, unsigned length) {
  const uint32_t carry = std::bit_floor(static_cast<uint32_t>(getLowBits(~code, length)));
  return (code & (carry - 1)) | carry;
}

// Returns false unless the code is complete, empty or a single code of one bit.
bool buildTable(std::span<const uint8_t> lengths, std::span<const CodeEntry> symbols, unsigned tableBits,
                std::span<CodeEntry> table) {
  std::array<uint16_t, kMaxCodeLength + 2> starts{};
  uint32_t kraftSum = 0;
  for (const uint8_t length : lengths) ++starts[length + 1];
  for (unsigned length = 1; length <= kMaxCodeLength; ++length)
    kraftSum += uint32_t{starts[length + 1]} << (kMaxCodeLength - length);
  const size_t unusedCount = starts[1];
  const size_t usedCount = lengths.size() - unusedCount;
  if (kraftSum != 1U << kMaxCodeLength && (usedCount > 1 || usedCount != starts[2])) return false;

  std::array<uint16_t, 288> sorted{};
  for (unsigned length = 1; length <= kMaxCodeLength; ++length) starts[length] += starts[length - 1];
  for (size_t symbol = 0; symbol < lengths.size(); ++symbol)
    sorted[starts[lengths[symbol]]++] = static_cast<uint16_t>(symbol);

  // The table is doubled whenever the codes get one bit longer, which replicates the shorter ones.
  table[0] = table[1] = kInvalidFlag | 1;
  unsigned filledBits = 1;
  const auto growTable = [&](unsigned bits) {
    for (; filledBits < bits; ++filledBits)
      std::copy_n(table.begin(), size_t{1} << filledBits, table.begin() + (ptrdiff_t{1} << filledBits));
  };
  const unsigned subtableBits = kMaxCodeLength - tableBits;
  uint32_t code = 0;
  uint32_t tableSize = 1U << tableBits;
  for (const uint16_t symbol : std::span(sorted).subspan(unusedCount, usedCount)) {
    const unsigned length = lengths[symbol];
    growTable(std::min(length, tableBits));
    if (length <= tableBits) {
      table[code] = symbols[symbol] + length * 0x101;
    } else {
      CodeEntry& link = table[getLowBits(code, tableBits)];
      if (code >> tableBits == 0) {
        link = tableSize << 16 | kLinkFlag | subtableBits << 8 | tableBits;
        tableSize += 1U << subtableBits;
      }
      for (uint32_t i = code >> tableBits; i < 1U << subtableBits; i += 1U << (length - tableBits))
        table[(link >> 16) + i] = symbols[symbol] + (length - tableBits) * 0x101;
    }
    code = incrementReversed(code, length);
  }
  growTable(tableBits);
  return true;
}

// For four 3-bit precode lengths, their Kraft sum in units of 2^-7.
constexpr auto kKraftSums = [] {
  std::array<uint16_t, 1 << 12> sums{};
  for (size_t i = 1; i < sums.size(); ++i) sums[i] = sums[i >> 3] + ((128 >> (i & 7)) & 127);
  return sums;
}();

// `position` is that of the block's HCLEN field.
bool hasCompletePrecode(const BitInput& input, uint64_t position) {
  const auto count = static_cast<unsigned>(4 + getLowBits(input.peekBits(position), 4));
  const uint64_t lengths = getLowBits(input.peekBits(position + 4), 3 * count);
  unsigned sum = 0;
  for (unsigned shift = 0; shift < 60; shift += 12) sum += kKraftSums[(lengths >> shift) & 0xFFF];
  return sum == 128;
}

}  // namespace

void DeflateCodes::loadFixedCodes() {
  std::array<uint8_t, 288> lengths{};
  for (size_t i = 0; i < lengths.size(); ++i) lengths[i] = i < 144 || i >= 280 ? 8 : i < 256 ? 9 : 7;
  buildTable(lengths, kLiteralSymbols, kLiteralBits, literals);
  lengths.fill(5);
  buildTable(std::span(lengths).first(32), kDistanceSymbols, kDistanceBits, distances);
}

DeflateCodes::Status DeflateCodes::readDynamicCodes(const BitInput& input, uint64_t& position) {
  uint64_t next = position + 14;
  // Bits past the end read as 0, so they prove nothing.
  const auto reportInvalid = [&] {
    return next > input.getEndPosition() ? Status::kNeedsInput : Status::kInvalid;
  };
  const uint64_t header = input.peekBits(position);
  const size_t literalCount = 257 + getLowBits(header, 5);
  const size_t distanceCount = 1 + getLowBits(header >> 5, 5);
  const size_t precodeCount = 4 + getLowBits(header >> 10, 4);
  if (literalCount > 286 || distanceCount > 30) return reportInvalid();

  std::array<uint8_t, 19> precodeLengths{};
  for (size_t i = 0; i < precodeCount; ++i, next += 3)
    precodeLengths[kPrecodeOrder[i]] = input.peekBits(next) & 7;
  if (!hasCompletePrecode(input, position + 10)) return reportInvalid();
  std::array<CodeEntry, 1 << kPrecodeBits> precode{};
  buildTable(precodeLengths, kPrecodeSymbols, kPrecodeBits, precode);

  std::array<uint8_t, 286 + 30> lengths{};
  for (size_t count = 0; count < literalCount + distanceCount;) {
    const uint64_t bits = input.peekBits(next);
    const CodeEntry entry = precode[getLowBits(bits, kPrecodeBits)];
    const size_t value = decodeValue(entry, bits);
    next += getTotalLength(entry);
    if ((entry & kLiteralFlag) != 0) {
      lengths[count++] = static_cast<uint8_t>(value);
      continue;
    }
    const bool repeatsPrevious = getTotalLength(entry) - getCodeLength(entry) == 2;
    if (count + value > literalCount + distanceCount || (repeatsPrevious && count == 0))
      return reportInvalid();
    if (repeatsPrevious) std::fill_n(&lengths[count], value, lengths[count - 1]);
    count += value;
  }
  if (next > input.getEndPosition() || lengths[256] == 0 ||
      !buildTable(std::span(lengths).subspan(literalCount, distanceCount), kDistanceSymbols, kDistanceBits,
                  distances) ||
      !buildTable(std::span(lengths).first(literalCount), kLiteralSymbols, kLiteralBits, literals))
    return reportInvalid();
  position = next;
  return Status::kValid;
}

uint64_t findDynamicBlock(const BitInput& input, uint64_t begin, uint64_t end, DeflateCodes& codes) {
  constexpr unsigned kPositionsPerWord = 44;  // each needs 13 of the 57 bits
  for (uint64_t base = begin; base < end; base += kPositionsPerWord) {
    const uint64_t bits = input.peekBits(base);
    // BTYPE is 2, and neither HLIT nor HDIST is 30 or 31.
    const uint64_t fourOnes = bits & bits >> 1 & bits >> 2 & bits >> 3;
    uint64_t candidates =
        getLowBits(~bits >> 1 & bits >> 2 & ~fourOnes >> 4 & ~fourOnes >> 9, kPositionsPerWord);
    for (; candidates != 0; candidates &= candidates - 1) {
      const uint64_t position = base + static_cast<unsigned>(std::countr_zero(candidates));
      if (!hasCompletePrecode(input, position + 13)) continue;
      uint64_t next = position + 3;
      if (codes.readDynamicCodes(input, next) == DeflateCodes::Status::kValid) return std::min(position, end);
    }
  }
  return end;
}

}  // namespace lexitail
