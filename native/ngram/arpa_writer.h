#pragma once

#include <array>
#include <memory>
#include <string_view>

#include "ngram/model.h"
#include "runtime/job_context.h"

namespace lexitail::ngram {

// Formats an ARPA file, starting at its `\1-grams:` line, in batches of a few megabytes.
class ArpaWriter {
 public:
  ArpaWriter(std::shared_ptr<const LanguageModel> model, unsigned threads);

  // After the last batch, the next one is empty.
  void formatNextBatch(const JobContext& job);
  // Returns the segments of the current batch, in order.
  std::vector<std::string_view> getBatchText() const;
  uint64_t getFormattedGramCount() const { return formattedGramCount_; }

 private:
  // A word and a trailing space, copied by one fixed-size move. `size` is 0 if the word does not fit.
  struct InlineWord {
    std::array<char, 15> text;
    uint8_t size;
  };
  // Consecutive lines of one order.
  struct Segment {
    size_t level = 0, begin = 0, end = 0;
    std::vector<char> bytes;
    size_t size = 0;
  };

  void buildInlineWords();
  void formatSegment(Segment& segment) const;

  std::shared_ptr<const LanguageModel> model_;
  unsigned threads_;
  UninitializedVector<InlineWord> inlineWords_;  // by word id
  std::vector<Segment> segments_;
  size_t segmentCount_ = 0;
  size_t level_ = 0, nextGram_ = 0;
  uint64_t formattedGramCount_ = 0;
};

}  // namespace lexitail::ngram
