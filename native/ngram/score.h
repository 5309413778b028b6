#pragma once

#include "corpus/corpus.h"
#include "ngram/model.h"

namespace lexitail::ngram {

// Sums over a group of notes, or over one section of those notes.
struct Score {
  double noteCount = 0, tokenCount = 0, unknownCount = 0;
  double knownLogProbability = 0, unknownLogProbability = 0;  // base 10
};

// Returns 1 + sectionCount scores per group: the whole notes, including </s>, and then each section. A
// section's words are scored in the context of their note. Advances `job` by one per padded token.
std::vector<Score> scoreCorpus(const LanguageModel& model, const Corpus& corpus, size_t groupCount,
                               size_t sectionCount, unsigned threads, JobContext& job);

}  // namespace lexitail::ngram
