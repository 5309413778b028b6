#include <bit>

#include "io/json_fields.h"
#include "io/json_values.h"
#include "io/record_format.h"
#include "io/utf8.h"

namespace lexitail {
namespace {

// Follows strings and brackets. Records end after a closing bracket, a comma or a line feed.
template <class Bytes64>
LexerTransition scanJson(bool isInside, std::string_view text) {
  LexerTransition result;
  int64_t depth = 0;
  for (size_t base = 0; base < text.size(); base += 64) {
    const Bytes64 bytes(text.data() + base);
    const uint64_t quotes = bytes.matchByte('"');
    if (isInside && quotes == 0) continue;
    const uint64_t punctuation = bytes.matchByte('{') | bytes.matchByte('}') | bytes.matchByte('[') |
                                 bytes.matchByte(']') | bytes.matchByte(',') | bytes.matchByte('\n');
    uint64_t unread = ~uint64_t{0} >> (64 - std::min<size_t>(64, text.size() - base));
    while (const uint64_t events = (isInside ? quotes : quotes | punctuation) & unread) {
      const size_t offset = base + static_cast<size_t>(std::countr_zero(events));
      unread &= ~(events ^ (events - 1));
      const char c = text[offset];
      if (c == '"') {
        isInside = !isInside || endsWithEscape(text.substr(0, offset));
      } else if (c == '{' || c == '[') {
        ++depth;
      } else {
        depth -= static_cast<int>(c == '}' || c == ']');
        if (result.boundary > 0 && depth > result.boundaryDepth) continue;
        result.boundary = offset + 1;
        result.boundaryDepth = depth;
      }
    }
  }
  using enum LexerState;
  result.state = !isInside ? kOutside : endsWithEscape(text) ? kPending : kInside;
  result.depthChange = depth;
  return result;
}

class JsonFormat final : public RecordFormat {
 public:
  JsonFormat(std::vector<ColumnSource> columns, std::vector<std::string> keys, bool isArray,
             std::shared_ptr<FoundKeys> foundKeys)
      : RecordFormat(std::move(columns)),
        keys_(std::move(keys)),
        isArray_(isArray),
        foundKeys_(std::move(foundKeys)) {}

  size_t findSyncPoint(std::string_view text) const override {
    const size_t offset = text.find_first_not_of('\\');
    return offset == std::string_view::npos ? offset : offset + 1;
  }

  LexerTransition scanBytes(LexerState state, std::string_view text) const override {
    if (text.empty()) return {state};
    const size_t escapedSize = state == LexerState::kPending ? 1 : 0;
    LexerTransition result =
        scanJson<BaselineBytes64>(state != LexerState::kOutside, text.substr(escapedSize));
    if (result.boundary > 0) result.boundary += escapedSize;
    return result;
  }

  uint8_t getNextParserState(const RecordRegion& region, int64_t depth) const override {
    const std::string_view text(region.bytes.data(), region.bytes.size());
    const size_t last = text.find_last_not_of(" \t\r\n");
    if (!isArray_ || last == std::string_view::npos) return region.parserState;
    using enum JsonState;
    return static_cast<uint8_t>(depth < 0 ? kAfterArray : text[last] == ',' ? kAfterComma : kAfterItem);
  }

  void parseRecords(const RecordRegion& region, ByteBuffer& scratch, RecordBatch& batch) override {
    const std::string_view text(region.bytes.data(), region.bytes.size());
    const JsonState firstState = isArray_ ? JsonState::kAfterComma : JsonState::kInSequence;
    const JsonValues values = findJsonValues(
        text, region.parserState == 0 ? firstState : JsonState{region.parserState}, region.endsInput);
    const std::span<char> cells = scratch.allocateBytes(text.size());
    const JsonFields fields = readJsonFields(text, values.spans, keys_, cells);
    for (size_t record = 0; record < fields.records; ++record) {
      appendRow(batch, [&](size_t field) {
        const uint32_t* const span = &fields.columns[field][2 * record];
        return std::string_view(cells.data() + span[0], span[1] - span[0]);
      });
    }
    for (size_t key = 0; key < keys_.size(); ++key) {
      if (fields.found[key] != 0) (*foundKeys_)[key] = true;
    }
    batch.recordCount = fields.records;

    if (fields.error != JsonFields::Error::kNone) {
      const uint32_t* const span = &values.spans[2 * fields.records];
      batch.error =
          ReadError(isValidUtf8(text.substr(span[0], span[1] - span[0])) ? getErrorKind(fields.error)
                                                                         : "invalid encoding");
    } else if (values.error == JsonValues::Error::kTruncated) {
      // A decoder that fails ends the input with an invalid byte, perhaps inside a record.
      batch.error =
          ReadError(isValidUtf8(text.substr(values.consumed)) ? "json truncated" : "invalid encoding");
    } else if (values.consumed < text.size()) {
      batch.error = ReadError("json invalid");
    }
  }

 private:
  std::vector<std::string> keys_;
  bool isArray_;
  std::shared_ptr<FoundKeys> foundKeys_;
};

}  // namespace

std::unique_ptr<RecordFormat> createJsonFormat(std::vector<ColumnSource> columns,
                                               std::vector<std::string> keys, bool isArray,
                                               std::shared_ptr<FoundKeys> foundKeys) {
  return std::make_unique<JsonFormat>(std::move(columns), std::move(keys), isArray, std::move(foundKeys));
}

}  // namespace lexitail
