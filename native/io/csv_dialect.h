#pragma once

#include <cstdint>

namespace lexitail {

// In the order of DIALECTS in lib/io/dialects.ts.
enum class CsvDialect : uint8_t {
  kRfc4180,
  kPostgres,  // no quoting; backslash escapes
  kMysql,     // optional quoting; backslash escapes inside and outside quotes
  kSpark,     // optional quoting; \" and \\ inside quotes
  kUnquoted,  // no quoting and no escapes
};

constexpr bool hasQuoting(CsvDialect dialect) {
  return dialect != CsvDialect::kPostgres && dialect != CsvDialect::kUnquoted;
}

// In these dialects, a CR without LF is text, because MySQL does not escape it.
constexpr bool hasUnquotedEscapes(CsvDialect dialect) {
  return dialect == CsvDialect::kPostgres || dialect == CsvDialect::kMysql;
}

}  // namespace lexitail
