#include "ngram/model.h"

#include <array>
#include <stdexcept>
#include <string>

namespace lexitail::ngram {

void assertValidOrder(size_t order) {
  if (order < 1 || order > kMaxOrder) {
    throw std::out_of_range("order (" + std::to_string(order) + ") must be from 1 to " +
                            std::to_string(kMaxOrder));
  }
}

LanguageModel::LanguageModel() {
  for (const char* word : {"<s>", "</s>", "<unk>"}) vocabulary.internText(word);
}

// The binary searches are interleaved and branchless. The model's loads are in separate loops with no
// dependent instructions, so their cache misses overlap.
void LanguageModel::findExtensions(size_t level, std::span<const uint32_t> contexts, const uint32_t* words,
                                   uint32_t* out) const {
  struct BinarySearch {
    uint32_t queryIndex, first, size, pivotWord;
  };
  if (contexts.size() > kBatchSize) {
    throw std::length_error("the context count (" + std::to_string(contexts.size()) + ") exceeds kBatchSize");
  }
  if (levels[level].size() == 0) return std::fill(out, out + contexts.size(), kNotFound);
  const uint32_t* const childOffsets = levels[level].childOffsets.data();
  const uint32_t* const lastWords = levels[level + 1].words.data();

  std::array<BinarySearch, kBatchSize> searches;
  for (uint32_t queryIndex = 0; queryIndex < contexts.size(); ++queryIndex) {
    const uint32_t isPresent = contexts[queryIndex] != kNotFound;
    const uint32_t context = contexts[queryIndex] * isPresent;
    searches[queryIndex] = {queryIndex, childOffsets[context],
                            (childOffsets[context + 1] - childOffsets[context]) * isPresent, 0};
    out[queryIndex] = kNotFound;
  }
  for (std::span active = std::span(searches).first(contexts.size()); !active.empty();) {
    size_t activeCount = 0;
    for (const BinarySearch search : active) {
      active[activeCount] = search;
      activeCount += search.size > 0;
    }
    active = active.first(activeCount);
    for (BinarySearch& search : active) search.pivotWord = lastWords[search.first + search.size / 2];
    for (auto& [queryIndex, first, size, pivotWord] : active) {
      const uint32_t isInUpperHalf = pivotWord < words[queryIndex];
      const uint32_t isMismatch = pivotWord != words[queryIndex];
      out[queryIndex] = (first + size / 2) | (0 - isMismatch);
      first += isInUpperHalf * (size / 2 + 1);
      size = isMismatch * (size - isInUpperHalf) / 2;
    }
  }
}

}  // namespace lexitail::ngram
