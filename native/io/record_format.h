#pragma once

// Text formats whose records can be found from any offset. Shortly after any offset, a format's lexer is in
// one of two states, outside or inside quotes, so a thread can scan its range under both before it knows
// which.

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/byte_buffer.h"
#include "io/csv_dialect.h"
#include "io/record_batch.h"

namespace lexitail {

enum class LexerState : uint8_t {
  kOutside,
  kInside,
  kUnquotedField,   // CSV: outside quotes, where a quote is text
  kPending,         // inside quotes, after a quote (CSV) or a backslash (JSON)
  kQuotedEscape,    // CSV: inside quotes, after a backslash
  kUnquotedEscape,  // CSV: outside quotes, after a backslash
};

// The effect of some bytes on the lexer. Depths count open brackets, relative to the start of the bytes.
struct LexerTransition {
  LexerState state = LexerState::kOutside;
  int64_t depthChange = 0;
  size_t boundary =
      0;  // the last offset at which a record can end, among those of the lowest depth; 0 if none
  int64_t boundaryDepth = 0;
};

// Where a column of a batch comes from: a field of each record or, if `field` is negative, a constant.
struct ColumnSource {
  int32_t field;
  std::string constant{};
};

// Whole records, followed by kPadding bytes.
struct RecordRegion {
  std::span<char> bytes{};
  uint8_t parserState = 0;  // at the start
  bool endsInput = false;
};

class RecordFormat {
 public:
  explicit RecordFormat(std::vector<ColumnSource> columns) : columns_(std::move(columns)) {}
  virtual ~RecordFormat() = default;

  // An offset at which the state is kOutside or kInside, whatever precedes `text`; or npos.
  virtual size_t findSyncPoint(std::string_view text) const = 0;
  virtual LexerTransition scanBytes(LexerState state, std::string_view text) const = 0;
  // The parser's state after `region`, which ends at bracket depth `depth`. The first region's is 0.
  virtual uint8_t getNextParserState(const RecordRegion& /*region*/, int64_t /*depth*/) const { return 0; }
  // Appends the rows to `batch`, up to the first defect. It may overwrite the region, and use `scratch` for
  // cells.
  virtual void parseRecords(const RecordRegion& region, ByteBuffer& scratch, RecordBatch& batch) = 0;

  size_t getColumnCount() const { return columns_.size(); }

 protected:
  template <class GetField>
  void appendRow(RecordBatch& batch, const GetField& getField) const {
    for (const ColumnSource& column : columns_)
      batch.cells.push_back(column.field < 0 ? column.constant : getField(static_cast<size_t>(column.field)));
  }

  const std::vector<ColumnSource> columns_;
};

struct CsvOptions {
  char delimiter = ',';
  CsvDialect dialect = CsvDialect::kRfc4180;
  std::vector<std::string> header{};  // the trimmed names
  size_t nullableColumnCount = 0;  // the leading columns in which an unquoted NULL, NA or the like is empty
};

// Blank rows and repetitions of the header are skipped. An unquoted \N is empty in every column.
std::unique_ptr<RecordFormat> createCsvFormat(std::vector<ColumnSource> columns, CsvOptions options);

// For each key, whether any record has had it.
using FoundKeys = std::vector<std::atomic<bool>>;

// Field i is the member `keys[i]`. The input starts at its first record, after any opening bracket.
std::unique_ptr<RecordFormat> createJsonFormat(std::vector<ColumnSource> columns,
                                               std::vector<std::string> keys, bool isArray,
                                               std::shared_ptr<FoundKeys> foundKeys);

// Each line is a record of one field.
std::unique_ptr<RecordFormat> createLineFormat(std::vector<ColumnSource> columns, char lineEnd);

}  // namespace lexitail
