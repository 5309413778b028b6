#include <algorithm>
#include <array>

#include "io/csv_records.h"
#include "io/record_format.h"
#include "io/utf8.h"

namespace lexitail {
namespace {

constexpr size_t kNotFound = std::string_view::npos;

// A byte-order mark counts as white space, since files that were concatenated have one before each header.
std::string_view trimStart(std::string_view cell) {
  while (const size_t length = cell.starts_with("\xEF\xBB\xBF") ? 3 : measureWhitespace(cell))
    cell.remove_prefix(length);
  return cell;
}

bool isBlank(std::string_view cell) { return trimStart(cell).empty(); }

// Whether `cell` is how a database client, R, pandas or a spreadsheet writes a missing value. "None" and
// "N/A" are excluded because clinicians write them, and "null" and "nan" because they are words.
bool isNullMarker(std::string_view cell) {
  static constexpr auto kMarkers =
      std::to_array<std::string_view>({"NULL", "(null)", "[NULL]", "NA", "<NA>", "#N/A", "NaN"});
  while (cell.starts_with(' ')) cell.remove_prefix(1);
  while (cell.ends_with(' ')) cell.remove_suffix(1);
  return std::ranges::find(kMarkers, cell) != kMarkers.end();
}

class CsvFormat final : public RecordFormat {
 public:
  CsvFormat(std::vector<ColumnSource> columns, CsvOptions options)
      : RecordFormat(std::move(columns)),
        delimiter_(options.delimiter),
        dialect_(options.dialect),
        header_(std::move(options.header)),
        nullableColumnCount_(options.nullableColumnCount) {}

  size_t findSyncPoint(std::string_view text) const override {
    if (hasUnquotedEscapes(dialect_)) {
      // An LF at offset 0 may follow a backslash.
      size_t offset = text.find('\n', 1);
      while (offset != kNotFound && text[offset - 1] == '\\') offset = text.find('\n', offset + 1);
      return offset == kNotFound ? kNotFound : offset + 1;
    }
    const size_t lineFeed = text.find('\n');
    const size_t lineEnd = lineFeed == kNotFound ? text.find('\r') : lineFeed;
    return lineEnd == kNotFound ? kNotFound : lineEnd + 1;
  }

  LexerTransition scanBytes(LexerState state, std::string_view text) const override {
    using enum LexerState;
    if (dialect_ != CsvDialect::kRfc4180) return scanEachByte(state, text);
    if (text.empty()) return {state};
    size_t boundary = 0;
    size_t offset = state == kPending && text[0] == '"' ? 1 : 0;
    for (bool isInside = state == kInside || offset == 1;; isInside = !isInside) {
      size_t quote = text.find('"', offset);
      if (isInside) {
        while (quote < text.size() - 1 && text[quote + 1] == '"') quote = text.find('"', quote + 2);
        if (quote >= text.size() - 1)
          return {.state = quote == kNotFound ? kInside : kPending, .boundary = boundary};
      } else {
        // A quote opens a field only at its start.
        while (quote != kNotFound && !(quote == 0 ? state == kOutside : isSeparator(text[quote - 1])))
          quote = text.find('"', quote + 1);
        boundary = std::max(boundary, findLastLineEnd(text, offset, std::min(quote, text.size())));
        if (quote == kNotFound)
          return {.state = isSeparator(text.back()) ? kOutside : kUnquotedField, .boundary = boundary};
      }
      offset = quote + 1;
    }
  }

