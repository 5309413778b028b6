#pragma once

#include <array>

#include "deid/model.h"

namespace lexitail::deid {

// The classes and the summed word features of frequent tokens, in a two-way set-associative cache.
class WordCache {
 public:
  // What every token needs. A set of two fills a cache line.
  struct Entry {
    uint64_t key = 0;
    WordClasses classes{};
    uint32_t profile = 0;
    uint32_t hitCount = 0;
    std::array<int16_t, kWindowSize> gateScores{};  // by position in the token's window
  };

  // The arguments must outlive it.
  WordCache(const WordList& words, const Weights& weights);

  // These two return addresses to prefetch, because GCC deletes a call of a function that only prefetches.
  const void* getSetAddress(const Token& token) const { return &entries_[findFirstSlot(computeKey(token))]; }
  const int16_t* getWindowAddress(const Token& token) const {
    return getScores(entries_[findSlot(computeKey(token))], 0);
  }

  // The result is valid until the next call.
  const Entry& loadEntry(const TokenList& tokens, const Token& token) {
    const uint64_t key = computeKey(token);
    Entry& entry = entries_[findSlot(key)];
    if (entry.key != key) return replaceEntry(tokens, token);
    ++entry.hitCount;
    return entry;
  }

  // The scores by label that the token of `entry` adds to the token at `position` in its window.
  const int16_t* getScores(const Entry& entry, int position) const {
    return &scores_[((&entry - entries_.data()) * kWindowSize + position) * weights_.stride];
  }

 private:
  static constexpr int kSetBits = 14;

  // Tokens with one key have the same word features. Two words with one key would make a result depend on
  // which came first, so it has more than the hash. Padding has the key of an empty entry.
  static uint64_t computeKey(const Token& token) {
    const uint32_t hash = token.isLongNumber() ? 0 : token.hash;
    return uint64_t{hash} << 32 | uint64_t{token.value} << 16 | token.length << 8 |
           static_cast<int>(token.kind) << 4 | static_cast<int>(token.casing);
  }
  static size_t findFirstSlot(uint64_t key) { return 2 * (addToHash(0, key) >> (64 - kSetBits)); }
  // The slot that has `key`, if either does.
  size_t findSlot(uint64_t key) const {
    const size_t first = findFirstSlot(key);
    return first + static_cast<size_t>(entries_[first + 1].key == key);
  }

  LEXITAIL_NOINLINE const Entry& replaceEntry(const TokenList& tokens, Token token);

  const WordList& words_;
  const Weights& weights_;
  LargeVector<Entry> entries_;
  LargeVector<int16_t> scores_;
};

}  // namespace lexitail::deid
