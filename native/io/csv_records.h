#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "io/csv_dialect.h"

namespace lexitail {

// The complete records at the start of some delimited text.
struct CsvRecords {
  enum class Error : uint8_t { kNone, kOpenQuote, kTextAfterQuote };

  std::vector<uint32_t> fields;     // the begin and end offsets of every field
  std::vector<uint32_t> starts{0};  // record i has the fields from starts[i] to before starts[i + 1]
  size_t consumed = 0;              // their size in bytes
  Error error = Error::kNone;       // of the record after them
};

// Whether the field of `text` that starts at offset `begin` was enclosed in quotes.
inline bool isQuotedField(std::string_view text, size_t begin) { return begin > 0 && text[begin - 1] == '"'; }

// Splits delimited text. Records end in LF, CR LF or CR, and a quote inside an unquoted field is text.
// Doubled quotes and escapes are decoded in place, in the consumed bytes only. Unless `isLast`, a record that
// may continue is not consumed.
CsvRecords splitCsvRecords(std::span<char> bytes, char delimiter, bool isLast,
                           size_t maxRecordCount = SIZE_MAX, CsvDialect dialect = CsvDialect::kRfc4180);

}  // namespace lexitail
