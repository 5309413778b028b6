#pragma once

#include <cstdint>
#include <utility>

#include "runtime/hash.h"
#include "runtime/large_vector.h"

namespace lexitail {

// A hash table from a pair of term ids to an integer, which defaults to 0.
class PairTable {
 public:
  struct Slot {
    uint64_t pair = 0;
    uint64_t value = 0;
  };

  static uint64_t packPair(uint32_t left, uint32_t right) { return uint64_t{left} << 32 | right; }
  static uint32_t getLeftId(uint64_t pair) { return static_cast<uint32_t>(pair >> 32); }
  static uint32_t getRightId(uint64_t pair) { return static_cast<uint32_t>(pair); }
  // The table indexes by the low bits, so callers may partition by the high bits.
  static uint64_t hashPair(uint64_t pair) { return mixWords(pair, pair >> 32); }

  uint64_t operator[](uint64_t pair) const { return slots_[findSlot(pair)].value; }

  // `amount` must be positive.
  void incrementValue(uint64_t pair, uint64_t amount) {
    Slot& slot = slots_[findSlot(pair)];
    occupiedCount_ += slot.value == 0 ? 1 : 0;
    slot = {pair, slot.value + amount};
    if (4 * occupiedCount_ > slots_.size()) growTable();
  }

  // Calls `visit(pair, value)` for each non-zero entry, and clears the table.
  template <class Visit>
  void drainEntries(const Visit& visit) {
    for (Slot& slot : slots_) {
      if (slot.value != 0) visit(slot.pair, std::exchange(slot.value, 0));
    }
    occupiedCount_ = 0;
  }

 private:
  size_t findSlot(uint64_t pair) const {
    const size_t mask = slots_.size() - 1;
    size_t index = hashPair(pair) & mask;
    while (slots_[index].pair != pair && slots_[index].value != 0) index = (index + 1) & mask;
    return index;
  }

  void growTable() {
    for (const Slot& slot : std::exchange(slots_, LargeVector<Slot>(2 * slots_.size()))) {
      if (slot.value != 0) slots_[findSlot(slot.pair)] = slot;
    }
  }

  LargeVector<Slot> slots_ = LargeVector<Slot>(256);
  size_t occupiedCount_ = 0;
};

}  // namespace lexitail