  void parseRecords(const RecordRegion& region, ByteBuffer& /*scratch*/, RecordBatch& batch) override {
    const std::string_view text(region.bytes.data(), region.bytes.size());
    const CsvRecords records = splitCsvRecords(region.bytes, delimiter_, true, SIZE_MAX, dialect_);
    const bool isValid = isValidUtf8(text);
    std::vector<std::string_view> fields;
    for (size_t record = 0; record + 1 < records.starts.size(); ++record, ++batch.recordCount) {
      fields.clear();
      for (size_t i = records.starts[record]; i < records.starts[record + 1]; ++i)
        fields.emplace_back(text.data() + records.fields[2 * i],
                            records.fields[2 * i + 1] - records.fields[2 * i]);
      if (!isValid && !std::ranges::all_of(fields, isValidUtf8)) {
        batch.error = ReadError("invalid encoding");
        return;
      }
      if (std::ranges::all_of(fields, isBlank)) continue;
      if (fields.size() < header_.size() ||
          !std::all_of(fields.begin() + std::ssize(header_), fields.end(), isBlank)) {
        batch.error = ReadError("field count", std::ssize(fields));
        return;
      }
      if (isRepeatedHeader(fields)) continue;
      const size_t rowStart = batch.cells.size();
      appendRow(batch, [&](size_t field) {
        const std::string_view cell = fields[field];
        const bool isNull = isNullValue(cell, batch.cells.size() - rowStart) &&
                            !isQuotedField(text, static_cast<size_t>(cell.data() - text.data()));
        return isNull ? cell.substr(0, 0) : cell;
      });
    }
    if (records.error == CsvRecords::Error::kTextAfterQuote) batch.error = ReadError("text after quote");
    // A decoder that fails ends the input with an invalid byte, perhaps inside quotes.
    if (records.error == CsvRecords::Error::kOpenQuote)
      batch.error = ReadError(isValid ? "open quote" : "invalid encoding");
  }

 private:
  bool isSeparator(char c) const { return c == delimiter_ || c == '\n' || c == '\r'; }

  // The splitter has already decoded \N in a dialect with unquoted escapes.
  bool isNullValue(std::string_view cell, size_t column) const {
    return (cell == "\\N" && !hasUnquotedEscapes(dialect_)) ||
           (column < nullableColumnCount_ && isNullMarker(cell));
  }

  // The lexer of the dialects other than RFC 4180.
  LexerTransition scanEachByte(LexerState state, std::string_view text) const {
    size_t boundary = 0;
    for (size_t offset = 0; offset < text.size(); ++offset) {
      const char c = text[offset];
      state = getNextState(state, c);
      // A final CR may be half of CR LF.
      if (state == LexerState::kOutside && (c == '\n' || (c == '\r' && offset + 1 < text.size())))
        boundary = offset + 1;
    }
    return {.state = state, .boundary = boundary};
  }

  LexerState getNextState(LexerState state, char c) const {
    using enum LexerState;
    if (state == kQuotedEscape) return kInside;
    if (state == kUnquotedEscape) return kUnquotedField;
    if (state == kInside) {
      if (c == '\\') return kQuotedEscape;
      return c == '"' ? kPending : kInside;
    }
    if (c == '"' && state != kUnquotedField && hasQuoting(dialect_)) return kInside;
    if (hasUnquotedEscapes(dialect_)) {
      if (c == '\\') return kUnquotedEscape;
      if (c == '\r') return kUnquotedField;
    }
    return isSeparator(c) ? kOutside : kUnquotedField;
  }

  // Returns the offset after the last line end in [begin, end), or 0. A final CR may be half of CR LF.
  static size_t findLastLineEnd(std::string_view text, size_t begin, size_t end) {
    for (; end > begin; --end) {
      if (text[end - 1] == '\n' || (text[end - 1] == '\r' && end < text.size())) return end;
    }
    return 0;
  }

  bool isRepeatedHeader(std::span<const std::string_view> fields) const {
    const auto matchesName = [](std::string_view field, const std::string& name) {
      field = trimStart(field);
      return field.starts_with(name) && isBlank(field.substr(name.size()));
    };
    return header_.size() > 1 && std::ranges::equal(fields.first(header_.size()), header_, matchesName);
  }

  char delimiter_;
  CsvDialect dialect_;
  std::vector<std::string> header_;
  size_t nullableColumnCount_;
};

}  // namespace

std::unique_ptr<RecordFormat> createCsvFormat(std::vector<ColumnSource> columns, CsvOptions options) {
  return std::make_unique<CsvFormat>(std::move(columns), std::move(options));
}

}  // namespace lexitail
