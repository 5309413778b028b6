#pragma once

#include <span>

#include "ngram/model.h"
#include "runtime/job_context.h"

namespace lexitail::ngram {

// The distinct n-grams of one order, sorted as in a Level.
struct GramTable {
  struct Gram {
    uint32_t suffix;  // the index in the previous order of this n-gram without its first word
    uint32_t count;   // the Kneser–Ney adjusted count
  };

  UninitializedVector<Gram> entries;
  std::vector<uint32_t> starts;  // by first word id: the offset in `entries`; last, the entry count
};

// Counts the n-grams of a padded text, one order at a time, in linear time and without hashing.
//
// The text positions are kept sorted by the n-gram that starts there. A stable bucket sort by the preceding
// word then sorts them by (n + 1)-gram. The number of distinct words that precede an n-gram is its adjusted
// count.
class GramCounter {
 public:
  GramCounter(UninitializedVector<uint32_t> text, uint32_t vocabularySize, unsigned threads,
              const JobContext& job);

  // Returns the unigrams, then the bigrams, and so on. With `isHighestOrder` the counts are raw, and no
  // further call is allowed.
  GramTable countNextOrder(bool isHighestOrder);

 private:
  struct Occurrence {
    uint32_t start, gram;
  };
  // One slice's part of one word's bucket. Holds sizes before `computeBucketOffsets`, and write offsets after
  // it.
  struct Cursor {
    uint32_t occurrences = 0, grams = 0;
    uint32_t lastSuffix = kNotFound, lastCount = 0;
  };
  // The range of `occurrences_` that one thread processes.
  struct Slice {
    size_t begin, end;
    UninitializedVector<Cursor> cursors;  // by word id
  };

  template <class ProcessSlice>
  void forEachSlice(const ProcessSlice& processSlice);
  void sortByWord();
  void partitionSlices();
  void measureBuckets(Slice& slice);
  std::vector<uint32_t> computeBucketOffsets();
  void scatterOccurrences(Slice& slice, GramTable& nextOrderGrams);

  UninitializedVector<uint32_t> text_;
  uint32_t vocabularySize_;
  unsigned threads_;
  const JobContext& job_;
  UninitializedVector<Occurrence> occurrences_, extendedOccurrences_;
  size_t occurrenceCount_;
  UninitializedVector<uint32_t> precedingWords_;  // parallel to `occurrences_`
  std::vector<Slice> slices_;
  GramTable grams_;
};

}  // namespace lexitail::ngram
