#pragma once

#include <string_view>
#include <vector>

#include "corpus/corpus.h"

namespace lexitail {

// Indexed by term.
struct TermCounts {
  std::vector<double> notes, occurrences;
};

// Line i of `terms` has the tab-separated words of term i; the lines must be distinct. Occurrences inside
// another term are counted. If the corpus has sentence offsets, an occurrence must lie within one sentence
// unless `spansSentences[i]` is non-zero.
TermCounts countTerms(const Corpus& corpus, std::string_view terms, std::span<const uint8_t> spansSentences,
                      unsigned threads, const JobContext& job);

}  // namespace lexitail
