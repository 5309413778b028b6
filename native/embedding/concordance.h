#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "corpus/corpus.h"

namespace lexitail {

// A positional index of a corpus. A phrase search takes time proportional to the count of its rarest word.
class Concordance {
 public:
  struct Occurrences {
    uint64_t count = 0;
    uint32_t noteCount = 0;
    std::vector<uint32_t> sampledNotes;  // evenly spaced among the matching notes
  };

  // `corpus` must have `sentenceStarts`.
  Concordance(std::shared_ptr<const Corpus> corpus, const JobContext& job);

  // `phrase` has tab-separated words, which must be adjacent within one sentence.
  Occurrences findPhrase(std::string_view phrase, size_t sampleSize, const JobContext& job) const;

 private:
  std::span<const uint32_t> getPositions(uint32_t word) const {
    return std::span(positions_).subspan(starts_[word], starts_[word + 1] - starts_[word]);
  }
  bool isPhraseMatch(std::span<const uint32_t> words, size_t begin) const;

  std::shared_ptr<const Corpus> corpus_;
  std::vector<size_t> starts_;  // by word id: the offset in `positions_`
  LargeVector<uint32_t> positions_;
  std::vector<bool> isSentenceStart_;  // by position
};

}  // namespace lexitail
