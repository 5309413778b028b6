#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "ngram/arpa_lines.h"
#include "ngram/word_index.h"
#include "runtime/job_context.h"

namespace lexitail::ngram {

// Reads an ARPA file, starting at its `\1-grams:` line. The n-grams of an order need not be sorted. Invalid
// input throws InputError, with the line number where there is one.
class ArpaReader {
 public:
  // `declaredCounts` has the header's n-gram counts, unigrams first. `firstLineNumber` is the line number of
  // the first input byte.
  ArpaReader(std::vector<uint32_t> declaredCounts, uint64_t firstLineNumber, unsigned threads);

  // The file may be split between calls at any byte.
  void readBytes(std::string_view bytes, const JobContext& job);
  LanguageModel finishModel(const JobContext& job);

 private:
  struct Entry {
    uint32_t context, word;
    float logProbability, logBackoff;
  };
  // Complete lines that one thread parses. Parsing stops at the first error.
  struct Segment {
    std::string_view text;
    ArpaLineParser parser;
    std::vector<Entry> entries;
    std::optional<LineError> error;
  };

  void readLines(std::string_view text, const JobContext& job);
  void readHeading(std::string_view heading, const JobContext& job);
  void readGrams(std::string_view text, const JobContext& job);
  void parseSegment(Segment& segment);
  void addUnigrams(std::span<const ArpaLine> lines, std::vector<Entry>& entries);
  void addGrams(std::span<const ArpaLine> lines, std::vector<Entry>& entries) const;
  void renameUpperCaseUnknown();
  void finishUnigrams();
  void finishOrder(const JobContext& job);
  void addLevel(const JobContext& job);
  [[noreturn]] void throwLineError(const std::string& message) const;

  std::vector<uint32_t> declaredCounts_;
  uint64_t lineNumber_;
  unsigned threads_;
  LanguageModel model_;
  std::unique_ptr<WordIndex> wordIndex_;  // null until the unigrams are read
  size_t order_ = 0;                      // the current order; above the highest after the end marker
  UninitializedVector<Entry> entries_;
  std::deque<Segment> segments_;
  std::string partialLine_;
};

}  // namespace lexitail::ngram
