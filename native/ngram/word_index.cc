#include "ngram/word_index.h"

#include <array>
#include <bit>

#include "runtime/hash.h"
#include "runtime/simd.h"

namespace lexitail::ngram {

inline WordIndex::Slot WordIndex::createKey(std::string_view word) {
  static constexpr auto kMaskBytes = [] {
    std::array<uint8_t, kInlineBytes + kOverreadBytes> bytes{};
    std::fill_n(bytes.begin(), kInlineBytes, 0xFF);
    return bytes;
  }();
  constexpr uint64_t kSpaces = 0x20202020'20202020;
  const uint8_t* const mask = &kMaskBytes[kInlineBytes - std::min(kInlineBytes, word.size())];
  return {(loadWord(word.data()) ^ kSpaces) & loadWord(mask),
          static_cast<uint32_t>((loadWord(word.data() + 8) ^ kSpaces) & loadWord(mask + 8))};
}

inline size_t WordIndex::computeHomeSlot(Slot key) const {
  return mixWords(key.head, key.tail) & (slots_.size() - 1);
}

inline size_t WordIndex::findSlot(Slot key) const {
  for (size_t i = computeHomeSlot(key);; i = (i + 1) & (slots_.size() - 1)) {
    if (((slots_[i].head ^ key.head) | (slots_[i].tail ^ key.tail)) == 0 || slots_[i].id == kNotFound)
      return i;
  }
}

WordIndex::WordIndex(const Dictionary& words)
    : words_(words), slots_(std::bit_ceil(size_t{2} * words.size())) {
  std::array<char, kOverreadBytes> paddedWord{};
  for (uint32_t id = 0; id < words.size(); ++id) {
    if (words[id].size() > kInlineBytes) continue;
    Slot key = createKey({paddedWord.data(), words[id].copy(paddedWord.data(), kInlineBytes)});
    key.id = id;
    slots_[findSlot(key)] = key;
  }
}

void WordIndex::findIds(std::span<const std::string_view> words, uint32_t* ids) const {
  for (const std::string_view word : words) prefetch(&slots_[computeHomeSlot(createKey(word))]);
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i].size() <= kInlineBytes) {
      ids[i] = slots_[findSlot(createKey(words[i]))].id;
    } else {
      ids[i] = i > 0 && words[i] == words[i - 1] ? ids[i - 1] : words_.find(words[i]).value_or(kNotFound);
    }
  }
}

}  // namespace lexitail::ngram
