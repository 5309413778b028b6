#pragma once

#include "corpus/corpus.h"
#include "ngram/model.h"

namespace lexitail::ngram {

// Returns the notes as ids of `vocabulary`, each between <s> and </s>.
UninitializedVector<uint32_t> buildPaddedText(const Corpus& corpus, const Dictionary& vocabulary,
                                              unsigned threads, const JobContext& job);

// Converts an index into `corpus.words`, which must be within `note`, to an index into the padded text.
inline uint64_t toPaddedIndex(uint64_t wordIndex, uint64_t note) { return wordIndex + 2 * note + 1; }

}  // namespace lexitail::ngram
