#include "deid/word_cache.h"

namespace lexitail::deid {

WordCache::WordCache(const WordList& words, const Weights& weights)
    : words_(words),
      weights_(weights),
      entries_(size_t{2} << kSetBits),
      scores_(entries_.size() * kWindowSize * weights.stride) {}

const WordCache::Entry& WordCache::replaceEntry(const TokenList& tokens, Token token) {
  const uint64_t key = computeKey(token);
  const size_t first = findFirstSlot(key);
  // The less used entry is replaced, and the other ages.
  const size_t slot = first + static_cast<size_t>(entries_[first + 1].hitCount < entries_[first].hitCount);
  entries_[slot ^ 1].hitCount -= entries_[slot ^ 1].hitCount / 8;
  classifyToken(words_, token);
  Entry& entry = entries_[slot] = {key, token.classes, token.profile, 1};

  std::array<FeatureList, kWindowSize> features;
  for (int position = 0; position < kWindowSize; ++position) {
    addWordFeatures(tokens, token, kWindowRadius - position, features[position]);
    for (const uint32_t hash : features[position]) prefetch(weights_.index.getBucket(hash));
  }
  int16_t* window = &scores_[slot * kWindowSize * weights_.stride];
  std::fill_n(window, kWindowSize * weights_.stride, 0);
  weights_.addScores(features, window);
  for (int position = 0; position < kWindowSize; ++position)
    entry.gateScores[position] = window[position * weights_.stride + weights_.labelCount];
  return entry;
}

}  // namespace lexitail::deid
