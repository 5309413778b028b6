#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "corpus/corpus.h"

namespace lexitail {

// A corpus as terms, which are words and phrases. A term keeps the position of its first word, so the
// corpus's note and sentence offsets remain valid.
struct TermStream {
  // The placeholder for each word of a phrase after the first.
  static constexpr uint32_t kGap = ~uint32_t{0};

  Dictionary terms;              // the corpus's words, and then the phrases, their words joined by "_"
  std::vector<uint64_t> counts;  // by term, excluding occurrences inside a longer term
  LargeVector<uint32_t> ids;
  std::vector<uint64_t> noteStarts;
  std::vector<std::string> joinedPairs;  // by pass: a line "left right" for each pair that it joined
};

struct PhraseOptions {
  unsigned passes;  // each may double the length of a phrase
  double threshold;
  unsigned threads;
};

// Mikolov's word2phrase. From left to right within a sentence, a pass joins the adjacent terms a and b for
// which (n_ab − 5) / (n_a · n_b) × tokens > threshold. The result does not depend on the thread count.
// Advances `job` by two per word and pass.
TermStream findPhrases(const Corpus& corpus, const PhraseOptions& options, JobContext& job);

}  // namespace lexitail
