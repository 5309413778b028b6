#pragma once

#include <string_view>

#include "ngram/model.h"

namespace lexitail::ngram {

// A word-to-id hash table for bulk lookups. Short words are stored inline, so a lookup costs one cache miss
// instead of Dictionary's three. Words must not contain spaces.
class WordIndex {
 public:
  // This many bytes from the start of a word must be readable.
  static constexpr size_t kOverreadBytes = 16;

  // `words` must outlive the index.
  explicit WordIndex(const Dictionary& words);

  // Writes the id of each of `words`, or kNotFound, to `ids`. Intended for batches of a few hundred words.
  void findIds(std::span<const std::string_view> words, uint32_t* ids) const;

 private:
  static constexpr size_t kInlineBytes = 12;

  // A word's bytes, each XORed with a space, padded with zeros.
  struct Slot {
    uint64_t head = 0;
    uint32_t tail = 0;
    uint32_t id = kNotFound;
  };

  static Slot createKey(std::string_view word);
  size_t computeHomeSlot(Slot key) const;
  // Returns the slot that holds `key`, or else the empty slot at which to insert it.
  size_t findSlot(Slot key) const;

  const Dictionary& words_;
  LargeVector<Slot> slots_;
};

}  // namespace lexitail::ngram
