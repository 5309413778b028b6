#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "runtime/large_vector.h"

namespace lexitail {

// Numbers distinct strings from 0 in the order that they are first seen.
class Dictionary {
 public:
  uint32_t internText(std::string_view text);
  // Writes the id of each of `texts` to `ids`. The texts' cache misses overlap, unlike those of separate
  // calls.
  void internTexts(std::span<const std::string_view> texts, std::span<uint32_t> ids);
  std::optional<uint32_t> find(std::string_view text) const;

  // Valid until a text is added.
  std::string_view operator[](uint32_t id) const {
    return {lines_.data() + starts_[id], starts_[id + 1] - starts_[id] - 1};
  }
  uint32_t size() const { return static_cast<uint32_t>(starts_.size() - 1); }
  // All the strings in order, each followed by a line feed.
  std::string_view getLines() const { return {lines_.data(), lines_.size()}; }

 private:
  struct Slot {
    uint32_t hash = 0;
    uint32_t idPlusOne = 0;
  };

  size_t findSlot(std::string_view text, uint32_t hash) const;
  uint32_t internHashed(std::string_view text, uint32_t hash);
  void growTable();

  LargeVector<char> lines_;
  LargeVector<size_t> starts_{0};
  LargeVector<Slot> slots_ = LargeVector<Slot>(64);
};

}  // namespace lexitail
