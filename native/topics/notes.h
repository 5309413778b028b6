#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/uninitialized_vector.h"

namespace lexitail::topics {

// Notes as lists of word ids.
struct NoteList {
  size_t size() const { return starts.size() - 1; }
  std::span<const uint32_t> operator[](size_t note) const {
    return std::span(words).subspan(starts[note], starts[note + 1] - starts[note]);
  }
  // Makes a note of the words that were appended since the last call.
  void endNote() { starts.push_back(words.size()); }
  // For a loop whose slices each allocate counters for all words, and so need many more tokens than that.
  size_t chooseSliceCount(unsigned threads) const {
    return std::min<size_t>(threads, 1 + words.size() / (16 * size_t{vocabularySize} + 1));
  }

  uint32_t vocabularySize = 0;  // every word id is below it
  UninitializedVector<uint32_t> words;
  std::vector<uint64_t> starts{0};
};

}  // namespace lexitail::topics
