#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/uninitialized_vector.h"
#include "scan/dictionary.h"

namespace lexitail::ngram {

constexpr size_t kMaxOrder = 6;
// The maximum number of n-grams in one batched lookup.
constexpr size_t kBatchSize = 512;

// The ids of <s>, </s> and <unk> in every model.
constexpr uint32_t kBosId = 0, kEosId = 1, kUnknownId = 2;
// The index of an n-gram that is not in the model.
constexpr uint32_t kNotFound = ~uint32_t{0};
// The ARPA representation of log10(0).
constexpr float kLogZero = -99;

// Throws std::out_of_range unless 1 ≤ order ≤ kMaxOrder.
void assertValidOrder(size_t order);

// Returns the id of a token of input text. Out-of-vocabulary words, "<s>" and "</s>" map to <unk>.
inline uint32_t getTokenId(const Dictionary& vocabulary, std::string_view word) {
  return std::max(kUnknownId, vocabulary.find(word).value_or(kUnknownId));
}

// The n-grams of one order, sorted by their words from the first to the last. Logarithms are to base 10.
struct Level {
  Level(size_t size, bool isHighestOrder)
      : words(size),
        logProbabilities(size),
        logBackoffs(isHighestOrder ? 0 : size),
        childOffsets(isHighestOrder ? 0 : size + 1) {}

  size_t size() const { return words.size(); }

  UninitializedVector<uint32_t> words;  // the last word of each n-gram
  UninitializedVector<float> logProbabilities;
  // These two are empty for the highest order.
  UninitializedVector<float> logBackoffs;
  UninitializedVector<uint32_t>
      childOffsets;  // the offset of each n-gram's extensions in the next level; last, that level's size
};

// A back-off language model, as a trie: p(w|h) is that of the n-gram hw if there is one, and otherwise
// backoff(h) · p(w|h without its first word). A unigram's index is its word's id.
struct LanguageModel {
  LanguageModel();

  size_t getOrder() const { return levels.size(); }

  // Writes to `out[i]` the index in the next level of `contexts[i]` followed by `words[i]`, or kNotFound.
  // `contexts` has at most kBatchSize indices into `levels[level]`, any of which may be kNotFound. `out` may
  // alias `contexts`.
  void findExtensions(size_t level, std::span<const uint32_t> contexts, const uint32_t* words,
                      uint32_t* out) const;

  uint32_t findExtension(size_t level, uint32_t context, uint32_t word) const {
    findExtensions(level, {&context, 1}, &word, &context);
    return context;
  }

  Dictionary vocabulary;
  std::vector<Level> levels;  // the unigrams first
};

}  // namespace lexitail::ngram
