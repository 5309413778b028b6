#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "io/byte_source.h"
#include "io/record_format.h"
#include "runtime/sequencer.h"

namespace lexitail {

// Turns the ranges of one input into batches of records, on many threads. A record belongs to the range in
// which it ends. Only the hand-over of the lexer's state and of the unfinished record is serial.
class TableReader {
 public:
  // 64 MiB for the largest field, and some for the fields beside it.
  static constexpr size_t kMaxRecordBytes = (size_t{64} << 20) + (size_t{64} << 10);

  // The scratch space of one thread, into which a batch points.
  struct Buffers {
    ByteBuffer cells;
    std::string longRegion;
  };

  // The first `headerSize` bytes of the input are skipped.
  TableReader(std::unique_ptr<RecordFormat> format, uint64_t headerSize)
      : format_(std::move(format)), bytesToSkip_(headerSize) {}

  // Must be called for all the decoded bytes of every range.
  RecordBatch readBatch(const ByteRange& range, DecodedBytes& decoded, Buffers& buffers,
                        const JobContext& job);

 private:
  // The transitions of the bytes after `syncPoint`, from kOutside and from kInside.
  struct Summary {
    size_t syncPoint;
    std::array<LexerTransition, 2> transitions;
  };
  struct Lexer {
    LexerState state = LexerState::kOutside;
    int64_t depth = 0;
    size_t boundary = 0;  // after the last record that ended in the latest bytes, or 0
    int64_t boundaryDepth = 0;
  };

  std::optional<Summary> summarizeBytes(std::string_view text) const;
  Lexer advanceLexer(std::string_view text, const std::optional<Summary>& summary) const;
  RecordRegion takeRegion(DecodedBytes& decoded, bool endsInput, std::optional<Summary> summary,
                          std::string& longRegion);

  const std::unique_ptr<RecordFormat> format_;

  Sequencer sequencer_;
  uint64_t bytesToSkip_;
  Lexer lexer_;
  uint8_t parserState_ = 0;
  std::string unfinishedRecord_;
  bool hasFailed_ = false;
};

}  // namespace lexitail
