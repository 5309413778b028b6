#pragma once

#include <span>
#include <vector>

#include "compare/design.h"
#include "runtime/uninitialized_vector.h"

namespace lexitail {

// The counts of a design as a compressed sparse column matrix, with a column for each word of the corpus.
class WordColumns {
 public:
  struct Entry {
    uint32_t row, count;
  };

  WordColumns(const Design& design, unsigned threads, const JobContext& job);

  // In ascending order of row.
  std::span<const Entry> getColumn(size_t word) const {
    return std::span(entries_).subspan(starts_[word], starts_[word + 1] - starts_[word]);
  }

  // Cuts the words into ranges of about equal work, and returns the first word of each, followed by the word
  // count. The ranges do not depend on the thread count.
  std::vector<size_t> sliceWords() const;

 private:
  std::vector<size_t> starts_;
  UninitializedVector<Entry> entries_;
};

}  // namespace lexitail
