#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "runtime/job_context.h"
#include "runtime/uninitialized_vector.h"

namespace lexitail {

// The words of every distinct chunk. Words are numbered in byte order, so their numbers do not
// depend on the order in which threads found the chunks.
class WordMap {
 public:
  // Line i of `words` holds the words of chunk i, separated by tabs. Every line ends in a line feed.
  WordMap(std::string_view words, const JobContext& job, unsigned threads = 1);

  size_t getLineCount() const { return starts_.size() - 1; }
  std::span<const uint32_t> getWords(uint32_t line) const {
    return std::span(words_).subspan(starts_[line], starts_[line + 1] - starts_[line]);
  }

  uint32_t size() const { return static_cast<uint32_t>(offsets_.size() - 1); }
  std::string_view operator[](uint32_t word) const {
    return {text_.data() + offsets_[word], offsets_[word + 1] - offsets_[word]};
  }

 private:
  UninitializedVector<char> text_;           // of the distinct words, in order
  UninitializedVector<size_t> offsets_{0};   // in `text_`, by word
  UninitializedVector<uint32_t> starts_{0};  // in `words_`, by line
  UninitializedVector<uint32_t> words_;
};

}  // namespace lexitail
