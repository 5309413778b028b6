#include "io/csv_records.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string_view>

#include "io/csv_escapes.h"
#include "runtime/simd.h"

namespace lexitail {
namespace {

// The dialect is a template parameter, so that RFC 4180 text is not tested for escapes.
template <CsvDialect kDialect>
class Splitter {
 public:
  Splitter(std::span<char> bytes, char delimiter, bool isLast)
      : bytes_(bytes), text_(bytes.data(), bytes.size()), delimiter_(delimiter), isLast_(isLast) {}

  CsvRecords splitAll(size_t maxRecordCount) && {
    while (offset_ < text_.size() && records_.starts.size() <= maxRecordCount && readRecord()) {
      for (const size_t field : escapedFields_)
        decodeField(records_.fields[field], records_.fields[field + 1]);
      escapedFields_.clear();
      records_.starts.push_back(static_cast<uint32_t>(records_.fields.size() / 2));
      records_.consumed = offset_;
    }
    records_.fields.resize(size_t{2} * records_.starts.back());
    return std::move(records_);
  }

 private:
  // Besides the delimiter and LF, the byte at which the search for the end of an unquoted field stops.
  static constexpr char kStopByte = hasUnquotedEscapes(kDialect) ? '\\' : '\r';

  bool endsField(char c) const {
    return c == delimiter_ || c == '\n' || (c == '\r' && !hasUnquotedEscapes(kDialect));
  }

  // Whether `c` is ignored after a closing quote.
  bool isPadding(char c) const {
    return (c == ' ' && delimiter_ != ' ') || (c == '\r' && hasUnquotedEscapes(kDialect));
  }

  void addField(size_t begin, size_t end) {
    records_.fields.push_back(static_cast<uint32_t>(begin));
    records_.fields.push_back(static_cast<uint32_t>(end));
  }

  // These return false if the record is incomplete or malformed.

  bool readRecord() {
    while (true) {
      if (hasQuoting(kDialect) && offset_ < text_.size() && text_[offset_] == '"') {
        if (!readQuotedField()) return false;
      } else {
        readUnquotedField();
      }
      if (offset_ == text_.size()) return isLast_;
      const char separator = text_[offset_++];
      if (separator == delimiter_) continue;
      if (separator == '\n') return true;
      if (offset_ == text_.size()) return isLast_;
      if (text_[offset_] == '\n') ++offset_;
      return true;
    }
  }

  bool readQuotedField() {
    const size_t begin = offset_ + 1;
    size_t end = findQuoteOrEscape(begin);
    if (startsEscape(end)) escapedFields_.push_back(records_.fields.size());
    while (startsEscape(end)) end = findQuoteOrEscape(end + 2);
    if (end == std::string_view::npos) {
      if (isLast_) records_.error = CsvRecords::Error::kOpenQuote;
      return false;
    }
    addField(begin, end);
    offset_ = end + 1;
    while (offset_ < text_.size() && isPadding(text_[offset_])) ++offset_;
    if (offset_ == text_.size() || endsField(text_[offset_])) return true;
    records_.error = CsvRecords::Error::kTextAfterQuote;
    return false;
  }

  size_t findQuoteOrEscape(size_t offset) const {
    if constexpr (kDialect == CsvDialect::kRfc4180) return text_.find('"', offset);
    while (offset < text_.size() && text_[offset] != '"' && text_[offset] != '\\') ++offset;
    return offset < text_.size() ? offset : std::string_view::npos;
  }

  // Whether a result of findQuoteOrEscape is a backslash or a doubled quote.
  bool startsEscape(size_t offset) const {
    if (kDialect != CsvDialect::kRfc4180 && offset < text_.size() && text_[offset] == '\\') return true;
    return offset < text_.size() - 1 && text_[offset + 1] == '"';
  }

  void readUnquotedField() {
    const size_t begin = offset_;
    advanceToStopByte();
    if constexpr (hasUnquotedEscapes(kDialect)) {
      size_t escapeEnd = begin;
      for (; offset_ < text_.size() && text_[offset_] == '\\'; advanceToStopByte())
        escapeEnd = offset_ = std::min(offset_ + 2, text_.size());
      if (escapeEnd > begin) escapedFields_.push_back(records_.fields.size());
      if (offset_ > escapeEnd && text_.substr(offset_ - 1).starts_with("\r\n"))
        return addField(begin, offset_ - 1);
    }
    addField(begin, offset_);
  }

  void advanceToStopByte() {
    // One mask serves all the short fields in its 64 bytes.
    while (offset_ < maskEnd_ || offset_ + 64 <= text_.size()) {
      if (offset_ >= maskEnd_) {
        const BaselineBytes64 bytes(&text_[offset_]);
        mask_ = bytes.matchByte(delimiter_) | bytes.matchByte('\n') | bytes.matchByte(kStopByte);
        maskEnd_ = offset_ + 64;
      }
      if (const uint64_t ahead = mask_ >> (64 - (maskEnd_ - offset_)); ahead != 0) {
        offset_ += static_cast<size_t>(std::countr_zero(ahead));
        return;
      }
      offset_ = maskEnd_;
    }
    while (offset_ < text_.size() && !endsField(text_[offset_]) && text_[offset_] != kStopByte) ++offset_;
  }

  // The bytes that this frees become spaces, so that the buffer stays valid UTF-8.
  void decodeField(uint32_t begin, uint32_t& end) {
    const size_t decodedEnd = kDialect == CsvDialect::kRfc4180
                                  ? unescapeQuotes(begin, end)
                                  : begin + decodeCsvEscapes(bytes_.subspan(begin, end - begin), kDialect,
                                                             isQuotedField(text_, begin));
    std::memset(bytes_.data() + decodedEnd, ' ', end - decodedEnd);
    end = static_cast<uint32_t>(decodedEnd);
  }

  // Returns the new end of the field.
  size_t unescapeQuotes(size_t begin, size_t end) {
    size_t to = text_.find('"', begin) + 1;
    for (size_t from = to + 1; from < end;) {
      const size_t length = std::min<size_t>(text_.find('"', from) + 1, end) - from;
      std::memmove(&bytes_[to], &bytes_[from], length);
      to += length;
      from += length + 1;
    }
    return to;
  }

  std::span<char> bytes_;
  std::string_view text_;
  char delimiter_;
  bool isLast_;
  size_t offset_ = 0;
  uint64_t mask_ = 0;  // the field ends in the 64 bytes before maskEnd_
  size_t maskEnd_ = 0;
  std::vector<size_t> escapedFields_;  // where in `fields` this record has doubled quotes or escapes
  CsvRecords records_;
};

}  // namespace

CsvRecords splitCsvRecords(std::span<char> bytes, char delimiter, bool isLast, size_t maxRecordCount,
                           CsvDialect dialect) {
  using enum CsvDialect;
  switch (dialect) {
    case kPostgres:
      return Splitter<kPostgres>(bytes, delimiter, isLast).splitAll(maxRecordCount);
    case kMysql:
      return Splitter<kMysql>(bytes, delimiter, isLast).splitAll(maxRecordCount);
    case kSpark:
      return Splitter<kSpark>(bytes, delimiter, isLast).splitAll(maxRecordCount);
    case kUnquoted:
      return Splitter<kUnquoted>(bytes, delimiter, isLast).splitAll(maxRecordCount);
    default:
      return Splitter<kRfc4180>(bytes, delimiter, isLast).splitAll(maxRecordCount);
  }
}

}  // namespace lexitail
