#pragma once

// Counts one word in 512 sets of rows at once. Each set is a lane: one bit of a cache line. The sums are
// bit-sliced, so an entry of the word's column costs one full adder for all the lanes. The loops are written
// for the compiler to vectorize.

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "compare/word_columns.h"

namespace lexitail {

inline constexpr size_t kLaneWordCount = 16;
inline constexpr size_t kLaneWordBits = 32;
inline constexpr size_t kLaneCount = kLaneWordCount * kLaneWordBits;

// Lane `bit * kLaneWordCount + i` is bit `bit` of `words[i]`.
struct alignas(64) LaneBits {
  std::array<uint32_t, kLaneWordCount> words;
};

template <class T>
using LaneArray = std::array<T, kLaneCount>;

// Transposes the 32 × 32 bit matrix at each index of `words`, by Warren's recursive block swap.
inline void transposeBits(std::span<LaneBits, kLaneWordBits> matrix) {
  uint32_t mask = 0x0000FFFF;
  for (size_t shift = 16; shift > 0; shift /= 2, mask ^= mask << shift) {
    for (size_t row = 0; row < kLaneWordBits; row = (row + shift + 1) & ~shift) {
      LaneBits low = matrix[row], high = matrix[row + shift];
      for (size_t i = 0; i < kLaneWordCount; ++i) {
        const uint32_t difference = ((low.words[i] >> shift) ^ high.words[i]) & mask;
        low.words[i] ^= difference << shift;
        high.words[i] ^= difference;
      }
      matrix[row] = low;
      matrix[row + shift] = high;
    }
  }
}

// Not thread-safe. Buffers are reused between words.
class LaneCounter {
 public:
  // Selects a column, and returns the sum of its counts.
  uint64_t setColumn(std::span<const WordColumns::Entry> column) {
    if (pending_.size() < column.size()) {
      pending_.resize(column.size());
      carries_.resize(column.size() + 1);
    }
    levelEnds_.clear();
    uint64_t total = 0;
    size_t rowCount = 0;
    for (size_t level = 0; !column.empty(); ++level) {
      if (rows_.size() < rowCount + column.size()) rows_.resize(rowCount + column.size());
      const size_t levelBegin = rowCount;
      size_t pendingCount = 0;
      for (const auto [row, count] : column) {
        rows_[rowCount] = row;
        rowCount += count & 1;
        pending_[pendingCount] = {row, count >> 1};
        pendingCount += count > 1;
      }
      levelEnds_.push_back(rowCount);
      total += (rowCount - levelBegin) << level;
      column = std::span(pending_).first(pendingCount);
    }
    return total;
  }

  // Sets `counts[lane]` to the sum of the column over the rows whose mask has that lane's bit.
  void countLanes(std::span<const LaneBits> masks, LaneArray<int32_t>& counts) {
    counts.fill(0);
    LaneBits* const carries = carries_.data();
    size_t carryCount = 0, begin = 0;
    for (size_t level = 0; level < levelEnds_.size() || carryCount > 0; ++level) {
      size_t end = level < levelEnds_.size() ? levelEnds_[level] : begin;
      const size_t nextBegin = end;
      size_t inputCount = std::exchange(carryCount, 0);
      // A carry is written no later in the buffer than the two that it replaces.
      LaneBits sum{};
      const bool hasOddCarry = inputCount % 2 == 1;
      if (hasOddCarry) sum = carries[--inputCount];
      if ((end - begin) % 2 == 1) {
        const LaneBits& oddRow = masks[rows_[--end]];
        if (hasOddCarry) {
          carries[inputCount++] = oddRow;
          carries[inputCount++] = {};
        } else {
          sum = oddRow;
        }
      }
      for (size_t i = 0; i < inputCount; i += 2)
        carries[carryCount++] = addBits(sum, carries[i], carries[i + 1]);
      for (size_t i = begin; i < end; i += 2)
        carries[carryCount++] = addBits(sum, masks[rows_[i]], masks[rows_[i + 1]]);
      mergeLevel(sum, level, counts);
      begin = nextBegin;
    }
  }

 private:
  // A full adder in each lane: adds `a` and `b` to `sum`, and returns the carry.
  static LaneBits addBits(LaneBits& sum, const LaneBits& a, const LaneBits& b) {
    LaneBits carry;
    for (size_t i = 0; i < kLaneWordCount; ++i) {
      const uint32_t parity = a.words[i] ^ b.words[i];
      carry.words[i] = (a.words[i] & b.words[i]) | (parity & sum.words[i]);
      sum.words[i] ^= parity;
    }
    return carry;
  }

  static void mergeLevel(const LaneBits& sum, size_t level, LaneArray<int32_t>& counts) {
    const LaneBits bits = sum;  // a copy cannot alias `counts`
    for (size_t bit = 0; bit < kLaneWordBits; ++bit) {
      for (size_t i = 0; i < kLaneWordCount; ++i)
        counts[bit * kLaneWordCount + i] |= static_cast<int32_t>((bits.words[i] >> bit & 1) << level);
    }
  }

  // Level k lists the rows whose count has bit k, and ends at `levelEnds_[k]`.
  std::vector<uint32_t> rows_;
  std::vector<size_t> levelEnds_;
  std::vector<WordColumns::Entry> pending_;
  std::vector<LaneBits> carries_;
};

}  // namespace lexitail
