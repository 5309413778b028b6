#pragma once

// The note × phrase × word tensor, kept as a sum over sentences: X[d, p, w] = Σ phrases[s, p]·words[s, w]
// over the sentences s of note d, times the note's weight. That takes memory for the tokens, not for their
// pairs.

#include <span>
#include <vector>

#include "corpus/corpus.h"
#include "topics/selection.h"

namespace lexitail::topics {

// A compressed sparse row matrix.
struct SparseMatrix {
  struct Entry {
    uint32_t column;
    float value;
  };

  size_t getRowCount() const { return starts.size() - 1; }
  std::span<const Entry> getRow(size_t row) const {
    return std::span(entries).subspan(starts[row], starts[row + 1] - starts[row]);
  }
  void endRow() { starts.push_back(entries.size()); }

  size_t columnCount = 0;
  std::vector<uint64_t> starts{0};
  std::vector<Entry> entries;
};

// The words or the phrases of the tensor.
struct TermMode {
  // By term. For a phrase, the corpus's ids of its two words, as first << kWordBits | second.
  std::vector<uint64_t> keys;
  Support support;
  SparseMatrix matrix;  // sentence × term
};

inline constexpr int kWordBits = 28;

struct Tensor {
  // Copies of a note share a row, so that they do not form a cluster by themselves.
  std::vector<uint32_t> rowsByNote;
  SparseMatrix notes;  // row × sentence, with the row's weight as each value
  // `phrases.matrix` has one more column than there are phrases. It is 1 in every sentence, so its slice of
  // the tensor is the note × word matrix, and a sentence without a phrase still counts.
  TermMode phrases, words;
};

// A phrase is two adjacent candidate words in one sentence. Keeps the terms of at least `minNoteCount` rows.
// `corpus` must have sentences.
Tensor buildTensor(const Corpus& corpus, std::span<const uint8_t> isCandidate, uint32_t minNoteCount,
                   unsigned threads, const JobContext& job);

}  // namespace lexitail::topics
