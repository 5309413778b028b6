#include "ngram/padding.h"

#include "ngram/blocks.h"
#include "runtime/input_error.h"

namespace lexitail::ngram {

UninitializedVector<uint32_t> buildPaddedText(const Corpus& corpus, const Dictionary& vocabulary,
                                              unsigned threads, const JobContext& job) {
  const uint64_t size = corpus.words.size() + 2 * corpus.getNoteCount();
  if (size >= kNotFound) {
    throw InputError("TOO_LARGE",
                     "the corpus has " + std::to_string(size) +
                         " tokens, and n-gram models support about 4 billion; sample or filter the notes");
  }

  std::vector<uint32_t> ids(corpus.vocabulary.size());
  forEachBlock(ids.size(), 1 << 14, threads, job, [&](size_t begin, size_t end) {
    for (size_t word = begin; word < end; ++word) ids[word] = getTokenId(vocabulary, corpus.vocabulary[word]);
  });

  UninitializedVector<uint32_t> text(size);
  forEachBlock(corpus.getNoteCount(), 256, threads, job, [&](size_t begin, size_t end) {
    for (size_t note = begin; note < end; ++note) {
      uint32_t* out = &text[toPaddedIndex(corpus.noteStarts[note], note) - 1];
      *out++ = kBosId;
      for (const uint32_t word : corpus.getNoteWords(note)) *out++ = ids[word];
      *out = kEosId;
    }
  });
  return text;
}

}  // namespace lexitail::ngram
