#pragma once

// Parses the n-gram lines of an ARPA file: a log probability, the words, and an optional log back-off.

#include <array>
#include <string>
#include <string_view>

#include "ngram/model.h"

namespace lexitail::ngram {

// A parse error. `message` continues a sentence that starts with "line 7", and never quotes the line.
struct LineError {
  uint32_t lineIndex;
  std::string message;
};

struct ArpaLine {
  uint32_t lineIndex;
  float logProbability, logBackoff;
  std::array<std::string_view, kMaxOrder> words;
};

// Parses complete lines in batches, skipping blank lines.
class ArpaLineParser {
 public:
  // Copies `text` and pads it, because WordIndex reads past the end of a word.
  void resetInput(std::string_view text, size_t order);
  // Returns an empty span at the end of the input. Throws LineError.
  std::span<const ArpaLine> parseNextBatch();
  uint32_t getLineCount() const { return lineIndex_; }

 private:
  // Splits the next line into `fields` and returns the field count, which may exceed the array's size.
  size_t readFields(std::array<std::string_view, kMaxOrder + 3>& fields);
  float parseLogValue(std::string_view field) const;

  std::string text_;
  size_t order_ = 0;
  std::vector<uint32_t> separators_;  // the offsets of spaces, tabs and line breaks
  size_t separatorCount_ = 0, nextSeparator_ = 0;
  uint32_t lineIndex_ = 0;
  std::array<ArpaLine, kBatchSize> batch_{};
};

}  // namespace lexitail::ngram
